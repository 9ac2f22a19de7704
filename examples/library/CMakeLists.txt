cmake_minimum_required(VERSION 3.29)
project(top_problems LANGUAGES CXX)

find_package(threadsift 0.1 REQUIRED)
add_executable(top_problems top_problems.cpp)
target_link_libraries(top_problems PRIVATE threadsift::threadsift)
