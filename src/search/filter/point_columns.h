#pragma once

#include <cstddef>
#include <cstdint>

#include "core/array.h"

namespace sphlab {

// Points as one array of indices and one array an axis, all in one block of memory.
class PointColumns {
 public:
  // Forgets the contents.
  void reserve(std::size_t points, int dimensions) {
    // Columns are read and written in step. Whole pages apart, they would evict each other from the
    // cache, and loads from one would wait for stores to another.
    constexpr std::size_t kPage = 4096;
    stride_ = (points * sizeof(float) + kPage - 1) / kPage * kPage + kPage / 4 + kCacheLine;
    resizeForOverwrite(bytes_, stride_ * static_cast<std::size_t>(dimensions + 1));
  }
  std::size_t capacity() const { return stride_ / sizeof(float); }

  std::uint32_t* indices() { return reinterpret_cast<std::uint32_t*>(bytes_.data()); }
  const std::uint32_t* indices() const {
    return reinterpret_cast<const std::uint32_t*>(bytes_.data());
  }
  // Each follows capacity() floats after the one before.
  float* axis(std::size_t axis) { return reinterpret_cast<float*>(&bytes_[(axis + 1) * stride_]); }
  const float* axis(std::size_t axis) const {
    return reinterpret_cast<const float*>(&bytes_[(axis + 1) * stride_]);
  }

  std::size_t memoryBytes() const { return bytesHeld(bytes_); }

 private:
  Array<std::byte> bytes_;
  std::size_t stride_ = 0;
};

}  // namespace sphlab
