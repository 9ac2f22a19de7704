# Builds files into the program (see src/core/resources.hpp), each in an object of its own so that changing one is cheap.
# threadsift_resources(TARGET NAME=PATH...)
function(threadsift_resources target)
  set(folder ${PROJECT_BINARY_DIR}/resources)
  foreach(entry IN LISTS ARGN)
    string(REGEX MATCH "^([^=]+)=(.+)$" matched ${entry})
    set(name ${CMAKE_MATCH_1})
    set(path ${CMAKE_MATCH_2})
    string(MAKE_C_IDENTIFIER ${name} symbol)
    file(RELATIVE_PATH relative ${folder} ${path})
    file(CONFIGURE OUTPUT ${folder}/${symbol}.cpp CONTENT [[
alignas(64) static const unsigned char bytes[] = {
#embed "@relative@" suffix(,)
    0};
namespace threadsift::embedded {
extern const unsigned char* const @symbol@ = bytes;
extern const unsigned long @symbol@_size = sizeof bytes - 1;
}
]] @ONLY)
    set_source_files_properties(${folder}/${symbol}.cpp PROPERTIES OBJECT_DEPENDS ${path})
    list(APPEND sources ${folder}/${symbol}.cpp)
    string(APPEND declarations "extern const unsigned char* const ${symbol};\nextern const unsigned long ${symbol}_size;\n")
    string(APPEND rows "        {\"${name}\", {reinterpret_cast<const char*>(embedded::${symbol}), embedded::${symbol}_size}},\n")
  endforeach()
  file(CONFIGURE OUTPUT ${folder}/table.cpp CONTENT [[
#include "core/resources.hpp"
namespace threadsift::embedded {
@declarations@}
std::span<const threadsift::Resource> threadsift::all_resources() {
    static const Resource table[] = {
@rows@    };
    return table;
}
]] @ONLY)
  add_library(${target} STATIC ${sources} ${folder}/table.cpp)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  # A compiler cache would have to read each file anyway, and does not track #embed.
  set_target_properties(${target} PROPERTIES CXX_COMPILER_LAUNCHER "")
endfunction()
