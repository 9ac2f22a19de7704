threadsift_library(igraph_LIBRARY igraph)
target_link_libraries(search_tests PRIVATE ${igraph_LIBRARY})
