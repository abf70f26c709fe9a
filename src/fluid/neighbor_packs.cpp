#include "fluid/neighbor_packs.h"

#include <algorithm>
#include <numeric>

#include "fluid/sorting_network.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fluid/neighbor_packs.cpp"
#include <hwy/foreach_target.h>

#include "core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace sphlab::HWY_NAMESPACE {

// Copies the lists of kLanes particles into their columns, four rows at a time.
HWY_INLINE void transposeLists(const NeighborLists& lists, std::size_t firstParticle,
                               std::uint32_t filler, std::size_t rowCount, std::uint32_t* rows) {
  std::array<const std::uint32_t*, kLanes> starts;
  std::array<std::uint32_t, kLanes> lengths;
  for (std::size_t lane = 0; lane < kLanes; ++lane) {
    const auto list = lists[HWY_MIN(firstParticle + lane, lists.size() - 1)];
    starts[lane] = list.data();
    lengths[lane] = firstParticle + lane < lists.size() ? list.size() : 0;
  }
  for (std::size_t first = 0; first < rowCount; first += 4) {
    const auto four = loadTransposed(kU32, [&](std::size_t lane) {
      return starts[lane] + HWY_MIN(first, std::size_t{lengths[lane]});
    });
    const Uints length = hn::LoadU(kU32, lengths.data());
    for (std::size_t k = 0; k < 4; ++k) {
      // Rows past the last land on it first, going backwards, and are then overwritten.
      const std::size_t row = first + 3 - k;
      const Uints index =
          hn::IfThenElse(hn::Set(kU32, row) < length, four[3 - k], hn::Set(kU32, filler));
      static_assert(NeighborPacks::kEntryScale == 1 << 2);
      hn::Store(hn::ShiftLeft<2>(index), kU32, rows + HWY_MIN(row, rowCount - 1) * kPackSize);
    }
  }
}

HWY_INLINE void sortColumns(std::uint32_t* rows, std::size_t rowCount) {
  const auto order = [&](std::size_t low, std::size_t high) HWY_ATTR {
    const Uints a = hn::Load(kU32, rows + low);
    const Uints b = hn::Load(kU32, rows + high);
    hn::Store(hn::Min(a, b), kU32, rows + low);
    hn::Store(hn::Max(a, b), kU32, rows + high);
  };
  if (rowCount <= kMaxTabulatedNetwork) {
    for (const Comparator pair : tabulatedNetwork(rowCount)) order(pair.low, pair.high);
  } else {
    forEachComparator(rowCount, [&](std::size_t low, std::size_t high)
                                    HWY_ATTR { order(low * kPackSize, high * kPackSize); });
  }
}

void fillPacks(const NeighborLists& lists, const NeighborPacks& layout, Range packs,
               std::uint32_t filler, std::uint32_t* entries) {
  for (std::size_t pack = packs.begin; pack < packs.end; ++pack) {
    const Range stretch = layout.entriesOf(pack);
    const std::size_t rowCount = (stretch.end - stretch.begin) / kPackSize;
    for (std::size_t lane = 0; lane < kPackSize; lane += kLanes) {
      std::uint32_t* const rows = entries + stretch.begin + lane;
      transposeLists(lists, pack * kPackSize + lane, filler, rowCount, rows);
      sortColumns(rows, rowCount);
    }
  }
}

}  // namespace sphlab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sphlab {

HWY_EXPORT(fillPacks);

void NeighborPacks::assign(const NeighborLists& lists, std::size_t filler) {
  const std::size_t packCount = blockCount(lists.size(), kPackSize);
  resizeForOverwrite(firstRows_, packCount + 1);
  firstRows_[0] = 0;
  parallelFor(packCount, 8 * kPacksPerBlock, [&](Range packs, int) {
    for (std::size_t pack = packs.begin; pack < packs.end; ++pack) {
      std::size_t longest = 0;
      const std::size_t end = std::min(lists.size(), (pack + 1) * kPackSize);
      for (std::size_t i = pack * kPackSize; i < end; ++i) {
        longest = std::max(longest, lists[i].size());
      }
      firstRows_[pack + 1] = static_cast<std::uint32_t>(longest);
    }
  });
  std::partial_sum(firstRows_.begin(), firstRows_.end(), firstRows_.begin());

  const std::size_t entryCount = std::size_t{firstRows_.back()} * kPackSize;
  resizeForOverwrite(entries_, entryCount, entryCount / 8);
  parallelFor(packCount, kPacksPerBlock, [&](Range packs, int) {
    HWY_DYNAMIC_DISPATCH(fillPacks)
    (lists, *this, packs, static_cast<std::uint32_t>(filler), entries_.data());
  });
}

}  // namespace sphlab
#endif
