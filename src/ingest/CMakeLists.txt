foreach(name archive crypto curl gumbo icui18n icuuc re2 simdjson xml2 z zstd)
  threadsift_library(${name}_LIBRARY ${name})
  list(APPEND libraries ${${name}_LIBRARY})
endforeach()

threadsift_layer(ingest USES store LIBRARIES ${libraries})
