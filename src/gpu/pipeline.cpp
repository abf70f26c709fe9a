#include "gpu/pipeline.h"

#include <algorithm>

namespace sphlab::gpu {

void Pipeline::upload(const PointCloud& cloud, const HashLayout& layout) {
  pointCount_ = cloud.points.size();
  tableSize_ = layout.tableSize;
  points_.upload(cloud.points.data(), cloud.points.size_bytes(), "the points");
  table.reserve(4 * (tableSize_ + 1), "the table");
  sorted.reserve(16 * pointCount_, "the points");
  cursors_.reserve(8 * pointCount_, "the points");
  for (Buffer* buffer : {&listStarts, &densities, &progress_})
    buffer->reserve(4 * (pointCount_ + 1), "the points");
  entries.reserve(4, "the lists");

  for (const Kernel* kernel : {&count_, &query_}) {
    kernel->set("pointCount", pointCount_);
    kernel->setFloat("inverseWidth", layout.grid.inverseWidth());
    kernel->set("tableSize", layout.tableSize);
    kernel->set("hashRow", layout.hash);
    kernel->set("addsX", layout.addsX() ? 1 : 0);
    const Multipliers& custom = layout.domain.custom;
    kernel->set("multipliers", custom.x, custom.y, custom.z);
    kernel->set("addsProducts", custom.combine == Combine::kAdd ? 1 : 0);
    kernel->set("domain", layout.domain.width, layout.domain.height, layout.domain.flat ? 1 : 0);
  }
  query_.setFloat("radius", cloud.radius);
  GLuint binding = 0;
  for (const Buffer* buffer : {&points_, &table, &cursors_, &sorted}) buffer->bindTo(binding++);
}

void Pipeline::build() {
  table.zero(4 * (tableSize_ + 1));
  count_.run(0, pointCount_);
  prefixSum(table, tableSize_ + 1);
  scatter_.run(0, pointCount_);
}

void Pipeline::measure(const std::atomic<bool>& cancel) {
  query_.set("lists", 0);
  query({0, pointCount_}, cancel);
  prefixSum(listStarts, pointCount_ + 1);
}

void Pipeline::list(Range places, std::uint32_t firstEntry, std::size_t entryCount,
                    const std::atomic<bool>& cancel) {
  entries.reserve(4 * entryCount, "one point's list");
  query_.set("lists", 1);
  query_.set("firstEntry", firstEntry);
  query(places, cancel);
}

std::size_t Pipeline::memoryBytes() const {
  std::size_t bytes = 0;
  for (const Buffer* buffer :
       {&table, &sorted, &listStarts, &densities, &entries, &points_, &cursors_, &progress_})
    bytes += buffer->bytesInUse();
  return bytes;
}

void Pipeline::prefixSum(const Buffer& values, std::size_t count, std::size_t level) {
  const std::size_t items = blockCount(count, 8);
  const std::size_t groups = blockCount(items, Kernel::kGroupSize);
  Buffer& totals = totals_.at(level);
  totals.reserve(4 * groups, "the table");
  const auto run = [&](bool addsBack) {
    values.bindTo(4);
    totals.bindTo(5);
    scan_.set("addsBack", addsBack ? 1 : 0);
    scan_.set("valueCount", count);
    scan_.run(0, items);
  };
  run(false);
  if (groups == 1) return;
  prefixSum(totals, groups, level + 1);
  run(true);
}

void Pipeline::query(Range places, const std::atomic<bool>& cancel) {
  GLuint binding = 4;
  for (const Buffer* buffer : {&listStarts, &densities, &entries, &progress_})
    buffer->bindTo(binding++);
  // Mesa's software renderer silently ends a shader's loops after 65,535 turns. Up to 16 points
  // take their turns together there, and each may run on while the others wait.
  constexpr std::size_t kMostTurns = 2000;
  query_.set("budget",
             std::clamp<std::size_t>(100'000'000 / (places.end - places.begin), 400, kMostTurns));
  for (GLuint round = 0, unfinished = 1; unfinished != 0 && !cancel; ++round) {
    progress_.zero(4);
    query_.set("resumes", round > 0 ? 1 : 0);
    query_.run(places.begin, places.end);
    progress_.download(&unfinished, 4);
  }
}

}  // namespace sphlab::gpu
