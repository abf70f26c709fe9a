#include "search/inspect/verification.h"

#include <algorithm>
#include <atomic>
#include <vector>

#include "core/parallel.h"

namespace sphlab {

Verification verifyLists(const PointCloud& cloud, const NeighborLists& lists) {
  constexpr std::size_t kPairBudget = 400'000'000;  // A fraction of a second.
  const std::size_t count = cloud.points.size();
  const std::size_t samples = std::min(count, kPairBudget / std::max<std::size_t>(count, 1));

  std::atomic<std::uint64_t> expected = 0;
  std::atomic<std::uint64_t> listed = 0;
  std::atomic<std::uint64_t> matched = 0;
  parallelFor(samples, 1, [&](Range sample, int) {
    const std::size_t i = sample.begin * count / samples;
    std::vector<std::uint32_t> list(lists[i].begin(), lists[i].end());
    std::sort(list.begin(), list.end());
    std::uint64_t found = 0;
    std::uint64_t alsoListed = 0;
    for (std::size_t j = 0; j < count; ++j) {
      const float dx = cloud.points[i][0] - cloud.points[j][0];
      const float dy = cloud.points[i][1] - cloud.points[j][1];
      const float dz = cloud.points[i][2] - cloud.points[j][2];
      if (!(dx * dx + dy * dy + dz * dz < cloud.radius * cloud.radius) || j == i) continue;
      ++found;
      if (std::binary_search(list.begin(), list.end(), j)) ++alsoListed;
    }
    expected += found;
    listed += list.size();
    matched += alsoListed;
  });
  return {count, samples, expected, expected - matched, listed - matched};
}

}  // namespace sphlab
