#include "io/scene_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "core/embedded_file.h"
#include "core/error.h"
#include "core/text.h"
#include "io/file.h"
#include "io/replay_file.h"
#include "io/replay_table.h"
#include "io/toml_table.h"

namespace sphlab {

std::span<const EmbeddedFile> embeddedScenes();

namespace {

constexpr std::string_view kDefaultScene = "dam-break";
constexpr std::size_t kMaxSceneBytes = 1 << 20;
constexpr std::size_t kMaxReplayBytes = 64 << 20;  // Hours of stirring.
constexpr std::size_t kMaxBlocks = 100;
constexpr double kFarthest = 1e6;  // m
constexpr double kFastest = 100;   // m/s

// Comes before all else, since a newer format may have keys that this one does not know.
void checkFormat(const toml::table& document) {
  const toml::node* const node = document.get("format");
  if (node != nullptr && node->value_or(0) > kSceneFormat) {
    failAt(node->source(), fmt::format("the scene has format {}, but this sphlab reads up to {}",
                                       node->value_or(0), kSceneFormat));
  }
}

// Left out, the dimensions are those of the tank.
int readDimensions(const TomlTable& root) {
  if (const toml::node* node = root.find("dimensions")) {
    return static_cast<int>(
        readValue(*node, {"dimensions", "", "", "", {.min = 2, .max = 3, .whole = true}}));
  }
  const toml::node* const tank = root.find("tank");
  if (tank == nullptr) return 2;
  const toml::array* const corner =
      TomlTable(*tank, "[tank]", {"min", "max"}).require("max").as_array();
  return corner != nullptr && corner->size() == 3 ? 3 : 2;
}

Box readBox(const TomlTable& table, int dimensions, const Box& defaults) {
  const auto corner = [&](std::string_view key, const Point& otherwise) {
    return table.find(key) != nullptr ? table.vector(key, dimensions, kFarthest) : otherwise;
  };
  const Box box{corner("min", defaults.min), corner("max", defaults.max)};
  for (int axis = 0; axis < dimensions; ++axis) {
    if (box.min[axis] < box.max[axis]) continue;
    failAt(table.place(),
           fmt::format("{} is empty or inverted: in {}, min is {} and must be below max, {}",
                       table.name(), kAxisNames[axis], box.min[axis], box.max[axis]));
  }
  return box;
}

Box readTank(const TomlTable& root, int dimensions) {
  const Box defaults{{}, {10, 4.5F, dimensions == 3 ? 3.0F : 0.0F}};
  const toml::node* const node = root.find("tank");
  if (node == nullptr) return defaults;
  return readBox(TomlTable(*node, "[tank]", {"min", "max"}), dimensions, defaults);
}

// A column against the left wall.
Block defaultBlock(const Box& tank) {
  Block block{tank};
  block.max[0] = tank.min[0] + (tank.max[0] - tank.min[0]) / 3;
  block.max[1] = tank.min[1] + (tank.max[1] - tank.min[1]) * 3 / 4;
  return block;
}

Block readBlock(const toml::node& node, int dimensions, const Box& tank) {
  const TomlTable table(node, "[[block]]", {"min", "max", "fill", "velocity", "agitation"});
  Block block{readBox(table, dimensions, tank)};
  for (int axis = 0; axis < dimensions; ++axis) {
    if (block.min[axis] >= tank.min[axis] && block.max[axis] <= tank.max[axis]) continue;
    failAt(table.place(),
           fmt::format("[[block]] is outside the tank: its {} runs from {} to {}, and must stay "
                       "within {} to {}",
                       kAxisNames[axis], block.min[axis], block.max[axis], tank.min[axis],
                       tank.max[axis]));
  }
  if (const toml::node* fill = table.find("fill")) {
    block.fill = readValue(*fill, {"fill", "", "", "", {.min = 1e-9, .max = 1}});
  }
  if (table.find("velocity") != nullptr)
    block.velocity = table.vector("velocity", dimensions, kFastest);
  if (const toml::node* agitation = table.find("agitation")) {
    block.agitation = readValue(*agitation, {"agitation", "", "m/s", "", {.max = kFastest}});
  }
  return block;
}

std::vector<Block> readBlocks(const TomlTable& root, int dimensions, const Box& tank) {
  const toml::node* const node = root.find("block");
  if (node == nullptr) return {defaultBlock(tank)};

  std::vector<Block> blocks;
  const auto add = [&](const toml::node& item) {
    if (blocks.size() == kMaxBlocks) {
      failAt(item.source(), fmt::format("a scene has at most {} blocks", kMaxBlocks));
    }
    blocks.push_back(readBlock(item, dimensions, tank));
  };
  if (const toml::array* items = node->as_array(); items != nullptr && !items->empty()) {
    for (const toml::node& item : *items) add(item);
  } else {
    add(*node);
  }
  return blocks;
}

// [section] holds the settings whose keys start with "section.".
void readSection(const TomlTable& root, const std::string& section, Settings& settings) {
  const toml::node* const node = root.find(section);
  if (node == nullptr) return;
  const std::string prefix = section + ".";
  std::vector<std::string_view> keys;
  for (const Setting& setting : settingsTable()) {
    if (setting.key.starts_with(prefix)) keys.push_back(setting.key.substr(prefix.size()));
  }
  const TomlTable table(*node, fmt::format("[{}]", section), keys);
  if (table.find("particles") != nullptr && table.find("spacing") != nullptr) {
    failAt(table.require("spacing").source(),
           "give fluid.particles or fluid.spacing, not both: each follows from the other");
  }
  for (const std::string_view key : keys) {
    const Setting& setting = findSetting(prefix + std::string(key));
    if (const toml::node* value = table.find(key))
      setting.set(settings, readValue(*value, setting));
  }
}

}  // namespace

std::vector<std::string> builtInSceneNames() {
  std::vector<std::string> names;
  for (const EmbeddedFile& file : embeddedScenes()) {
    names.push_back(std::filesystem::path(file.name).stem().string());
  }
  std::stable_partition(names.begin(), names.end(),
                        [](const std::string& name) { return name == kDefaultScene; });
  return names;
}

Scene loadScene(const std::string& nameOrPath) {
  const std::vector<std::string> names = builtInSceneNames();
  if (const std::string name = lowercase(nameOrPath);
      std::find(names.begin(), names.end(), name) != names.end()) {
    return parseScene(contentsOf(embeddedScenes(), name + ".toml"), name);
  }
  if (std::error_code ignored; !std::filesystem::exists(nameOrPath, ignored)) {
    throw InputError(fmt::format("there is no scene or file {}; give a TOML file, or {}",
                                 inQuotes(nameOrPath),
                                 listAlternatives(names, [](const auto& name) { return name; })));
  }
  const bool isReplay =
      lowercase(std::filesystem::path(nameOrPath).extension().string()) == kReplayExtension;
  Scene scene =
      parseScene(readFile(nameOrPath, isReplay ? kMaxReplayBytes : kMaxSceneBytes), nameOrPath);
  if (isReplay && !scene.script)
    throw InputError(nameOrPath + " has no [replay] table; the file may be cut short");
  return scene;
}

Scene parseScene(std::string_view text, const std::string& source) {
  const toml::table document = parseToml(text, source);
  checkFormat(document);
  const TomlTable root(document, "the scene",
                       {"format", "description", "dimensions", "threads", "tank", "block", "fluid",
                        "search", "replay"});

  Scene scene;
  scene.name = source;
  if (const toml::node* node = root.find("format")) {
    readValue(*node, {"format", "", "", "", {.min = 1, .max = kSceneFormat, .whole = true}});
  }
  if (const toml::node* node = root.find("description")) {
    if (!node->is_string()) failAt(node->source(), "description must be text in quotes");
    scene.description = node->value_or("");
  }
  if (const toml::node* node = root.find("threads")) {
    const Setting& threads = findSetting("threads");
    threads.set(scene.settings, readValue(*node, threads));
  }
  scene.dimensions = readDimensions(root);
  scene.tank = readTank(root, scene.dimensions);
  scene.blocks = readBlocks(root, scene.dimensions, scene.tank);
  readSection(root, "fluid", scene.settings);
  readSection(root, "search", scene.settings);
  if (const toml::node* node = root.find("replay"))
    scene.script = std::make_shared<Script>(readScript(*node));
  return scene;
}

}  // namespace sphlab
