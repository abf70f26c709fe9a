#include "search/hashing/hash_layout.h"

#include <cmath>

#include "core/parallel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "search/hashing/hash_layout.cpp"
#include <hwy/foreach_target.h>

#include "core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace sphlab::HWY_NAMESPACE {

constexpr std::size_t kPointsPerPiece = 256;

// CellGrid::cellOf for many points, and then a plain loop that the compiler vectorizes for each
// hash.
void findSlotsOfPiece(const HashLayout& layout, std::span<const Point> points, std::uint32_t* out) {
  const Floats outermost = splat(CellGrid::kOutermost);
  HWY_ALIGN std::array<std::array<std::int32_t, kPointsPerPiece>, 3> cells;
  const std::size_t count = points.size();
  for (std::size_t k = 0; k < count; k += kLanes) {
    const auto columns = loadTransposed(
        kF32, [&](std::size_t lane) { return points[HWY_MIN(k + lane, count - 1)].data(); });
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const Floats scaled = hn::Clamp(columns[axis] * splat(layout.grid.inverseWidth()),
                                      hn::Neg(outermost), outermost);
      hn::Store(hn::ConvertTo(kI32, hn::Floor(scaled)), kI32, &cells[axis][k]);
    }
  }
  layout.withSlotMap([&](auto slots) HWY_ATTR {
    for (std::size_t k = 0; k < count; ++k)
      out[k] = slots.slotOf({cells[0][k], cells[1][k], cells[2][k]});
  });
}

}  // namespace sphlab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sphlab {

HWY_EXPORT(findSlotsOfPiece);

HashLayout::HashLayout(const PointCloud& cloud, const SearchSettings& settings)
    : hash(settings.hash),
      domain{.flat = cloud.dimensions == 2, .custom = settings.custom},
      tableSize(settings.tableSizeFor(cloud.points.size())) {
  const double cellSize = settings.cellSize == kAutoCellSize ? 1 : settings.cellSize;
  grid = CellGrid(cloud.radius * static_cast<float>(cellSize));
  if (kHashFunctions[hash].needsSize) {
    const CellRange cells =
        grid.cellsOf(cloud.domain != nullptr ? *cloud.domain : boundsOf(cloud.points));
    domain.width = static_cast<std::uint32_t>(cells.width(0));
    domain.height = static_cast<std::uint32_t>(cells.width(1));
  }
  if (!addsX() || !std::has_single_bit(tableSize)) return;

  // Such a hash is a sum of products, so two rows are as many slots apart wherever they are.
  const auto reach = static_cast<std::int32_t>(std::ceil(2 / cellSize)) + 1;
  const CellRange offsets{{0, -reach, 0}, {0, reach, domain.flat ? 0 : reach}};
  std::uint32_t gap = tableSize;
  offsets.forEachRow([&](std::int32_t y, std::int32_t z) {
    const std::uint32_t apart = slotOf({0, y, z});
    if (y != 0 || z != 0) gap = std::min({gap, apart, tableSize - apart});
  });
  clearBlock = {static_cast<std::int32_t>(gap), reach + 1, offsets.max[2] + 1};
}

std::optional<Multipliers> HashLayout::multipliers() const {
  if (hash == kCustomHash) return domain.custom;
  const std::optional<Combine> combine = kHashFunctions[hash].combine;
  if (!combine) return std::nullopt;
  return Multipliers{hashOf({1, 0, 0}), hashOf({0, 1, 0}), hashOf({0, 0, 1}), *combine};
}

void HashLayout::findSlots(std::span<const Point> points, Array<std::uint32_t>& slotOfPoint) const {
  constexpr std::size_t kPiece = HWY_NAMESPACE::kPointsPerPiece;
  resizeForOverwrite(slotOfPoint, points.size());
  parallelFor(points.size(), grainFor(points.size(), 8 * kPiece), [&](Range range, int) {
    for (std::size_t first = range.begin; first < range.end; first += kPiece) {
      HWY_DYNAMIC_DISPATCH(findSlotsOfPiece)
      (*this, points.subspan(first, std::min(kPiece, range.end - first)), &slotOfPoint[first]);
    }
  });
}

}  // namespace sphlab
#endif
