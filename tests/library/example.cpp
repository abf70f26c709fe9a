#include <sphlab/search.h>

#include <cstdio>
#include <vector>

int main() {
  const std::vector<float> xyz{0, 0, 0, 0.3F, 0, 0, 0, 0.3F, 0, 5, 5, 5};
  sphlab::Search search({.method = "hash", .hash = "rows"});
  search.update(xyz, 3, 0.4F);  // Call it again whenever the points have moved.

  for (std::size_t i = 0; i < search.size(); ++i) {
    std::printf("point %zu has %zu neighbors\n", i, search.neighbors(i).size());
  }
  std::printf("%zu within 2 of (4, 4, 4)\n", search.query({4, 4, 4}, 2).size());
}
