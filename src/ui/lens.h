// How the user is looking into the search, shared by the panel and the view of the water.
#pragma once

#include <optional>

#include "core/parallel.h"
#include "render/camera.h"
#include "render/overlay.h"

namespace sphlab::ui {

struct Lens {
  Overlay overlay;
  bool isOpen = false;  // Its panel is the one in front.

  // What the mouse is over: slots in the table's picture, or a cell in the water.
  std::optional<Range> hoveredSlots;
  std::optional<Cell> hoveredCell;

  // The slots to light up, in both places.
  std::optional<Range> litSlots(const Snapshot& snapshot) const {
    if (!snapshot.hasTable()) return std::nullopt;
    if (!hoveredCell) return hoveredSlots;
    const std::size_t slot = snapshot.layout.slotOf(*hoveredCell);
    return Range{slot, slot + 1};
  }
};

// The table, a tile for each slot. Sets `lens.hoveredSlots`.
void drawTablePicture(const Snapshot& snapshot, Lens& lens);

// Beyond this, outlines are a blur and only slow the window down.
inline constexpr std::size_t kMostOutlines = 1500;

// Outlines one cell so that it shows over any water.
void lightCell(const Snapshot& snapshot, const Camera& camera, const Cell& cell, Rgb rgb);

// The grid, the lit cells and the selected particle's query, over the water.
void drawCellOutlines(const Snapshot& snapshot, const Camera& camera, const Lens& lens);

}  // namespace sphlab::ui
