#pragma once

#include <cstddef>
#include <string>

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

// Throws InputError if `what` needs more than the machine has. The system would grant it, and then
// kill the program for using it.
void requireMemory(double bytes, const std::string& what);

// By its OpenGL name.
inline bool isSoftwareRenderer(const std::string& renderer) {
  return renderer.starts_with("llvmpipe") || renderer.starts_with("softpipe");
}

}  // namespace sphlab
