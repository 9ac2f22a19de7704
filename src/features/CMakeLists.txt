threadsift_layer(features USES store ingest)
