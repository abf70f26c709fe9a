// All threading inside a step goes through this header.
#pragma once

#include <cstddef>

#include "core/function_ref.h"

namespace sphlab {

inline constexpr int kMaxThreads = 256;

struct Range {
  std::size_t begin = 0;
  std::size_t end = 0;
};

// OMP_NUM_THREADS, or else one thread for each logical core that this process may use.
int defaultThreadCount();

// The size of the team that withThreads(asked) makes, which OMP_THREAD_LIMIT may lower. Results
// state this number. It is the same inside a team as outside.
int grantedThreads(int asked);

// Runs `body` on the calling thread, with a team of grantedThreads(count) serving its parallelFor
// calls. `count` is at least 1. Idle helpers sleep. Teams do not nest.
void withThreads(int count, FunctionRef<void()> body);

// The real size of the calling thread's team; 1 outside withThreads.
int threadCount();

// Calls `body(range, worker)` for each block of `grain` items in [0, count), where worker is below
// threadCount(). The blocks are the same for any team, so sums kept per block are reproducible.
// An exception from `body` is rethrown here.
void parallelFor(std::size_t count, std::size_t grain, FunctionRef<void(Range, int)> body);

// The grain for a loop that is only worth sharing from `least` items on. Blocks are then still
// small, so that all loops over the same data part it at about the same places.
constexpr std::size_t grainFor(std::size_t count, std::size_t least) {
  return count < least ? least : least / 8;
}

// Calls `body(i)` for each i in [0, count), for items that take a few nanoseconds each.
template <class Body>
void parallelForEach(std::size_t count, const Body& body) {
  parallelFor(count, grainFor(count, 2048), [&](Range range, int) {
    // A copy of its own lets the compiler keep what the body captured in registers.
    const Body local = body;
    for (std::size_t i = range.begin; i < range.end; ++i) local(i);
  });
}

constexpr std::size_t blockCount(std::size_t count, std::size_t grain) {
  return (count + grain - 1) / grain;
}

}  // namespace sphlab
