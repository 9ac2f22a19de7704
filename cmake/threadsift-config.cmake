# The headers also use nlohmann_json and unordered_dense, which lie beside fmt in the environment.
include(CMakeFindDependencyMacro)
find_dependency(fmt)
include(${CMAKE_CURRENT_LIST_DIR}/targets.cmake)
