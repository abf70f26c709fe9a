#pragma once

#include <algorithm>

#include "sph/simd/neighbor_packs.h"

namespace sphlab {

// What a pass found in each block of packs. Combined in order, these are the same for any team.
class BlockTotals {
 public:
  struct Block {
    float sum;
    float max;
  };

  void resize(std::size_t packCount) { blocks_.resize(blockCount(packCount, kPacksPerBlock)); }
  Block& operator[](Range packs) { return blocks_[packs.begin / kPacksPerBlock]; }

  double sum() const {
    double total = 0;
    for (const Block& block : blocks_) total += block.sum;
    return total;
  }
  float max() const {
    float largest = 0;
    for (const Block& block : blocks_) largest = std::max(largest, block.max);
    return largest;
  }

 private:
  Array<Block> blocks_;
};

}  // namespace sphlab
