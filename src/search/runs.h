#pragma once

#include <cstdint>

#include "core/array.h"
#include "core/lanes.h"

namespace sphlab {

// The candidates that a method proposes: stretches [begin, end) of its ArrangedPoints.
class Runs {
 public:
  Runs() { reserve(kUsualCount); }

  void clear() { size_ = placeCount_ = 0; }

  // Empty runs are dropped.
  void add(std::uint32_t begin, std::uint32_t end) {
    if (size_ == capacity_) reserve(2 * capacity_);
    begins_[size_] = begin;
    ends_[size_] = end;
    size_ += begin < end ? 1 : 0;
    placeCount_ += end - begin;
  }

  // Joins runs that share places, so that no candidate is proposed twice.
  void mergeOverlaps();

  std::size_t size() const { return size_; }
  std::size_t placeCount() const { return placeCount_; }
  std::uint32_t begin(std::size_t run) const { return begins_[run]; }
  std::uint32_t end(std::size_t run) const { return ends_[run]; }

  std::size_t memoryBytes() const { return bytesHeld(begins_, ends_, sorted_); }

 private:
  static constexpr std::size_t kUsualCount = 128;

  void reserve(std::size_t capacity) {
    capacity_ = capacity;
    begins_.resize(capacity + kMaxLanes);
    ends_.resize(capacity + kMaxLanes);
    sorted_.resize(capacity);
  }

  Array<std::uint32_t> begins_;
  Array<std::uint32_t> ends_;
  Array<std::uint64_t> sorted_;
  std::size_t size_ = 0;
  std::size_t placeCount_ = 0;
  std::size_t capacity_ = 0;
};

}  // namespace sphlab
