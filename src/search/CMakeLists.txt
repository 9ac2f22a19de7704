threadsift_layer(search USES store)
