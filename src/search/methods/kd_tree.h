// nanoflann's k-d tree. Its leaves are the groups, and go through the shared distance filter, which
// is several times as fast as nanoflann's own search for one point at a time.
#pragma once

#include <memory>

#include "search/search_method.h"

namespace sphlab {

class KdTree final : public SearchMethod {
 public:
  KdTree();
  ~KdTree() override;

  void build(const PointCloud& cloud, const HashLayout& layout) override;
  void propose(const Box& reach, Candidates& candidates) const override;

 private:
  struct Index;

  std::size_t ownBytes() const override;

  std::unique_ptr<Index> index_;
};

}  // namespace sphlab
