#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/array.h"
#include "sph/grid/lattice.h"

namespace sphlab {

// What one thread's particles have given the nodes. Whole numbers add up alike in any order. Only
// the chunks that they reach take memory.
class Tally {
 public:
  static constexpr float kUnit = 1 << 16;  // One particle.
  static constexpr std::uint32_t kChunk = Lattice::kChunk;

  // The count, the excess, the squared speed over the wave speed's, and the inverse mass.
  using Sums = std::array<std::int32_t, 4>;

  // Starts from zeros, with room for about so many chunks.
  void clear(const Lattice& lattice, std::size_t chunks) {
    rowOfChunk_.assign(lattice.size / kChunk, 0);
    hasCell.resize(rowOfChunk_.size());
    resizeForOverwrite(rows_, chunks + 1, chunks / 16 + 4);
    rowCount_ = 1;
  }

  // Those of a node and, right behind them, of the next. Until the next call.
  Sums* at(std::uint32_t node) {
    std::uint32_t& row = rowOfChunk_[node / kChunk];
    if (row == 0) [[unlikely]]
      row = addRow();
    return &rows_[row][node % kChunk];
  }

  bool has(std::uint32_t node) const {
    return !rowOfChunk_.empty() && rowOfChunk_[node / kChunk] != 0;
  }

  // Adds the sums of the chunk that starts at `first`.
  void addTo(std::array<std::int32_t, 4 * kChunk>& sums, std::uint32_t first) const {
    if (const std::uint32_t row = rowOfChunk_[first / kChunk]; row != 0) {
      for (std::size_t node = 0; node < kChunk; ++node) {
        for (std::size_t k = 0; k < 4; ++k) sums[4 * node + k] += rows_[row][node][k];
      }
    }
    if (const std::uint32_t row = rowOfChunk_[first / kChunk - 1]; row != 0) {
      for (std::size_t k = 0; k < 4; ++k) sums[k] += rows_[row].back()[k];
    }
  }

  std::size_t memoryBytes() const { return bytesHeld(rowOfChunk_, rows_, hasCell); }

  std::vector<std::uint8_t> hasCell;  // For each chunk: a particle is in one of its cells.

 private:
  [[gnu::noinline]] std::uint32_t addRow() {
    if (rowCount_ == rows_.capacity()) rows_.reserve(rowCount_ + rowCount_ / 8 + 4);
    if (rowCount_ == rows_.size()) rows_.emplace_back();
    rows_[rowCount_] = {};
    return rowCount_++;
  }

  std::vector<std::uint32_t> rowOfChunk_;  // 0 for none.
  Array<std::array<Sums, kChunk + 1>> rows_;
  std::uint32_t rowCount_ = 1;
};

}  // namespace sphlab
