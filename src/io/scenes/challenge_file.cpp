#include "io/scenes/challenge_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "core/embedded_file.h"
#include "core/function_ref.h"
#include "io/file.h"
#include "io/toml_table.h"

namespace sphlab {

std::span<const EmbeddedFile> embeddedChallenges();

namespace {

constexpr std::size_t kMaxChallengeBytes = 1 << 16;
// The window counts them all again at each change.
constexpr double kMaxChallengePoints = 10000;
constexpr double kChallengeReach = 1000;  // From the origin, in radii.

std::string readWords(const TomlTable& table, std::string_view key) {
  const toml::node& node = table.require(key);
  if (!node.is_string()) failAt(node.source(), fmt::format("{} must be text in quotes", key));
  return node.value_or("");
}

void forEachIn(const toml::node& node, FunctionRef<void(const toml::node&)> read) {
  const toml::array* const items = node.as_array();
  if (items == nullptr || items->empty()) return read(node);
  for (const toml::node& item : *items) read(item);
}

std::optional<double> readNumber(const TomlTable& table, std::string_view key, double min,
                                 double max) {
  const toml::node* const node = table.find(key);
  if (node == nullptr) return std::nullopt;
  return readValue(*node, {key, "", "", "", {.min = min, .max = max}});
}

// Points on a lattice, each moved by up to `jitter` spacings along each axis.
void addBlockOfPoints(const toml::node& node, std::vector<Point>& points) {
  const TomlTable block(node, "[[block]]", {"min", "max", "spacing", "jitter"});
  const Box box{block.vector("min", 2, kChallengeReach), block.vector("max", 2, kChallengeReach)};
  const double spacing = readNumber(block, "spacing", 0.2, 100).value_or(1);
  const double jitter = readNumber(block, "jitter", 0, 0.5).value_or(0);
  const double columns = std::round(box.extent(0) / spacing);
  const double rows = std::round(box.extent(1) / spacing);
  if (columns < 1 || rows < 1) failAt(block.place(), "max must be a spacing or more beyond min");
  if (static_cast<double>(points.size()) + columns * rows > kMaxChallengePoints)
    failAt(block.place(), fmt::format("a challenge has at most {} points", kMaxChallengePoints));

  // The standard fixes this engine's numbers, but not those of its distributions.
  std::mt19937 random(points.size());
  const auto along = [&](std::size_t axis, int place) {
    const double shift = jitter * (std::ldexp(random(), -31) - 1);
    return static_cast<float>(box.min[axis] + spacing * (place + 0.5 + shift));
  };
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column)
      points.push_back({along(0, column), along(1, row)});
  }
}

Challenge::Goal readGoal(const toml::node& node) {
  const TomlTable goal(node, "[[goal]]", {"count", "at_least", "at_most"});
  const double row =
      readValue(goal.require("count"), {"count", "", "", "", Domain::oneOf(kChallengeCounts)});
  return {&kChallengeCounts.at(static_cast<std::size_t>(row)), readNumber(goal, "at_least", 0, 1e9),
          readNumber(goal, "at_most", 0, 1e9)};
}

void readFreedom(const toml::node& node, Challenge::Freedom& freedom) {
  const Domain names{
      .choices = {{"hash", ""}, {"multipliers", ""}, {"cell_size", ""}, {"table_size", ""}}};
  const std::array flags{&freedom.hash, &freedom.multipliers, &freedom.cellSize,
                         &freedom.tableSize};
  *flags.at(static_cast<std::size_t>(readValue(node, {"change", "", "", "", names}))) = true;
}

void readSearch(const toml::node& node, const char* name, Settings& settings) {
  const TomlTable table = readSettings(node, name, "search", settings);
  if (const toml::node* method = table.find("method");
      method != nullptr && settings.search.method != 0)
    failAt(method->source(), "a challenge's method is hash");
}

}  // namespace

bool Challenge::isSolvedBy(const ChallengeCounts& counts) const {
  return std::ranges::all_of(goals, [&](const Goal& goal) { return goal.isMetBy(counts); });
}

bool isChallengeFile(const std::filesystem::path& path) {
  return extensionOf(path) == ".challenge";
}

Challenge readChallenge(const std::filesystem::path& path) {
  return parseChallenge(readFile(path, kMaxChallengeBytes), path.string());
}

Challenge parseChallenge(std::string_view text, const std::string& source) {
  const toml::table document = parseToml(text, source);
  const TomlTable root(document, "the challenge",
                       {"format", "title", "task", "hint", "explanation", "change", "block",
                        "marked", "search", "goal", "solution"});
  readNumber(root, "format", 1, 1);
  Challenge challenge;
  challenge.title = readWords(root, "title");
  challenge.task = readWords(root, "task");
  if (root.find("hint") != nullptr) challenge.hint = readWords(root, "hint");
  challenge.explanation = readWords(root, "explanation");
  forEachIn(root.require("change"),
            [&](const toml::node& node) { readFreedom(node, challenge.freedom); });
  forEachIn(root.require("block"),
            [&](const toml::node& node) { addBlockOfPoints(node, challenge.points); });
  forEachIn(root.require("goal"),
            [&](const toml::node& node) { challenge.goals.push_back(readGoal(node)); });
  if (std::ranges::none_of(challenge.goals, &Challenge::Goal::hasBound))
    failAt(root.require("goal").source(), "the challenge needs a goal with at_least or at_most");
  if (const toml::node* marked = root.find("marked")) {
    forEachIn(*marked, [&](const toml::node& node) {
      const TomlTable table(node, "[[marked]]", {"cell"});
      challenge.marked.push_back(CellGrid().cellOf(table.vector("cell", 2, kChallengeReach)));
    });
  }
  if (const toml::node* search = root.find("search"))
    readSearch(*search, "[search]", challenge.start);
  challenge.solution = challenge.start;
  readSearch(root.require("solution"), "[solution]", challenge.solution);
  return challenge;
}

std::vector<Challenge> builtInChallenges() {
  std::vector<Challenge> challenges;
  for (const EmbeddedFile& file : embeddedChallenges())
    challenges.push_back(parseChallenge(file.contents, std::string(file.name)));
  return challenges;
}

}  // namespace sphlab
