#pragma once

#include <cstddef>
#include <string>

#include "core/system.h"

namespace sphlab {

// What a timing depends on besides the settings.
struct Machine {
  std::string processor;
  unsigned logicalCores = 0;
  std::size_t memoryBytes = 0;
  std::string instructionSet;  // The one that the vector loops run on.
  std::string system;
  std::string compiler;
};

Machine describeMachine();

std::string summarize(const Machine& machine);

// What a checksum depends on besides the scene.
std::string describeBuild();

// By its OpenGL name.
inline bool isSoftwareRenderer(const std::string& renderer) {
  return renderer.starts_with("llvmpipe") || renderer.starts_with("softpipe");
}

}  // namespace sphlab
