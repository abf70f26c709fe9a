# Someone else's project, which takes only the search: installed, or else from a git URL or a folder.
cmake_minimum_required(VERSION 3.25)
project(example CXX)

if(NOT SPHLAB_URL AND NOT FETCHCONTENT_SOURCE_DIR_SPHLAB)
  find_package(sphlab 0.1 REQUIRED)
else()
  include(FetchContent)
  FetchContent_Declare(sphlab GIT_REPOSITORY "${SPHLAB_URL}" GIT_TAG main)
  FetchContent_MakeAvailable(sphlab)
endif()
add_executable(example example.cpp)
target_link_libraries(example PRIVATE sphlab::search)
