#include "io/replay_file.h"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <sstream>

#include "core/text.h"
#include "io/file.h"
#include "io/scene_file.h"

namespace sphlab {
namespace {

std::string tomlString(const std::string& text) {
  std::ostringstream out;
  out << toml::toml_formatter(toml::value<std::string>(text),
                              toml::format_flags::allow_unicode_strings);
  return out.str();
}

// The shortest digits that read back as the same floats.
std::string tomlVector(const Point& point, int dimensions) {
  return fmt::format("[{}]", fmt::join(point.begin(), point.begin() + dimensions, ", "));
}

std::string settingsText(const Settings& settings, const std::string& section) {
  std::string text = fmt::format("\n[{}]\n", section);
  for (const Setting& setting : settingsTable()) {
    if (!setting.key.starts_with(section + ".") || !setting.isInForce(settings)) continue;
    const std::string value = setting.format(setting.get(settings));
    text += fmt::format("{} = {}\n", setting.key.substr(section.size() + 1),
                        parseNumber(value) ? value : tomlString(value));
  }
  return text;
}

std::string sceneText(const Scene& scene) {
  const auto corners = [&](const Box& box) {
    return fmt::format("min = {}\nmax = {}\n", tomlVector(box.min, scene.dimensions),
                       tomlVector(box.max, scene.dimensions));
  };
  std::string text = fmt::format("\n[tank]\n{}", corners(scene.tank));
  text += settingsText(scene.settings, "fluid") + settingsText(scene.settings, "search");
  for (const Block& block : scene.blocks) {
    text += fmt::format("\n[[block]]\n{}fill = {}\nvelocity = {}\nagitation = {}\n", corners(block),
                        block.fill, tomlVector(block.velocity, scene.dimensions), block.agitation);
  }
  return text;
}

std::string commandText(const Command& command) {
  if (const auto* stir = std::get_if<Stir>(&command)) {
    return fmt::format(R"("stir", {}, {}, {}, {})", stir->target.x, stir->target.y, stir->target.z,
                       stir->radius);
  }
  if (const auto* forces = std::get_if<SetForces>(&command)) {
    return fmt::format(R"("forces", {}, {})", forces->gravity, forces->viscosity);
  }
  return R"("stop")";
}

}  // namespace

void saveReplay(const std::filesystem::path& path, const Scene& scene) {
  const Script& script = *scene.script;
  // [replay] comes last and ends in a bracket, so a file cut short anywhere in it is refused.
  std::string text = fmt::format("format = {}\ndescription = {}\ndimensions = {}\n{}", kSceneFormat,
                                 tomlString(scene.description), scene.dimensions, sceneText(scene));
  text += fmt::format(
      "\n[replay]\nformat = {}\nframes = {}\nchecksum = {}\nbuild = {}\ncommands = [\n",
      kReplayFormat, script.frames, tomlString(script.checksum), tomlString(script.build));
  for (const auto& [frame, command] : script.commands)
    text += fmt::format("[{}, {}],\n", frame, commandText(command));
  writeWhole(path, text + "]\n", File::Mode::kCreate);
}

}  // namespace sphlab
