// Threads fill a table by taking a range of its keys each. That needs no atomics, and no histogram
// for each thread, which would not fit for a large table.
#pragma once

#include <cstdint>
#include <span>

#include "core/array.h"
#include "core/function_ref.h"

namespace sphlab {

// One thread's share of the keys.
struct KeyRange {
  std::uint32_t low;  // The keys from low up to, but not including, high.
  std::uint32_t high;
  std::uint32_t itemsBefore;               // With a lower key.
  std::span<const std::uint32_t> members;  // The positions of the items in range, ascending.
};

// Cuts the keys below `keyCount` into a range for each thread, and calls `work` on each in
// parallel.
void forEachKeyRange(std::span<const std::uint32_t> keys, std::uint32_t keyCount,
                     Array<std::uint32_t>& scratch, FunctionRef<void(const KeyRange&)> work);

}  // namespace sphlab
