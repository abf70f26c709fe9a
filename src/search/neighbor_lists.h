#pragma once

#include <atomic>
#include <cstdint>
#include <span>

#include "core/array.h"

namespace sphlab {

// Every point's neighbors, without the point itself and in no particular order, in one flat array.
class NeighborLists {
  struct Place {
    std::uint32_t first;
    std::uint32_t count;
  };

 public:
  std::size_t size() const { return places_.size(); }

  // Each list is followed by at least kSlack readable entries.
  static constexpr std::size_t kSlack = 48;
  std::span<const std::uint32_t> operator[](std::size_t point) const {
    return {entries_.data() + places_[point].first, places_[point].count};
  }

  // Unordered pairs: half of all entries.
  std::uint64_t pairCount() const {
    std::uint64_t entries = 0;
    for (const Place& place : places_) entries += place.count;
    return entries / 2;
  }

  std::size_t memoryBytes() const { return bytesHeld(places_, entries_); }

  std::size_t capacity() const { return entries_.size() - std::min(entries_.size(), kSlack); }
  void setCapacity(std::size_t entries) { resizeForOverwrite(entries_, entries + kSlack); }

  // Forgets the lists, keeping their memory. Writers must be made anew.
  void reset(std::size_t points) {
    resizeForOverwrite(places_, points);
    claimed_ = 0;
  }

  // Whether a writer ran out of room since the reset, which leaves the lists incomplete.
  bool overflowed() const { return claimed_ > capacity(); }

  // One thread's pen. It claims the flat array a page at a time, so threads rarely meet.
  class Writer {
   public:
    static constexpr std::size_t kPage = 8192;

    Writer() = default;
    explicit Writer(NeighborLists& lists)
        : lists_(&lists), places_(lists.places_.data()), entries_(lists.entries_.data()) {}

    // Where the next list goes, with room for `room` entries; null on overflow.
    std::uint32_t* open(std::size_t room) {
      if (cursor_ + room > pageEnd_) {
        const std::size_t page = std::max(kPage, 4 * room);
        cursor_ = lists_->claimed_.fetch_add(page, std::memory_order_relaxed);
        pageEnd_ = cursor_ + page > lists_->capacity() ? 0 : cursor_ + page;
        if (pageEnd_ == 0) return nullptr;
      }
      return entries_ + cursor_;
    }

    void close(std::uint32_t point, std::size_t count) {
      places_[point] = {static_cast<std::uint32_t>(cursor_), static_cast<std::uint32_t>(count)};
      cursor_ += count;
    }

   private:
    NeighborLists* lists_ = nullptr;
    Place* places_ = nullptr;
    std::uint32_t* entries_ = nullptr;
    std::size_t cursor_ = 0;
    std::size_t pageEnd_ = 0;
  };

 private:
  Array<Place> places_;
  Array<std::uint32_t> entries_;
  std::atomic<std::size_t> claimed_ = 0;
};

}  // namespace sphlab
