foreach(name sqlite3 utf8proc)
  threadsift_library(${name}_LIBRARY ${name})
endforeach()
threadsift_layer(text GROUPS 2 USES learn LIBRARIES ${sqlite3_LIBRARY} ${utf8proc_LIBRARY})
