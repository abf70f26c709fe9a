// What is drawn over the water to show the search's cells.
#pragma once

#include <array>
#include <glm/vec4.hpp>
#include <optional>

#include "charts/chart.h"
#include "core/setting_info.h"
#include "render/color_scale.h"
#include "session/snapshot.h"

namespace sphlab {

struct Overlay {
  enum class Kind { kOff, kGrid, kSlots, kCollisions, kOccupancy };

  Kind kind = Kind::kOff;
  // In 3D: one layer of cells across this axis, or else all cells as boxes.
  std::optional<std::size_t> sliceAxis;
  double sliceShare = 0.5;         // How far through the tank.
  std::optional<Range> spotlight;  // Cells of other slots than these are darkened.

  bool isOn(const Snapshot& snapshot) const { return kind != Kind::kOff && snapshot.hasCells(); }
  // Solid boxes would hide a selected particle's query, so they give way to it.
  bool showsBoxes(const Snapshot& snapshot) const {
    return isOn(snapshot) && snapshot.dimensions == 3 && !sliceAxis && !snapshot.inspection;
  }
  bool showsLayer(const Snapshot& snapshot) const {
    return isOn(snapshot) && (snapshot.dimensions == 2 || sliceAxis);
  }
  bool paintsCells(const Snapshot& snapshot) const;

  // The axis that the layer lies across, the layer's cell along it, and its middle.
  std::size_t layerAxis(const Snapshot& snapshot) const {
    return snapshot.dimensions == 2 ? 2 : sliceAxis.value_or(2);
  }
  std::int32_t layerCell(const Snapshot& snapshot) const;
  float layerPosition(const Snapshot& snapshot) const;

  // Where particles are drawn at full size.
  Box featuredRegion(const Snapshot& snapshot) const;

  Rgb colorOf(const Snapshot& snapshot, const OccupiedCells::Entry& cell) const;
};

// In the order of Overlay::Kind.
inline constexpr std::array kOverlayKinds{
    Choice{"Off", "Only the water."},
    Choice{"Grid", "The cells that space is cut into."},
    Choice{"Slots", "Each occupied cell in the color of its slot."},
    Choice{"Collisions", "Red cells share their slot with another occupied cell."},
    Choice{"Occupancy", "How many particles each cell holds."},
};

// All that the window adds to a snapshot's picture.
struct Markings {
  glm::vec4 brush{0};  // Center and radius. Particles inside it are lit up.
  Overlay overlay;
  std::optional<std::size_t> litSolid;
  bool asLiquid = false;
  Theme theme = Theme::kDark;
};

// In 2D the box is flat.
Box boxOf(const Cell& cell, const Snapshot& snapshot);

}  // namespace sphlab
