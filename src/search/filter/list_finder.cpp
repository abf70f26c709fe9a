#include "search/filter/list_finder.h"

#include <algorithm>

namespace sphlab {
namespace {

constexpr std::uint32_t kPlacesPerBlock = 256;

}  // namespace

void ListFinder::find(const ListQuery& query, NeighborLists& lists, const std::atomic<bool>& cancel,
                      const std::optional<Shortlists>& shortlists) {
  scratch_.resize(static_cast<std::size_t>(threadCount()));
  orderBlocks(query.centers);
  fill(query, lists, cancel, shortlists);
  for (int attempt = 0; lists.overflowed() && !cancel; ++attempt) {
    grow(query, lists, attempt > 0, cancel);
    fill(query, lists, cancel, shortlists);
  }
}

// A table scatters rows that are near in space. Going through them in the caller's order instead,
// which is usually spatial, finds the candidates in the cache and writes the lists in order.
void ListFinder::orderBlocks(const ArrangedPoints& centers) {
  resizeForOverwrite(blockKeys_, blockCount(centers.size(), kPlacesPerBlock));
  for (std::size_t block = 0; block < blockKeys_.size(); ++block) {
    const std::size_t middle =
        std::min<std::size_t>(block * kPlacesPerBlock + kPlacesPerBlock / 2, centers.size() - 1);
    blockKeys_[block] = centers.indices()[middle] / kPlacesPerBlock;
  }
  blockSorter_.sort(blockKeys_, static_cast<std::uint32_t>(blockKeys_.size()));
}

void ListFinder::fill(const ListQuery& query, NeighborLists& lists, const std::atomic<bool>& cancel,
                      const std::optional<Shortlists>& shortlists) {
  const std::size_t count = query.centers.size();
  lists.reset(count, scratch_.size());
  for (std::size_t k = 0; k < scratch_.size(); ++k) scratch_[k].writer = {lists, k};
  const auto startOf = [&](std::size_t block) {
    return block == 0 ? 0 : query.centers.groupEnd(std::min(block * kPlacesPerBlock, count) - 1);
  };
  const std::span<const std::uint32_t> blocks = blockSorter_.order();
  parallelFor(blocks.size(), 1, [&](Range turn, int worker) {
    const Range block{startOf(blocks[turn.begin]), startOf(blocks[turn.begin] + 1)};
    FilterScratch& scratch = scratch_[static_cast<std::size_t>(worker)];
    if (block.begin == block.end || lists.overflowed() || cancel) return;
    if (shortlists) {
      listNeighbors(query.centers, *shortlists, block, query.radius, scratch);
    } else {
      listNeighbors(query, block, scratch, cancel);
    }
  });
}

double ListFinder::sample(const ListQuery& query, std::size_t most,
                          const std::atomic<bool>& cancel) {
  constexpr std::size_t kPrimeStride = 2654435761;
  constexpr std::size_t kMostFound = 1 << 28;
  const std::size_t count = query.centers.size();
  std::size_t found = 0;
  std::size_t samples = 0;
  for (; samples < std::min(count, most) && found < kMostFound && !cancel; ++samples) {
    const Point center = query.centers.at((samples + 1) * kPrimeStride % count);
    found += pointsWithin(query.method, center, query.radius, scratch()).size();
  }
  return static_cast<double>(found) / static_cast<double>(std::max<std::size_t>(samples, 1));
}

void ListFinder::grow(const ListQuery& query, NeighborLists& lists, bool isRetry,
                      const std::atomic<bool>& cancel) {
  const auto limit = static_cast<double>(NeighborLists::mostEntries());
  const auto capacity = static_cast<double>(lists.capacity());

  // A sample tells how much room the lists need, or that they cannot fit, before memory is filled.
  // A small sample can hit or miss a clump, so it only decides the size of a modest first try.
  const auto centers = static_cast<double>(query.centers.size());
  constexpr std::size_t kFew = 128;
  constexpr std::size_t kMany = 4096;
  constexpr double kLargeEntries = 1e6;
  double expected = centers * sample(query, isRetry ? kMany : kFew, cancel);
  const bool isLarge = expected > std::min(kLargeEntries, limit / 8);
  if (!isRetry && isLarge) expected = centers * sample(query, kMany, cancel);
  if (cancel) return;
  if (expected > limit || capacity >= limit)
    NeighborLists::failToFit(std::max(expected, limit), query.centers.size());
  const auto openPages = static_cast<double>(2 * scratch_.size() * NeighborLists::Writer::kPage);
  const double wanted =
      std::max((isLarge ? 1.07 : 1.2) * expected, (isRetry ? 2 : 1.05) * capacity) + openPages;
  lists.setCapacity(static_cast<std::size_t>(std::min(wanted, limit)));
}

std::size_t ListFinder::memoryBytes() const {
  std::size_t bytes = 0;
  for (const FilterScratch& scratch : scratch_) bytes += scratch.memoryBytes();
  return bytes;
}

}  // namespace sphlab
