#pragma once

#include <bit>
#include <cstdint>
#include <span>

#include "core/array.h"
#include "core/lanes.h"
#include "core/point.h"

namespace sphlab {

// A record is a point whose unused fourth value holds the bits of its index.
inline Point recordOf(const Point& point, std::size_t index) {
  return {point[0], point[1], point[2], std::bit_cast<float>(static_cast<std::uint32_t>(index))};
}
inline std::uint32_t indexOf(const Point& record) {
  return std::bit_cast<std::uint32_t>(record[3]);
}

// The candidates that a method proposes: stretches [begin, end) of its ArrangedPoints or, from a
// method that keeps buckets, loose records.
class Candidates {
 public:
  Candidates() { reserve(kUsualCount); }

  void clear() {
    clearStretches();
    loose_.clear();
  }
  void clearStretches() { size_ = placeCount_ = 0; }

  // Empty stretches are dropped.
  [[gnu::always_inline]] void add(std::uint32_t begin, std::uint32_t end) {
    if (size_ == capacity_) reserve(2 * capacity_);
    begins_[size_] = begin;
    ends_[size_] = end;
    size_ += begin < end ? 1 : 0;
    placeCount_ += end - begin;
  }

  // The same, but lengthens the last stretch if this one follows on from it.
  void extend(std::uint32_t begin, std::uint32_t end) {
    if (size_ == 0 || ends_[size_ - 1] != begin) return add(begin, end);
    ends_[size_ - 1] = end;
    placeCount_ += end - begin;
  }

  // Adds records[k] for each k of `bucket`.
  void addLoose(const Point* records, std::span<const std::uint32_t> bucket) {
    const std::size_t first = loose_.size();
    loose_.resize(first + bucket.size());
    for (std::size_t k = 0; k < bucket.size(); ++k) loose_[first + k] = records + bucket[k];
  }

  // Joins stretches that share places, so that no candidate is proposed twice.
  void mergeOverlaps();

  std::size_t size() const { return size_; }
  std::uint32_t begin(std::size_t stretch) const { return begins_[stretch]; }
  std::uint32_t end(std::size_t stretch) const { return ends_[stretch]; }
  // Whether the mean stretch fills more than a vector, as a whole row of cells usually does.
  bool areLong() const { return placeCount_ > kMaxLanes * size_; }

  std::span<const Point* const> loose() const { return loose_; }
  std::size_t candidateCount() const { return placeCount_ + loose_.size(); }

  std::size_t memoryBytes() const { return bytesHeld(begins_, ends_, sorted_, loose_); }

 private:
  static constexpr std::size_t kUsualCount = 128;

  [[gnu::noinline]] void reserve(std::size_t capacity) {
    capacity_ = capacity;
    begins_.resize(capacity + kMaxLanes);
    ends_.resize(capacity + kMaxLanes);
    sorted_.resize(capacity);
  }

  Array<std::uint32_t> begins_;
  Array<std::uint32_t> ends_;
  Array<std::uint64_t> sorted_;
  Array<const Point*> loose_;
  std::size_t size_ = 0;
  std::size_t placeCount_ = 0;
  std::size_t capacity_ = 0;
};

}  // namespace sphlab
