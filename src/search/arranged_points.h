#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <limits>
#include <span>

#include "core/array.h"
#include "search/cell.h"
#include "search/point_cloud.h"

namespace sphlab {

// A copy of the points in a search method's own order, one array an axis, cut into groups of
// nearby points. A group is searched together and shares one set of candidates.
class ArrangedPoints {
 public:
  // Place k gets point order[k]. Consecutive points in one cell of `grid` form a group.
  void assign(const PointCloud& cloud, std::span<const std::uint32_t> order, CellGrid grid);

  // The same for a method that cuts its own groups, with startGroupAt.
  void assign(const PointCloud& cloud, std::span<const std::uint32_t> order) {
    assign(cloud, order, CellGrid(std::numeric_limits<float>::infinity()));
  }
  void startGroupAt(std::size_t place) { groupStarts_[place / 8] |= 1U << place % 8; }

  std::uint32_t size() const { return size_; }
  int dimensions() const { return dimensions_; }

  // Both have kMaxLanes of readable slack.
  const float* axis(std::size_t axis) const { return coordinates_[axis].data(); }
  const std::uint32_t* indices() const { return indices_.data(); }

  Point at(std::size_t place) const {
    return {axis(0)[place], axis(1)[place], dimensions_ == 3 ? axis(2)[place] : 0, 0};
  }

  // Of the places from `begin` to `end`, of which there is at least one. A caller that knows the
  // points to be flat can say so with D.
  template <std::size_t D = 3>
  Box boundsOf(std::size_t begin, std::size_t end) const {
    const auto extremes = [&](std::size_t along) {
      const float* const values = axis(along);
      std::array both{values[begin], values[begin]};
      for (std::size_t place = begin + 1; place < end; ++place) {
        both = {std::min(both[0], values[place]), std::max(both[1], values[place])};
      }
      return both;
    };
    const auto x = extremes(0);
    const auto y = extremes(1);
    const auto z = D == 3 && dimensions_ == 3 ? extremes(2) : std::array<float, 2>{};
    return {{x[0], y[0], z[0]}, {x[1], y[1], z[1]}};
  }

  // The place after the group that starts at `begin`.
  std::uint32_t groupEnd(std::uint32_t begin) const {
    static_assert(std::endian::native == std::endian::little);
    const std::uint32_t next = begin + 1;
    std::uint64_t starts = 0;
    std::memcpy(&starts, &groupStarts_[next / 8], sizeof starts);
    starts = (starts >> (next % 8)) | (std::uint64_t{1} << (kMaxGroup - 1));
    return std::min(size_, next + static_cast<std::uint32_t>(std::countr_zero(starts)));
  }

  std::size_t memoryBytes() const {
    return bytesHeld(coordinates_[0], coordinates_[1], coordinates_[2], indices_, groupStarts_);
  }

  static constexpr std::uint32_t kMaxGroup = 32;
  // No group crosses a multiple of this, so threads can take whole blocks.
  static constexpr std::uint32_t kBlock = 512;

 private:
  std::array<Array<float>, 3> coordinates_;
  Array<std::uint32_t> indices_;
  Array<std::uint8_t> groupStarts_;  // A bit a place.
  std::uint32_t size_ = 0;
  int dimensions_ = 3;
};

}  // namespace sphlab
