#include "render/overlay.h"

#include <cmath>
#include <limits>

#include "render/color_scale.h"

namespace sphlab {

bool Overlay::paintsCells(const Snapshot& snapshot) const {
  if (showsBoxes(snapshot)) return true;
  return showsLayer(snapshot) &&
         (kind == Kind::kOccupancy || (kind != Kind::kGrid && snapshot.hasTable()));
}

std::int32_t Overlay::layerCell(const Snapshot& snapshot) const {
  const std::size_t axis = layerAxis(snapshot);
  Point point{};
  point[axis] =
      std::lerp(snapshot.tank.min[axis], snapshot.tank.max[axis], static_cast<float>(sliceShare));
  return snapshot.layout.grid.cellOf(point)[axis];
}

float Overlay::layerPosition(const Snapshot& snapshot) const {
  if (snapshot.dimensions == 2) return 0;
  return (static_cast<float>(layerCell(snapshot)) + 0.5F) * snapshot.layout.grid.width();
}

Box Overlay::featuredRegion(const Snapshot& snapshot) const {
  constexpr float kFar = std::numeric_limits<float>::max();
  if (showsBoxes(snapshot)) return {{kFar, kFar, kFar}, {kFar, kFar, kFar}};
  Box region{{-kFar, -kFar, -kFar}, {kFar, kFar, kFar}};
  if (showsLayer(snapshot)) {
    const float half = snapshot.layout.grid.width() / 2;
    region.min[layerAxis(snapshot)] = layerPosition(snapshot) - half;
    region.max[layerAxis(snapshot)] = layerPosition(snapshot) + half;
  }
  return region;
}

Rgb Overlay::colorOf(const Snapshot& snapshot, const OccupiedCells::Entry& cell) const {
  if (spotlight && (cell.slot < spotlight->begin || cell.slot >= spotlight->end))
    return kDimmedCellColor;
  if (kind == Kind::kOccupancy) {
    const ColorScale scale = occupancyScale(snapshot);
    return scale.at(static_cast<float>(cell.points) / scale.max);
  }
  if (kind == Kind::kGrid || !snapshot.hasTable()) return kAloneColor;
  if (kind == Kind::kSlots) return colorOfSlot(cell.slot);
  return cell.sharesSlot ? kCollisionColor : kAloneColor;
}

Box boxOf(const Cell& cell, const Snapshot& snapshot) {
  const double width = snapshot.layout.grid.width();
  Box box;
  for (int axis = 0; axis < snapshot.dimensions; ++axis) {
    box.min[axis] = static_cast<float>(width * cell[axis]);
    box.max[axis] = static_cast<float>(width * (cell[axis] + 1));
  }
  return box;
}

}  // namespace sphlab
