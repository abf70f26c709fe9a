// A linear bounding volume hierarchy, after Lauterbach et al., "Fast BVH Construction on GPUs"
// (2009): sort by Morton code, and split wherever the codes' highest differing bit flips.
#pragma once

#include <vector>

#include "core/sorting/radix_sort.h"
#include "search/search_method.h"

namespace sphlab {

class Bvh final : public SearchMethod {
 public:
  void build(const PointCloud& cloud, const HashLayout& layout) override;
  void propose(const Box& reach, Candidates& candidates) const override;

 private:
  // Stored depth first, so a node's first child comes right after it.
  struct Node {
    Box box;
    std::uint32_t begin;  // Of its points.
    std::uint32_t end;
    std::uint32_t next;  // The node after its last descendant.
  };

  std::size_t ownBytes() const override {
    return bytesHeld(codes_, nodes_) + sorter_.memoryBytes();
  }
  bool isLeaf(std::size_t node) const { return nodes_[node].next == node + 1; }
  void sortByCode(const PointCloud& cloud);
  void split(std::uint32_t begin, std::uint32_t end);
  void fitBoxes();

  Array<std::uint64_t> codes_;
  RadixSort sorter_;
  std::vector<Node> nodes_;
};

}  // namespace sphlab
