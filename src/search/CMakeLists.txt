threadsift_layer(search USES features solved)
