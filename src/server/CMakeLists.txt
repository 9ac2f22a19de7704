threadsift_layer(server USES app)
