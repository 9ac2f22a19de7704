# No normal build compiles this target, but it gives the linter the file's flags.
add_library(fuzz_targets OBJECT EXCLUDE_FROM_ALL targets.cpp)
target_link_libraries(fuzz_targets PUBLIC threadsift_core)
target_precompile_headers(fuzz_targets REUSE_FROM threadsift_core)
if(NOT THREADSIFT_FUZZ)
  return()
endif()

target_compile_options(threadsift_resources PRIVATE -Wno-c23-extensions)

# Instrumented code is slow to compile, so this takes only what the parsers need, and not their layers whole.
set(src ${PROJECT_SOURCE_DIR}/src)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${src}/ingest/*.cpp ${src}/store/*.cpp)
list(FILTER sources EXCLUDE REGEX "/src/ingest/crawl/")
set(others ingest/crawl/robots text/asides text/encoder text/encoder_files text/passage text/reading text/stem
    text/stop_words text/tokens text/word_pieces)
list(TRANSFORM others REPLACE "^(.+)$" "${src}/\\1.cpp")
add_library(fuzzed STATIC ${sources} ${others})
target_precompile_headers(fuzzed REUSE_FROM threadsift_core)
target_link_libraries(fuzzed PUBLIC threadsift_core)
foreach(name archive crypto curl gumbo icui18n icuuc onnxruntime re2 simdjson sqlite3 utf8proc xml2 z zstd)
  target_link_libraries(fuzzed PRIVATE ${${name}_LIBRARY})
endforeach()

add_executable(fuzzer)
target_link_libraries(fuzzer PRIVATE fuzz_targets fuzzed)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
