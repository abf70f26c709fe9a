#include "ui/panels/hash_rows.h"

#include <fmt/format.h>

#include <bit>

#include "ui/widgets.h"

namespace sphlab::ui {
namespace {

bool isPrime(std::uint32_t number) {
  for (std::uint32_t factor = 2; factor * factor <= number; ++factor) {
    if (number % factor == 0) return false;
  }
  return number > 1;
}

void startFromBuiltInHash(const SettingEditor& editor, const PointCloud& cloud, float width) {
  std::vector<Choice> choices{{"Start from…", ""}};
  std::vector<std::size_t> hashes{kCustomHash};
  for (std::size_t hash = 0; hash < kHashFunctions.size(); ++hash) {
    if (!kHashFunctions[hash].combine) continue;
    choices.push_back({kHashFunctions[hash].name, kHashFunctions[hash].help});
    hashes.push_back(hash);
  }
  const auto row = combo("##start", choices, 0, width, "Copies a built-in hash into these fields.");
  if (!row) return;
  SearchSettings builtIn = editor.settings.search;
  builtIn.hash = hashes[*row];
  Settings wanted = editor.settings;
  wanted.search.custom = HashLayout(cloud, builtIn).multipliers().value_or(builtIn.custom);
  for (const Assignment& change : assignmentsBetween(editor.settings, wanted))
    editor.assign(change);
}

// The width for each of so many controls on one line.
float shareOf(float width, int controls) {
  const float gap = ImGui::GetStyle().ItemSpacing.x;
  return std::floor((width + gap) / static_cast<float>(controls)) - gap;
}

}  // namespace

std::uint32_t nearestPrime(std::uint32_t size) {
  for (std::uint32_t distance = 0;; ++distance) {
    if (size + distance <= kMaxTableSize && isPrime(size + distance)) return size + distance;
    if (distance < size && isPrime(size - distance)) return size - distance;
  }
}

std::uint32_t nearestPowerOfTwo(std::uint32_t size) {
  const std::uint32_t below = std::bit_floor(size);
  return size - below < 2 * below - size ? below : 2 * below;
}

void multiplierRows(const SettingEditor& editor, const PointCloud& cloud) {
  const float width = rowLabel(cloud.dimensions == 3 ? "x, y, z times" : "x, y times",
                               "What each of a cell's coordinates is multiplied by.");
  // Ten digits must fit.
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {scaled(3), ImGui::GetStyle().FramePadding.y});
  for (int axis = 0; axis < cloud.dimensions; ++axis) {
    const Setting& setting = findSetting(fmt::format("search.multiplier_{}", kAxisNames.at(axis)));
    if (axis > 0) ImGui::SameLine();
    numberField(editor, setting, setting.get(editor.settings), shareOf(width, cloud.dimensions));
    tooltip(
        fmt::format("{}\nType {}, or hexadecimal after 0x, and press Enter. Whatever you type, the "
                    "neighbors stay exact.",
                    setting.help, setting.allowedValues()));
  }
  ImGui::PopStyleVar();

  const Setting& combine = findSetting("search.combine");
  rowLabel(combine.label, combine.help);
  const float half = shareOf(width, 2);
  for (std::size_t row = 0; row < combine.domain.choices.size(); ++row) {
    const auto& [name, help] = combine.domain.choices[row];
    const auto value = static_cast<double>(row);
    if (tab(name.data(), help, combine.get(editor.settings) == value, shareOf(half, 2)))
      editor.assign({&combine, value});
    ImGui::SameLine();
  }
  startFromBuiltInHash(editor, cloud, ImGui::GetContentRegionAvail().x);
}

void cellSizeRow(const SettingEditor& editor, const HashLayout& layout, float radius) {
  numberRow(editor, findSetting("search.cell_size"),
            {SliderScale::Kind::kLogarithmic, 0.25, kMaxCellSize},
            radius > 0 ? roundToDigits(layout.grid.width() / radius, 3) : 1);
}

void tableSizeRows(const SettingEditor& editor, const PointCloud& cloud) {
  const Setting& setting = findSetting("search.table_size");
  const std::uint32_t size = editor.settings.search.tableSizeFor(cloud.points.size());
  numberRow(editor, setting, {SliderScale::Kind::kPowersOfTwo, 1, kMaxTableSize}, size);

  const float width = rowLabel("Nearest", "A size stays as you type it. These round it.");
  const auto offer = [&](const char* name, std::uint32_t rounded, std::string_view help) {
    if (tab(name, fmt::format("{}. {}", counted(rounded, "slot"), help), rounded == size,
            shareOf(width, 2)))
      editor.assign({&setting, static_cast<double>(rounded)});
  };
  offer("prime", nearestPrime(size),
        "All of the hash's bits count, which forgives poor multipliers. It costs a division.");
  ImGui::SameLine();
  offer("power of two", nearestPowerOfTwo(size),
        "A mask is quicker than a division, but keeps only the hash's low bits.");
}

}  // namespace sphlab::ui
