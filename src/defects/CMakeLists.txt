threadsift_layer(defects USES text ingest)
