# No normal build compiles this target, but it gives the linter the files' flags.
add_library(fuzz_targets OBJECT EXCLUDE_FROM_ALL index.cpp learners.cpp targets.cpp)
target_link_libraries(fuzz_targets PUBLIC threadsift_defects threadsift_search)
target_precompile_headers(fuzz_targets REUSE_FROM threadsift_core)
if(NOT THREADSIFT_FUZZ)
  return()
endif()

target_compile_options(threadsift_resources PRIVATE -Wno-c23-extensions)
add_executable(fuzzer)
target_link_libraries(fuzzer PRIVATE fuzz_targets)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
