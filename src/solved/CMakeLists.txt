threadsift_layer(solved USES store)
