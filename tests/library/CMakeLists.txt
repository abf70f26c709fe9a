# Someone else's project, which takes only the search.
cmake_minimum_required(VERSION 3.25)
project(example CXX)

add_subdirectory(../.. sphlab)
add_executable(example example.cpp)
target_link_libraries(example PRIVATE sphlab::search)
