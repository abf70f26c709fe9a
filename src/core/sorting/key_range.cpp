#include "core/sorting/key_range.h"

#include <algorithm>

#include "core/parallel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/sorting/key_range.cpp"
#include <hwy/foreach_target.h>

#include "core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace sphlab::HWY_NAMESPACE {

// While a block is sorted by range, each item is one word, a card: its place in the block in the
// low kPlaceBits bits, and its range above them.
constexpr int kPlaceBits = 16;
using Deck = std::array<std::uint32_t, KeyRanges::kBlock + kMaxLanes>;

// Moves the cards with `bit` behind the others, keeping their order. Returns where they start.
HWY_NOINLINE std::size_t splitBy(std::uint32_t bit, Deck& cards, Range pile) {
  std::array<Deck, 2> halves;
  std::array<std::size_t, 2> sizes{};
  for (std::size_t k = pile.begin; k < pile.end; k += kLanes) {
    const Uints some = hn::LoadU(kU32, &cards[k]);
    const unsigned high = maskBits(kU32, hn::TestBit(some, hn::Set(kU32, bit)));
    for (const std::size_t half : {0, 1}) {
      const unsigned lanes = (half == 0 ? ~high : high) & firstLanes(pile.end - k);
      storeKept(kU32, some, lanes, &halves[half][sizes[half]]);
      sizes[half] += hwy::PopCount(lanes);
    }
  }
  std::copy_n(halves[0].begin(), sizes[0], &cards[pile.begin]);
  std::copy_n(halves[1].begin(), sizes[1], &cards[pile.begin + sizes[0]]);
  return pile.begin + sizes[0];
}

// An item's range is its key >> shift. `piles` has an entry for each range, and one more.
void dealBlock(std::span<const std::uint32_t> keys, int shift, std::span<std::uint16_t> piles,
               std::uint16_t* dealt) {
  const auto count = static_cast<std::uint32_t>(keys.size());
  Deck cards;
  for (std::uint32_t k = 0; k < count; ++k) cards[k] = keys[k] >> shift << kPlaceBits | k;
  std::fill_n(&cards[count], kMaxLanes, 0);

  const auto ranges = static_cast<std::uint32_t>(piles.size() - 1);
  piles.front() = 0;
  piles.back() = static_cast<std::uint16_t>(count);
  for (std::uint32_t half = ranges / 2; half > 0; half /= 2) {
    for (std::uint32_t first = 0; first < ranges; first += 2 * half) {
      piles[first + half] = static_cast<std::uint16_t>(
          splitBy(half << kPlaceBits, cards, {piles[first], piles[first + 2 * half]}));
    }
  }
  for (std::uint32_t k = 0; k < count; ++k) dealt[k] = static_cast<std::uint16_t>(cards[k]);
}

}  // namespace sphlab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sphlab {

HWY_EXPORT(dealBlock);

void KeyRanges::forEach(std::span<const std::uint32_t> keys, std::uint32_t keyCount,
                        FunctionRef<void(const Part&)> work) {
  // More ranges than threads, so that a thread with a light one can take another.
  const std::size_t wanted = std::min(static_cast<std::size_t>(2 * threadCount() - 1),
                                      blockCount(keys.size() + keyCount, kBlock));
  rangeCount_ = std::bit_ceil(wanted);
  const std::uint64_t width = std::bit_ceil(blockCount(keyCount, rangeCount_));
  blockCount_ = blockCount(keys.size(), kBlock);
  resizeForOverwrite(dealt_, keys.size());
  resizeForOverwrite(pileStarts_, blockCount_ * (rangeCount_ + 1));

  parallelFor(keys.size(), kBlock, [&](Range items, int) {
    const std::span piles(&pileStarts_[items.begin / kBlock * (rangeCount_ + 1)], rangeCount_ + 1);
    HWY_DYNAMIC_DISPATCH(dealBlock)
    (keys.subspan(items.begin, items.end - items.begin), std::countr_zero(width), piles,
     &dealt_[items.begin]);
  });
  parallelFor(blockCount(keyCount, width), 1, [&](Range range, int) {
    std::uint32_t before = 0;
    for (std::size_t block = 0; block < blockCount_; ++block) before += pilesOf(block)[range.begin];
    work({static_cast<std::uint32_t>(range.begin * width),
          static_cast<std::uint32_t>(std::min<std::uint64_t>(range.end * width, keyCount)), before,
          *this, range.begin});
  });
}

}  // namespace sphlab
#endif
