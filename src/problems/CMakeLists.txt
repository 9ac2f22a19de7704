threadsift_layer(problems USES store defects)
