#include "search/filter/arranged_points.h"

#include "core/contract.h"
#include "core/parallel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "search/filter/arranged_points.cpp"
#include <hwy/foreach_target.h>

#include "core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace sphlab::HWY_NAMESPACE {

// In cells. Across a short gap along x, a batch still costs less than two.
constexpr float kLongestStep = 3;

// Copies the points to `axes` and sets the bits of the groups' and the rows' starts.
void arrangeBlock(const PointCloud& cloud, std::span<const std::uint32_t> order, float inverseWidth,
                  std::array<float*, 3> axes, std::uint8_t* groupStarts, std::uint8_t* rowStarts) {
  const auto dimensions = static_cast<std::size_t>(cloud.dimensions);
  const Point* const points = cloud.points.data();
  const std::size_t last = order.size() - 1;
  // cells[axis][k + 1] belongs to place k, so that a load from k gives the cells before.
  std::array<std::array<float, ArrangedPoints::kBlock + 1>, 3> cells;
  const std::size_t padded = hwy::RoundUpTo(order.size(), kMaxLanes);

  Floats zeroIfFinite = splat(0);
  for (std::size_t k = 0; k < padded; k += kLanes) {
    const auto columns = loadTransposed(
        kF32, [&](std::size_t lane) { return points[order[HWY_MIN(k + lane, last)]].data(); });
    for (std::size_t axis = 0; axis < 3; ++axis) {
      if (axis == dimensions) break;
      zeroIfFinite += columns[axis] * splat(0);
      hn::StoreU(columns[axis], kF32, axes[axis] + k);
      hn::StoreU(hn::Floor(columns[axis] * splat(inverseWidth)), kF32, &cells[axis][k + 1]);
    }
  }
  if (!hn::AllTrue(kF32, zeroIfFinite == splat(0))) failNotFinite();
  for (std::size_t axis = 0; axis < dimensions; ++axis) cells[axis][0] = 0;

  for (std::size_t k = 0; k < padded; k += kMaxLanes) {
    unsigned changes = k == 0 ? 1 : 0;
    unsigned jumps = changes;
    for (std::size_t axis = 0; axis < dimensions; ++axis) {
      for (std::size_t lane = 0; lane < kMaxLanes; lane += kLanes) {
        const float* const before = &cells[axis][k + lane];
        const Floats stride = hn::Abs(hn::LoadU(kF32, before + 1) - hn::LoadU(kF32, before));
        changes |= maskBits(kF32, stride > splat(0)) << lane;
        jumps |= maskBits(kF32, stride > splat(axis == 0 ? kLongestStep : 0)) << lane;
      }
    }
    std::memcpy(groupStarts + k / 8, &changes, kMaxLanes / 8);
    std::memcpy(rowStarts + k / 8, &jumps, kMaxLanes / 8);
  }
}

}  // namespace sphlab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sphlab {

HWY_EXPORT(arrangeBlock);

void ArrangedPoints::assign(const PointCloud& cloud, std::span<const std::uint32_t> order,
                            CellGrid grid) {
  SPHLAB_EXPECT(order.size() == cloud.points.size());
  size_ = static_cast<std::uint32_t>(order.size());
  dimensions_ = cloud.dimensions;
  const auto resizeWithSlack = [](auto& array, std::size_t size) {
    resizeForOverwrite(array, size + kMaxLanes);
    std::fill_n(array.end() - kMaxLanes, kMaxLanes, 0);
  };
  columns_.reserve(size_ + kMaxLanes, dimensions_);
  for (int axis = 0; axis < dimensions_; ++axis)
    std::fill_n(columns_.axis(axis) + size_, kMaxLanes, 0);
  std::fill_n(columns_.indices() + size_, kMaxLanes, 0);
  resizeWithSlack(groupStarts_, size_ / 8 + 1);
  resizeWithSlack(rowStarts_, size_ / 8 + 1);

  parallelFor(size_, kBlock, [&](Range block, int) {
    const auto blockOrder = order.subspan(block.begin, block.end - block.begin);
    std::copy(blockOrder.begin(), blockOrder.end(), columns_.indices() + block.begin);
    std::array<float*, 3> axes{};
    for (int axis = 0; axis < dimensions_; ++axis) axes[axis] = columns_.axis(axis) + block.begin;
    HWY_DYNAMIC_DISPATCH(arrangeBlock)
    (cloud, blockOrder, grid.inverseWidth(), axes, &groupStarts_[block.begin / 8],
     &rowStarts_[block.begin / 8]);
  });
}

}  // namespace sphlab
#endif
