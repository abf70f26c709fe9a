#include "io/replay_table.h"

#include <fmt/core.h>

#include "io/replay_file.h"
#include "sim/settings.h"

namespace sphlab {
namespace {

constexpr double kMostFrames = 1e9;

TimedCommand readCommand(const toml::node& node, std::uint64_t earliest, std::uint64_t latest) {
  const toml::array* const row = node.as_array();
  const std::string verb = row != nullptr && row->size() >= 2 ? (*row)[1].value_or("") : "";
  const auto is = [&](std::string_view name, std::size_t numbers) {
    return verb == name && row->size() == 2 + numbers;
  };
  if (!is("stir", 4) && !is("stop", 0) && !is("forces", 2)) {
    failAt(node.source(),
           R"(a command must be [frame, "stir", x, y, z, radius], [frame, "stop"] or )"
           R"([frame, "forces", gravity, viscosity])");
  }
  const Domain frames{
      .min = static_cast<double>(earliest), .max = static_cast<double>(latest), .whole = true};
  const auto frame =
      static_cast<std::uint64_t>(readValue((*row)[0], {"a command's frame", "", "", "", frames}));
  if (verb == "stop") return {frame, StopStirring{}};
  if (verb == "forces") {
    return {frame, SetForces{readValue((*row)[2], findSetting("fluid.gravity")),
                             readValue((*row)[3], findSetting("fluid.viscosity"))}};
  }
  const auto length = [&](std::size_t column, double least) {
    return static_cast<float>(readValue(
        (*row)[column], {"a length of the brush", "", "m", "", {.min = least, .max = 1e9}}));
  };
  return {frame, Stir{{length(2, -1e9), length(3, -1e9), length(4, -1e9)}, length(5, 1e-12)}};
}

}  // namespace

Script readScript(const toml::node& node) {
  const toml::table* const raw = node.as_table();
  if (const int format = raw != nullptr ? (*raw)["format"].value_or(0) : 0;
      format > kReplayFormat) {
    failAt(node.source(), fmt::format("the replay has format {}, but this sphlab reads up to {}",
                                      format, kReplayFormat));
  }
  const TomlTable table(node, "[replay]", {"format", "frames", "checksum", "build", "commands"});
  readValue(table.require("format"),
            {"format", "", "", "", {.min = 1, .max = kReplayFormat, .whole = true}});

  Script script;
  script.frames = static_cast<std::uint64_t>(readValue(
      table.require("frames"), {"frames", "", "", "", {.max = kMostFrames, .whole = true}}));
  script.checksum = table.require("checksum").value_or("");
  script.build = table.require("build").value_or("");
  const toml::array* const commands = table.require("commands").as_array();
  if (commands == nullptr) failAt(table.require("commands").source(), "commands must be a list");
  for (const toml::node& command : *commands) {
    script.commands.push_back(readCommand(
        command, script.commands.empty() ? 1 : script.commands.back().frame, script.frames));
  }
  return script;
}

}  // namespace sphlab
