#include "search/methods/chained_hash.h"

#include "core/parallel.h"
#include "core/system/machine.h"
#include "core/text.h"

namespace sphlab {

void ChainedHash::build(const PointCloud& cloud, const HashLayout& layout) {
  layout_ = layout;
  if (buckets_.size() != layout.tableSize) {
    requireMemory(static_cast<double>(layout.tableSize * sizeof(std::vector<std::uint32_t>)),
                  "a chained table of " + withThousands(layout.tableSize) + " slots");
    buckets_ = decltype(buckets_)(layout.tableSize);
  }
  layout.findSlots(cloud.points, slotOfPoint_);
  resizeForOverwrite(records_, cloud.points.size());
  parallelForEach(records_.size(),
                  [&](std::size_t i) { records_[i] = recordOf(cloud.points[i], i); });

  resizeForOverwrite(order_, cloud.points.size());
  ranges_.forEach(slotOfPoint_, layout.tableSize, [&](const KeyRanges::Part& range) {
    for (std::uint32_t slot = range.low; slot < range.high; ++slot) buckets_[slot].clear();
    range.forEachItem([&](std::uint32_t i) { buckets_[slotOfPoint_[i]].push_back(i); });

    // Queries go bucket by bucket, starting from each bucket's first point.
    std::uint32_t* next = order_.data() + range.itemsBefore;
    range.forEachItem([&](std::uint32_t i) {
      const std::vector<std::uint32_t>& bucket = buckets_[slotOfPoint_[i]];
      if (bucket.front() == i) next = std::copy(bucket.begin(), bucket.end(), next);
    });
  });
  points_.assign(cloud, order_, layout.grid);
}

void ChainedHash::propose(const Box& reach, Candidates& candidates) const {
  const CellRange cells = layout_.grid.cellsOf(reach);
  if (cells.outnumbers(points_.size())) return candidates.add(0, points_.size());

  // The stretches stand for slots at first, so that each slot is visited once.
  layout_.forEachSlotStretch(
      cells, [&](std::uint32_t first, std::uint32_t end) { candidates.add(first, end); });
  candidates.mergeOverlaps();
  for (const Candidates::Stretch& slots : candidates.stretches()) {
    for (std::uint32_t slot = slots.begin; slot < slots.end; ++slot) {
      candidates.addLoose(records_.data(), buckets_[slot]);
    }
  }
  candidates.clearStretches();
}

std::size_t ChainedHash::ownBytes() const {
  std::size_t bytes = bytesHeld(buckets_, records_, slotOfPoint_, order_) + ranges_.memoryBytes();
  for (const std::vector<std::uint32_t>& bucket : buckets_) bytes += bytesHeld(bucket);
  return bytes;
}

}  // namespace sphlab
