#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "world/command.h"

namespace sphlab {

struct TimedCommand {
  std::uint64_t frame;  // It takes effect as this frame starts. From 1.
  Command command;

  bool assigns(const Setting& setting) const {
    const auto* assignment = std::get_if<Assignment>(&command);
    return assignment != nullptr && assignment->setting == &setting;
  }
};

// What was done to a scene, and how that ended. A scene with a script is a replay.
struct Script {
  std::vector<TimedCommand> commands;  // In order. Those of frame `frames` + 1 came after the end.
  std::uint64_t frames = 0;
  std::string checksum;
  std::string build;  // That gave this checksum.
};

}  // namespace sphlab
