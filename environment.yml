# The current libraries, instead of Debian's. docs/installing.md says how to build with them.
name: sphlab
channels:
  - conda-forge
dependencies:
  - cxx-compiler
  - c-compiler
  - cmake
  - ninja
  - pkg-config
  - libhwy
  - glm
  - sdl2
  - imgui
  - glad
  - libpng
  - zlib
  - fmt
  - libvulkan-headers
  - cli11
  - tomlplusplus
  - nlohmann_json
  - nanoflann
  - libegl-devel
  - libopengl-devel
  - libgl-devel
  - font-ttf-roboto
  - gtest
  - benchmark
