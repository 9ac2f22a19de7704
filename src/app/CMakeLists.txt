# Each file of verbs/, thread_stages/ and forum_stages/ defines one function, named after the file:
#     Verbs NAME_verbs();    ThreadStage NAME_thread_stage();    ForumStage NAME_forum_stage();
# They are listed here in order of name, so adding one takes one new file.
function(list_functions folder type suffix)
  file(GLOB files CONFIGURE_DEPENDS ${folder}/*.cpp)
  foreach(file IN LISTS files)
    cmake_path(GET file STEM name)
    string(APPEND declarations "${type} ${name}_${suffix}();\n")
    string(APPEND calls "${name}_${suffix}(), ")
  endforeach()
  set(registry "${registry}${declarations}const std::vector<${type}>& ${ARGN}() {
    static const std::vector<${type}> all{${calls}};
    return all;
}
" PARENT_SCOPE)
endfunction()

list_functions(verbs Verbs verbs verb_groups)
list_functions(thread_stages ThreadStage thread_stage thread_stages)
list_functions(forum_stages ForumStage forum_stage forum_stages)
file(CONFIGURE OUTPUT registry.cpp CONTENT
     "#include \"app/stages.hpp\"\n#include \"app/verb.hpp\"\nnamespace threadsift::app {\n${registry}}\n")

set(layers store)
foreach(layer ingest defects solved features problems search)
  if(TARGET threadsift_${layer})
    list(APPEND layers ${layer})
  endif()
endforeach()
threadsift_layer(app USES ${layers})
target_sources(threadsift_app PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/registry.cpp)
