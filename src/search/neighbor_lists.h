#pragma once

#include <atomic>
#include <cstdint>
#include <span>
#include <vector>

#include "core/array.h"
#include "core/contract.h"
#include "core/parallel.h"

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
    SPHLAB_EXPECT(point < size() && !isLent_);
    return {entries_.data() + places_[point].first, places_[point].count};
  }

  std::size_t lengthOf(std::size_t point) const { return places_[point].count; }

  // For a caller that has read the lists for the last time: their memory, to use and to enlarge
  // until they are next written. Only their lengths stay known.
  Array<std::uint32_t>& lendMemory() {
    isLent_ = true;
    return entries_;
  }

  std::uint64_t entryCount() const {
    std::uint64_t entries = 0;
    for (const Place& place : places_) entries += place.count;
    return entries;
  }
  // Within one set, a pair is in two lists.
  std::uint64_t pairCount() const { return entryCount() / 2; }

  std::size_t memoryBytes() const { return bytesHeld(places_, entries_); }

  std::size_t capacity() const { return entries_.size() - std::min(entries_.size(), kSlack); }
  void setCapacity(std::size_t entries) { resizeForOverwrite(entries_, entries + kSlack); }

  // What half the memory holds, and 32 bits can count.
  static std::size_t mostEntries();
  [[noreturn]] static void failToFit(double entries, std::size_t points);

  // Makes lists of known lengths, to be filled through entriesOf.
  void layOut(std::span<const std::uint32_t> lengths);
  std::uint32_t* entriesOf(std::size_t point) { return entries_.data() + places_[point].first; }

  // Forgets the lists, keeping their memory. Writers must be made anew.
  void reset(std::size_t points, std::size_t writers) {
    resizeForOverwrite(places_, points);
    if (entries_.empty()) setCapacity(0);  // Writers must not prefetch from null.
    if (shares_.size() != writers) shares_ = std::vector<Share>(writers);
    for (std::size_t k = 0; k < writers; ++k) {
      shares_[k].next = capacity() * k / writers;
      shares_[k].end = capacity() * (k + 1) / writers;
    }
    overflowed_ = false;
    isLent_ = false;
  }

  // Whether a writer ran out of room since the reset, which leaves the lists incomplete.
  bool overflowed() const { return overflowed_; }

  // Writes one thread's lists. It claims a page at a time, first from its own share of the array,
  // which is still in its cache from the last search, and then from the others.
  class Writer {
   public:
    static constexpr std::size_t kPage = 4096;

    Writer() = default;
    Writer(NeighborLists& lists, std::size_t share)
        : lists_(&lists),
          places_(lists.places_.data()),
          entries_(lists.entries_.data()),
          share_(share) {}

    // Lists go to memory, which is too slow to wait for. This fetches room for the k-th list from
    // here, a little ahead, as if all were as long as the last.
    [[gnu::always_inline]] void prefetch(std::size_t k) const {
      constexpr std::size_t kLine = kCacheLine / sizeof(std::uint32_t);
      const std::uint32_t* const ahead = entries_ + cursor_ + 32 * kLine + k * lastLength_;
      __builtin_prefetch(ahead);
      __builtin_prefetch(ahead + kLine);
      if (lastLength_ <= 3 * kLine) return;
      for (std::size_t more = 2 * kLine; more < std::min(lastLength_, 64 * kLine); more += kLine)
        __builtin_prefetch(ahead + more);
    }

    // Where the next list goes, with `room` entries to write to. Null on overflow.
    [[gnu::always_inline]] std::uint32_t* open(std::size_t room) {
      if (cursor_ + room > pageEnd_) [[unlikely]] {
        const Range page = lists_->claim(share_, room);
        if (page.end == 0) return nullptr;
        // A page that follows on from the last one extends it, so no room or prefetch is wasted.
        if (page.begin != pageEnd_) cursor_ = page.begin;
        pageEnd_ = page.end;
      }
      return entries_ + cursor_;
    }
    // Makes the entries from there up to `end` the list of `point`.
    [[gnu::always_inline]] void close(std::uint32_t point, const std::uint32_t* end) {
      const auto next = static_cast<std::size_t>(end - entries_);
      places_[point] = {static_cast<std::uint32_t>(cursor_),
                        static_cast<std::uint32_t>(next - cursor_)};
      lastLength_ = next - cursor_;
      cursor_ = next;
    }

   private:
    NeighborLists* lists_ = nullptr;
    Place* places_ = nullptr;
    std::uint32_t* entries_ = nullptr;
    std::size_t share_ = 0;
    std::size_t cursor_ = 0;
    std::size_t pageEnd_ = 0;
    std::size_t lastLength_ = 0;
  };

 private:
  struct alignas(kCacheLine) Share {
    std::atomic<std::size_t> next = 0;
    std::size_t end = 0;
  };

  // At least `room` entries; none on overflow.
  [[gnu::noinline]] Range claim(std::size_t firstShare, std::size_t room) {
    const std::size_t page = std::max(Writer::kPage, 4 * room);
    for (std::size_t k = 0; k < shares_.size(); ++k) {
      Share& share = shares_[(firstShare + k) % shares_.size()];
      if (share.next.load(std::memory_order_relaxed) + room > share.end) continue;
      const std::size_t begin = share.next.fetch_add(page, std::memory_order_relaxed);
      if (begin + room <= share.end) return {begin, std::min(begin + page, share.end)};
    }
    overflowed_ = true;
    return {};
  }

  Array<Place> places_;
  Array<std::uint32_t> entries_;
  std::vector<Share> shares_;
  std::atomic<bool> overflowed_ = false;
  bool isLent_ = false;
};

}  // namespace sphlab
