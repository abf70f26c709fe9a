#pragma once

#include <array>
#include <atomic>

#include "gpu/device.h"
#include "search/hashing/hash_layout.h"

namespace sphlab::gpu {

// The flat hash's stages as compute shaders, on a context of its own. Call them in order.
class Pipeline {
 public:
  void upload(const PointCloud& cloud, const HashLayout& layout);
  // Count, prefix sum, scatter.
  void build();
  // Sums each point's density, and finds where its list will start. Stops early on `cancel`.
  void measure(const std::atomic<bool>& cancel);
  // Writes the lists of some sorted places, from the start of `entries`.
  void list(Range places, std::uint32_t firstEntry, std::size_t entryCount,
            const std::atomic<bool>& cancel);

  // What the present search uses. The buffers may be larger, from an earlier one.
  std::size_t memoryBytes() const;

  Context context;
  Buffer table;
  Buffer sorted;
  // By sorted place.
  Buffer listStarts;
  Buffer densities;
  Buffer entries;

 private:
  void prefixSum(const Buffer& values, std::size_t count, std::size_t level = 0);
  void query(Range places, const std::atomic<bool>& cancel);

  Kernel count_{"count.comp"};
  Kernel scan_{"scan.comp"};
  Kernel scatter_{"scatter.comp"};
  Kernel query_{"query.comp"};
  Buffer points_;
  Buffer cursors_;
  Buffer progress_;
  std::array<Buffer, 3> totals_;  // Each level is 2048 times smaller.
  std::size_t pointCount_ = 0;
  std::size_t tableSize_ = 0;
};

}  // namespace sphlab::gpu
