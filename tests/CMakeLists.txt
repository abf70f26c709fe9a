find_package(GTest CONFIG REQUIRED)
find_package(benchmark CONFIG REQUIRED)
find_package(nanoflann CONFIG REQUIRED)
include(GoogleTest)

file(GLOB sources CONFIGURE_DEPENDS *.cpp support/*.cpp)
add_executable(sphlab_tests ${sources})
set_target_properties(sphlab_tests PROPERTIES UNITY_BUILD_BATCH_SIZE 10)
set_source_files_properties(support/counting_new.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_dependencies(sphlab_tests sphlab)
target_include_directories(sphlab_tests PRIVATE .)
target_link_libraries(sphlab_tests PRIVATE sphlab_ui GTest::gmock_main nlohmann_json::nlohmann_json
                                           PkgConfig::stb)
target_compile_definitions(sphlab_tests PRIVATE SPHLAB_PROGRAM="$<TARGET_FILE:sphlab>"
                                                SPHLAB_SOURCE="${PROJECT_SOURCE_DIR}")
# Tests spend their time in the library, so optimizing them hard only slows the build.
target_compile_options(sphlab_tests PRIVATE -O1)
gtest_discover_tests(sphlab_tests NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 300)

file(GLOB sources CONFIGURE_DEPENDS benchmarks/*.cpp)
add_executable(sphlab_benchmarks ${sources})
target_include_directories(sphlab_benchmarks PRIVATE .)
target_link_libraries(sphlab_benchmarks PRIVATE sphlab_io benchmark::benchmark_main
                                                nanoflann::nanoflann)
