// A dictionary from occupied cells to their points, kept up to date instead of rebuilt.
#pragma once

#include <unordered_map>
#include <vector>

#include "search/search_method.h"

namespace sphlab {

class CellMap final : public SearchMethod {
 public:
  void build(const PointCloud& cloud, const HashLayout& layout) override;
  void propose(const Box& reach, Candidates& candidates) const override;
  std::optional<std::size_t> movedPoints() const override { return moved_; }

 private:
  struct CellHash {
    std::size_t hash;
    HashDomain domain;
    std::size_t operator()(const Cell& cell) const;
  };
  using Dictionary = std::unordered_map<Cell, std::uint32_t, CellHash>;

  // Where a point is filed.
  struct Home {
    Cell cell;
    std::uint32_t bucket;
    std::uint32_t place;  // In the bucket.
  };

  std::size_t ownBytes() const override;
  void startAfresh(const PointCloud& cloud, const HashLayout& layout);
  void insert(std::uint32_t id, const Cell& cell);
  void remove(std::uint32_t id);
  void arrange(const PointCloud& cloud);

  HashLayout layout_;
  Dictionary bucketOfCell_{0, CellHash{}};
  std::vector<std::vector<std::uint32_t>> buckets_;  // Of ids.
  std::vector<std::uint32_t> freeBuckets_;
  // By id.
  Array<Home> homes_;
  Array<Point> records_;
  // By index.
  Array<std::uint8_t> hasMoved_;
  std::size_t moved_ = 0;

  Array<std::uint32_t> bucketStarts_;
  Array<std::uint32_t> order_;  // Bucket by bucket.
};

}  // namespace sphlab
