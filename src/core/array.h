#pragma once

#include <cstddef>
#include <new>
#include <vector>

namespace sphlab {

inline constexpr std::size_t kCacheLine = 64;

void* allocateAligned(std::size_t bytes);
void freeAligned(void* memory, std::size_t bytes);

// Aligns to a cache line and leaves new elements uninitialized, so that spare room in a large
// array costs neither time nor resident memory until it is written.
template <class T>
struct UninitializedAllocator {
  using value_type = T;
  // NOLINTNEXTLINE(bugprone-sizeof-expression): T may well be a pointer.
  static constexpr std::size_t kBytes = sizeof(T);

  UninitializedAllocator() = default;
  template <class U>
  explicit UninitializedAllocator(const UninitializedAllocator<U>& /*other*/) {}

  T* allocate(std::size_t count) { return static_cast<T*>(allocateAligned(count * kBytes)); }
  void deallocate(T* memory, std::size_t count) { freeAligned(memory, count * kBytes); }
  template <class U>
  void construct(U* place) {
    ::new (static_cast<void*>(place)) U;
  }
  bool operator==(const UninitializedAllocator&) const = default;
};

template <class T>
using Array = std::vector<T, UninitializedAllocator<T>>;

// Resizes an array whose contents are about to be overwritten. The old block is freed before a
// larger one is taken, so that the two are never held at once.
template <class T>
void resizeForOverwrite(Array<T>& array, std::size_t size, std::size_t headroom = 0) {
  if (size > array.capacity() || size < array.capacity() / 8) {
    // What has grown once, as when water is poured, will grow again.
    if (headroom == 0 && size > array.size() && size < array.size() + array.size() / 8)
      headroom = size / 8;
    array = Array<T>();
    array.reserve(size + headroom);
  }
  array.resize(size);
}

template <class... Arrays>
std::size_t bytesHeld(const Arrays&... arrays) {
  return ((arrays.capacity() * UninitializedAllocator<typename Arrays::value_type>::kBytes) + ...);
}

}  // namespace sphlab
