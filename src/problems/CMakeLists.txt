threadsift_layer(problems USES store)
