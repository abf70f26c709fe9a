#include "search/neighbor_search.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <string>

#include "core/error.h"
#include "core/stopwatch.h"
#include "core/system/system.h"

namespace sphlab {
namespace {

constexpr std::uint32_t kPlacesPerBlock = 256;

}  // namespace

bool NeighborSearch::update(const PointCloud& cloud, const SearchSettings& settings,
                            const std::atomic<bool>& cancel) {
  Stopwatch watch;
  if (!method_ || settings.method != settings_.method) {
    method_ = searchMethods()[settings.method].create();
  }
  settings_ = settings;
  radius_ = cloud.radius;
  scratch_.resize(static_cast<std::size_t>(threadCount()));
  layout_ = HashLayout(cloud, settings);
  try {
    method_->build(cloud, layout_);
  } catch (...) {
    method_.reset();  // Half built, it must be neither queried nor updated.
    throw;
  }
  buildMs_ = watch.lapMs();

  const std::optional<Shortlists> shortlists = method_->findShortlists(cancel);
  orderBlocks();
  // Lists are never cut short: when they outgrow their array, it grows and the query starts over.
  fillLists(shortlists, cancel);
  for (int attempt = 0; lists_.overflowed() && !cancel; ++attempt) {
    growLists(cloud, attempt > 0, cancel);
    fillLists(shortlists, cancel);
  }
  queryMs_ = watch.lapMs();
  return !cancel;
}

void NeighborSearch::fillLists(const std::optional<Shortlists>& shortlists,
                               const std::atomic<bool>& cancel) {
  const std::size_t points = method_->points().size();
  lists_.reset(points, scratch_.size());
  for (std::size_t k = 0; k < scratch_.size(); ++k) scratch_[k].writer = {lists_, k};
  const ArrangedPoints& arranged = method_->points();
  const auto startOf = [&](std::size_t block) {
    return block == 0 ? 0 : arranged.groupEnd(std::min(block * kPlacesPerBlock, points) - 1);
  };
  parallelFor(blocks_.size(), 1, [&](Range turns, int worker) {
    for (std::size_t turn = turns.begin; turn < turns.end && !lists_.overflowed(); ++turn) {
      const Range block{startOf(blocks_[turn]), startOf(blocks_[turn] + 1)};
      FilterScratch& scratch = scratch_[static_cast<std::size_t>(worker)];
      if (block.begin == block.end || cancel) continue;
      if (shortlists) {
        listNeighbors(arranged, *shortlists, block, radius_, scratch);
      } else {
        listNeighbors(*method_, block, radius_, scratch, cancel);
      }
    }
  });
}

// A table scatters rows that are near in space. Going through them in the caller's order instead,
// which is usually spatial, finds the candidates in the cache and writes the lists in order.
void NeighborSearch::orderBlocks() {
  const ArrangedPoints& points = method_->points();
  resizeForOverwrite(blockKeys_, blockCount(points.size(), kPlacesPerBlock));
  for (std::size_t block = 0; block < blockKeys_.size(); ++block) {
    const std::size_t middle =
        std::min<std::size_t>(block * kPlacesPerBlock + kPlacesPerBlock / 2, points.size() - 1);
    blockKeys_[block] = points.indices()[middle] / kPlacesPerBlock;
  }
  blockSorter_.sort(blockKeys_, static_cast<std::uint32_t>(blockKeys_.size()));
  blocks_ = blockSorter_.order();
}

// The mean number of neighbors of up to `most` points; of fewer when their lists are huge.
double NeighborSearch::sampleNeighbors(const PointCloud& cloud, std::size_t most,
                                       const std::atomic<bool>& cancel) {
  constexpr std::size_t kPrimeStride = 2654435761;
  constexpr std::size_t kMostFound = 1 << 28;
  const std::size_t points = cloud.points.size();
  std::size_t found = 0;
  std::size_t samples = 0;
  do {
    found += query(cloud.points[samples * kPrimeStride % points], radius_).size();
  } while (++samples < std::min(points, most) && found < kMostFound && !cancel);
  return static_cast<double>(found) / static_cast<double>(samples);
}

void NeighborSearch::growLists(const PointCloud& cloud, bool isRetry,
                               const std::atomic<bool>& cancel) {
  static const std::size_t memory = physicalMemoryBytes();
  const auto limit = static_cast<double>(std::min<std::size_t>(
      std::numeric_limits<std::uint32_t>::max(), memory / 2 / sizeof(std::uint32_t)));
  const auto capacity = static_cast<double>(lists_.capacity());

  // A sample tells how much room the lists need, or that they cannot fit, before memory is filled.
  // A small sample can hit or miss a clump, so it only decides the size of a modest first try.
  const auto points = static_cast<double>(cloud.points.size());
  constexpr std::size_t kFew = 128;
  constexpr std::size_t kMany = 4096;
  double perPoint = sampleNeighbors(cloud, isRetry ? kMany : kFew, cancel);
  if (!isRetry && perPoint * points > limit / 8) perPoint = sampleNeighbors(cloud, kMany, cancel);
  const double expected = perPoint * points;
  if (cancel) return;
  if (expected > limit || capacity >= limit) {
    const auto megabytes = [](double entries) {
      return std::to_string(std::llround(entries * sizeof(std::uint32_t) / 1e6)) + " MB";
    };
    throw InputError("the neighbor lists would not fit in memory: with about " +
                     std::to_string(std::llround(perPoint)) + " neighbors a point they need " +
                     megabytes(std::max(expected, limit)) + " or more, and the limit is " +
                     megabytes(limit) + "; use a smaller radius");
  }
  const auto openPages = static_cast<double>(2 * scratch_.size() * NeighborLists::Writer::kPage);
  const double wanted = std::max(1.2 * expected, (isRetry ? 2 : 1.1) * capacity) + openPages;
  lists_.setCapacity(static_cast<std::size_t>(std::min(wanted, limit)));
}

std::span<const std::uint32_t> NeighborSearch::query(const Point& center, float radius) {
  if (!method_ || !(radius > 0)) return {};
  return pointsWithin(*method_, center, radius, scratch_.front());
}

std::size_t NeighborSearch::memoryBytes() const {
  std::size_t bytes = lists_.memoryBytes() + (method_ ? method_->memoryBytes() : 0);
  for (const FilterScratch& scratch : scratch_) bytes += scratch.memoryBytes();
  return bytes;
}

}  // namespace sphlab
