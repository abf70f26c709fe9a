#include "sph/simd/neighbor_packs.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "core/contract.h"
#include "sph/simd/sorting_network.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sph/simd/neighbor_packs.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>

#include "core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace sphlab::HWY_NAMESPACE {

// The lists of kLanes particles, to be read four rows at a time.
class ListColumns {
 public:
  HWY_INLINE ListColumns(const NeighborLists& lists, std::size_t firstParticle,
                         std::uint32_t filler)
      : filler_(filler) {
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      const auto list = lists[HWY_MIN(firstParticle + lane, lists.size() - 1)];
      starts_[lane] = list.data();
      lengths_[lane] = firstParticle + lane < lists.size() ? list.size() : 0;
    }
  }

  // Short lists are only read past their end as far as all lists allow.
  HWY_INLINE std::array<Uints, 4> rowsFrom(std::size_t first) const {
    auto four = loadTransposed(kU32, [&](std::size_t lane) {
      return starts_[lane] + (first + 4 <= NeighborLists::kSlack
                                  ? first
                                  : HWY_MIN(first, std::size_t{lengths_[lane]}));
    });
    const auto lengths = hn::BitCast(kI32, hn::LoadU(kU32, lengths_.data()));
    for (std::size_t k = 0; k < 4; ++k) {
      const auto isListed =
          hn::RebindMask(kU32, hn::Set(kI32, static_cast<std::int32_t>(first + k)) < lengths);
      static_assert(NeighborPacks::kEntryScale == 1 << 2);
      four[k] = hn::ShiftLeft<2>(hn::IfThenElse(isListed, four[k], hn::Set(kU32, filler_)));
    }
    return four;
  }

 private:
  std::array<const std::uint32_t*, kLanes> starts_;
  std::array<std::uint32_t, kLanes> lengths_;
  std::uint32_t filler_;
};

HWY_INLINE void putInOrder(Uints& low, Uints& high) {
  const Uints least = hn::Min(low, high);
  high = hn::Max(low, high);
  low = least;
}

void sortLongLists(const ListColumns& lists, std::size_t rowCount, std::uint32_t* rows) {
  for (std::size_t first = 0; first < rowCount; first += 4) {
    const auto four = lists.rowsFrom(first);
    for (std::size_t k = 0; k < HWY_MIN(rowCount - first, 4); ++k)
      hn::Store(four[k], kU32, rows + (first + k) * kLanes);
  }
  forEachComparator(rowCount, [&](std::size_t low, std::size_t high) HWY_ATTR {
    Uints a = hn::Load(kU32, rows + low * kLanes);
    Uints b = hn::Load(kU32, rows + high * kLanes);
    putInOrder(a, b);
    hn::Store(a, kU32, rows + low * kLanes);
    hn::Store(b, kU32, rows + high * kLanes);
  });
}

// The same network, in an order that stays with a few rows for as long as it can. Layer by layer,
// nearly every comparison would have to load its rows and store them again.
template <std::size_t Rows>
constexpr auto kLocalOrder = [] {
  constexpr auto& kGiven = kComparators<Rows>;
  auto order = kGiven;
  // Each row's comparisons must keep their order.
  std::array<std::array<std::size_t, 32>, Rows> ofRow{};
  std::array<std::size_t, Rows> count{};
  for (std::size_t k = 0; k < kGiven.size(); ++k) {
    for (const std::size_t row : kGiven[k]) ofRow[row][count[row]++] = k;
  }
  std::array<std::size_t, Rows> done{};
  std::array<std::size_t, Rows> lastUse{};
  for (std::size_t step = 0; step < order.size(); ++step) {
    std::size_t best = 0;
    for (std::size_t row = 0; row < Rows; ++row) {
      if (done[row] == count[row]) continue;
      const std::size_t k = ofRow[row][done[row]];
      const std::size_t other = kGiven[k][1];
      if (other == row || ofRow[other][done[other]] != k) continue;
      const std::size_t score = 1 + lastUse[row] + lastUse[other];
      if (score > best) {
        best = score;
        order[step] = kGiven[k];
      }
    }
    for (const std::size_t row : order[step]) {
      ++done[row];
      lastUse[row] = step + 1;
    }
  }
  return order;
}();

// Unrolled for each multiple of four rows, so that the network works in registers.
template <std::size_t Rows = 4>
HWY_NOINLINE void sortLists(const ListColumns& lists, std::size_t rowCount, std::uint32_t* rows) {
  if constexpr (Rows > (kLanes >= 8 ? 44 : 16)) {
    sortLongLists(lists, rowCount, rows);
  } else if (rowCount > Rows) {
    sortLists<Rows + 4>(lists, rowCount, rows);
  } else {
    std::array<Uints, Rows> values;
#pragma GCC unroll 16
    for (std::size_t first = 0; first < Rows; first += 4) {
      const auto four = lists.rowsFrom(first);
      for (std::size_t k = 0; k < 4; ++k) values[first + k] = four[k];
    }
#pragma GCC unroll 512
    for (std::size_t k = 0; k < kLocalOrder<Rows>.size(); ++k)
      putInOrder(values[kLocalOrder<Rows>[k][0]], values[kLocalOrder<Rows>[k][1]]);
#pragma GCC unroll 64
    for (std::size_t row = 0; row < Rows; ++row) {
      if (row + 4 < Rows || row < rowCount) hn::Store(values[row], kU32, rows + row * kLanes);
    }
  }
}

void fillGroups(const NeighborLists& lists, const NeighborPacks& layout, Range groups,
                std::uint32_t filler, std::uint32_t* entries) {
  constexpr std::size_t kEntriesPerLine = kCacheLine / sizeof(std::uint32_t);
  for (std::size_t group = groups.begin; group < groups.end; ++group) {
    const Range stretch = layout.entriesOf(group);
    const std::size_t rowCount = (stretch.end - stretch.begin) / kLanes;
    const bool isLong = rowCount > 24;
    // The lists lie in the search's order, which the CPU cannot foresee.
    const std::size_t ahead = group * kLanes + 32;
    for (std::size_t i = ahead; i < HWY_MIN(ahead + kLanes, lists.size()); ++i) {
      hwy::Prefetch(lists[i].data());
      hwy::Prefetch(lists[i].data() + kEntriesPerLine);
      if (isLong) hwy::Prefetch(lists[i].data() + 2 * kEntriesPerLine);
    }
    // Nor does it keep up with long groups, whose rows are all stored at once.
    for (std::size_t k = 0; isLong && k < rowCount * kLanes; k += kEntriesPerLine)
      hwy::Prefetch(entries + stretch.begin + rowCount * kPackSize + k);
    if (rowCount > 0)
      sortLists(ListColumns(lists, group * kLanes, filler), rowCount, entries + stretch.begin);
  }
}

int laneBits() {
  return std::countr_zero(kLanes);
}

}  // namespace sphlab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sphlab {

HWY_EXPORT(fillGroups);
HWY_EXPORT(laneBits);

bool NeighborPacks::isSorted(std::size_t group) const {
  const Range stretch = entriesOf(group);
  for (std::size_t entry = stretch.begin + width(); entry < stretch.end; ++entry) {
    if (entries_[entry - width()] > entries_[entry]) return false;
  }
  return true;
}

void NeighborPacks::assign(const NeighborLists& lists, std::size_t filler) {
  SPHLAB_EXPECT(filler >= lists.size() && filler % kPackSize == 0);
  filler_ = filler;
  widthBits_ = HWY_DYNAMIC_DISPATCH(laneBits)();
  const std::size_t groupCount = filler >> widthBits_;
  const std::size_t perBlock = kPacksPerBlock * kPackSize >> widthBits_;
  resizeForOverwrite(rows_, groupCount);
  resizeForOverwrite(rowsBeforeBlock_, blockCount(groupCount, perBlock) + 1);
  rowsBeforeBlock_[0] = 0;
  parallelFor(groupCount, perBlock, [&](Range groups, int) {
    std::uint32_t row = 0;  // Within the block, until the blocks before it are counted too.
    for (std::size_t group = groups.begin; group < groups.end; ++group) {
      std::size_t longest = 0;
      const std::size_t end = std::min(lists.size(), (group + 1) << widthBits_);
      for (std::size_t i = group << widthBits_; i < end; ++i)
        longest = std::max(longest, lists.lengthOf(i));
      rows_[group] = {row, row + static_cast<std::uint32_t>(longest)};
      row = rows_[group].end;
    }
    rowsBeforeBlock_[groups.begin / perBlock + 1] = row;
  });
  std::partial_sum(rowsBeforeBlock_.begin(), rowsBeforeBlock_.end(), rowsBeforeBlock_.begin());

  const std::size_t entryCount = rowsBeforeBlock_.back() * width();
  // Scattered water has short lists but a large grid, which needs the memory more.
  if (entryCount + 16384 < entries_.capacity() / 4 * 3) entries_ = Array<std::uint32_t>();
  resizeForOverwrite(entries_, entryCount, entryCount / 32 + 4096);
  parallelFor(groupCount, perBlock, [&](Range groups, int) {
    const std::uint32_t before = rowsBeforeBlock_[groups.begin / perBlock];
    for (std::size_t group = groups.begin; group < groups.end; ++group)
      rows_[group] = {before + rows_[group].begin, before + rows_[group].end};
    HWY_DYNAMIC_DISPATCH(fillGroups)
    (lists, *this, groups, static_cast<std::uint32_t>(filler), entries_.data());
    SPHLAB_EXPECT(isSorted(groups.begin));
  });
}

}  // namespace sphlab
#endif
