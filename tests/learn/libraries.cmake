target_link_libraries(learn_tests PRIVATE ${hwy_LIBRARY})
