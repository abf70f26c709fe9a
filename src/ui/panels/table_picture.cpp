#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "core/text.h"
#include "render/color_scale.h"
#include "ui/lens.h"
#include "ui/widgets.h"

namespace sphlab::ui {
namespace {

// Slots run left to right, row by row. In a large table a tile stands for several.
class Tiles {
 public:
  Tiles(std::size_t tableSize, const Viewport& area)
      : tableSize_(tableSize),
        slotsPerTile_(blockCount(tableSize, kMostTiles)),
        origin_(area.origin) {
    const double side = std::sqrt(area.size.x * area.size.y / static_cast<double>(count()));
    columns_ = std::clamp<std::size_t>(std::lround(area.size.x / side), 1, count());
    // Rows of a power of two show the patterns of a power-of-two table.
    if (std::has_single_bit(count()))
      columns_ = std::min(std::bit_floor(columns_ * 3 / 2), count());
    size_ = area.size / glm::vec2(columns_, blockCount(count(), columns_));
  }

  std::size_t count() const { return blockCount(tableSize_, slotsPerTile_); }
  std::size_t slotsPerTile() const { return slotsPerTile_; }
  std::size_t tileOf(std::size_t slot) const { return slot / slotsPerTile_; }
  bool areRoomy() const { return size_.x >= scaled(22) && size_.y >= scaled(15); }

  std::pair<glm::vec2, glm::vec2> cornersOf(std::size_t tile) const {
    const glm::vec2 place(tile % columns_, tile / columns_);
    const float gap = size_.x >= scaled(5) ? 1 : 0;
    return {glm::floor(origin_ + place * size_),
            glm::floor(origin_ + (place + 1.0F) * size_) - gap};
  }

  std::optional<Range> slotsAt(glm::vec2 screen) const {
    const glm::vec2 place = glm::max((screen - origin_) / size_, 0.0F);
    const std::size_t tile = std::min(static_cast<std::size_t>(place.x), columns_ - 1) +
                             columns_ * static_cast<std::size_t>(place.y);
    if (tile >= count()) return std::nullopt;
    return Range{tile * slotsPerTile_, std::min((tile + 1) * slotsPerTile_, tableSize_)};
  }

 private:
  static constexpr std::size_t kMostTiles = 8192;

  std::size_t tableSize_;
  std::size_t slotsPerTile_;
  std::size_t columns_ = 1;
  glm::vec2 origin_;
  glm::vec2 size_{};
};

void paintTiles(const Snapshot& snapshot, const Tiles& tiles, bool bySlot) {
  std::vector<Rgb> colors(tiles.count());
  for (const OccupiedCells::Entry& cell : snapshot.cells) {
    Rgb& rgb = colors[tiles.tileOf(cell.slot)];
    if (bySlot) {
      rgb = colorOfSlot(cell.slot);
    } else if (rgb != kCollisionColor) {
      rgb = cell.sharesSlot ? kCollisionColor : kAloneColor;
    }
  }
  for (std::size_t tile = 0; tile < colors.size(); ++tile) {
    const auto [min, max] = tiles.cornersOf(tile);
    if (colors[tile] != 0) {
      ImGui::GetWindowDrawList()->AddRectFilled(toImGui(min), toImGui(max), packed(colors[tile]));
    }
    if (tiles.areRoomy()) {
      annotate(std::to_string(tile), (min + max) / 2.0F, {0.5, 0.5},
               colors[tile] != 0 ? 0x000000 : color::kDim);
    }
  }
}

void outlineTile(const Tiles& tiles, std::size_t slot, Rgb rgb, float margin) {
  const auto [min, max] = tiles.cornersOf(tiles.tileOf(slot));
  ImGui::GetWindowDrawList()->AddRect(toImGui(min - margin), toImGui(max + margin), packed(rgb), 0,
                                      0, std::max(margin / 2, scaled(1)));
}

std::string describeSlots(const Snapshot& snapshot, Range slots) {
  std::size_t cells = 0;
  std::size_t points = 0;
  for (const OccupiedCells::Entry& cell : snapshot.cells) {
    if (cell.slot < slots.begin || cell.slot >= slots.end) continue;
    ++cells;
    points += cell.points;
  }
  const std::string which =
      slots.end - slots.begin == 1
          ? "Slot " + withThousands(slots.begin)
          : fmt::format("Slots {} to {}", withThousands(slots.begin), withThousands(slots.end - 1));
  if (cells == 0) return which + ": empty";
  return fmt::format("{}: {}, {}", which, counted(cells, "cell"), counted(points, "particle"));
}

}  // namespace

void drawTablePicture(const Snapshot& snapshot, Lens& lens) {
  const Tiles tiles(snapshot.layout.tableSize,
                    well({ImGui::GetContentRegionAvail().x, scaled(96)}));
  if (ImGui::IsItemHovered()) lens.hoveredSlots = tiles.slotsAt(toGlm(ImGui::GetMousePos()));
  const bool bySlot = lens.overlay.kind == Overlay::Kind::kSlots;
  paintTiles(snapshot, tiles, bySlot);
  if (snapshot.inspection) {
    for (const auto& searched : snapshot.inspection->searched)
      outlineTile(tiles, searched.slot, color::kMark, scaled(1));
  }

  if (const std::optional<Range> lit = lens.litSlots(snapshot)) {
    outlineTile(tiles, lit->begin, color::kWarning, scaled(4));
    text(describeSlots(snapshot, *lit), color::kWarning);
    return;
  }
  ImGui::BeginGroup();
  if (!bySlot) {
    for (const auto& [rgb, name] :
         {std::pair(kAloneColor, "one cell"), std::pair(kCollisionColor, "collision")}) {
      swatch(rgb);
      text(name, color::kDim);
      ImGui::SameLine(0, scaled(12));
    }
  }
  textAtRight(counted(tiles.slotsPerTile(), "slot") + " a tile", color::kDim);
  ImGui::EndGroup();
  tooltip(
      "The hash table, read like a page. Point at a slot to light its cells in the water, or at "
      "the water to find its slot.");
}

}  // namespace sphlab::ui
