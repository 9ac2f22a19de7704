threadsift_layer(store USES text LIBRARIES ${sqlite3_LIBRARY})
