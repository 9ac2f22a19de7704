# One test program for each layer, from tests/LAYER/*.cpp. tests/command drives the built program, through pytest.
threadsift_library(gtest_LIBRARY gtest)
threadsift_library(gtest_main_LIBRARY gtest_main)

# Tests are quick to run and slow to compile.
add_compile_options(-O0)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support})
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC threadsift_core ${gtest_main_LIBRARY} ${gtest_LIBRARY})
target_precompile_headers(test_support PRIVATE ${THREADSIFT_PRECOMPILED} <gtest/gtest.h>)

foreach(layer IN LISTS THREADSIFT_LAYERS)
  file(GLOB sources CONFIGURE_DEPENDS ${layer}/*.cpp)
  if(sources)
    add_executable(${layer}_tests ${sources})
    target_link_libraries(${layer}_tests PRIVATE threadsift_${layer} test_support)
    target_compile_options(${layer}_tests PRIVATE -fPIC)
    set_target_properties(${layer}_tests PROPERTIES POSITION_INDEPENDENT_CODE OFF)
    target_precompile_headers(${layer}_tests REUSE_FROM test_support)
    add_test(NAME ${layer} COMMAND ${layer}_tests --gtest_brief=1 WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    # For a layer whose tests link a reference library.
    include(${layer}/libraries.cmake OPTIONAL)
  endif()
endforeach()

add_library(failing_writes MODULE faults/failing_writes.cpp)

# Only so that the linter knows its flags; tests/command/test_install.py builds it against the installed library.
add_library(library_example OBJECT EXCLUDE_FROM_ALL ../examples/library/top_problems.cpp)
target_link_libraries(library_example PRIVATE threadsift_core)
