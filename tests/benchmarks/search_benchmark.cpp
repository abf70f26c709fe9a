// Methods, hashes and sizes: a rebuild plus every stored list, in 3D, in spatial order, on 2
// threads.
#include <nanoflann.hpp>
#include <numeric>

#include "benchmarks.h"
#include "search/hashing/hash_functions.h"
#include "search/inspect/hash_statistics.h"
#include "search/neighbor_search.h"
#include "search/spatial_order.h"
#include "support/clouds.h"
#include "world/settings.h"

namespace sphlab::test {
namespace {

constexpr float kRadius = 2;
constexpr std::size_t kUsualCount = 100'000;

using MakeCloud = std::vector<Point> (*)(std::size_t count);

std::vector<Point> even(std::size_t count) {
  return lattice(count, 3, 0.25F);
}

// In a cube 300 cells wide.
std::vector<Point> sparse(std::size_t count) {
  std::mt19937 random(1);
  return scatter(count, 3, 0, 150 * kRadius, random);
}

// 40 Gaussian blobs of different widths in a cube 200 cells wide.
std::vector<Point> clustered(std::size_t count) {
  std::mt19937 random(1);
  const std::vector<Point> centers = scatter(40, 3, 0, 100 * kRadius, random);
  std::normal_distribution<float> normal;
  std::vector<Point> points(count);
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t blob = i % centers.size();
    const float width = 2 + 0.15F * static_cast<float>(blob);
    for (int axis = 0; axis < 3; ++axis)
      points[i][axis] = centers[blob][axis] + width * normal(random);
  }
  return points;
}

// The points rock by a fiftieth of a radius from one search to the next, as they might in a step,
// so that an incremental method has some to move.
void search(benchmark::State& state, MakeCloud make, std::size_t count,
            const std::string& assignment) {
  std::array<Array<Point>, 2> points;
  points[0] = points[1] = inSpatialOrder({make(count), 3, kRadius});
  for (Point& point : points[1]) point[0] += kRadius / 50;
  std::vector<std::uint32_t> ids(count);
  std::iota(ids.begin(), ids.end(), 0);
  const SearchSettings settings =
      withAssignments({}, std::vector{parseAssignment(assignment)}).search;

  NeighborSearch search;
  double buildMs = 0;
  withThreads(kThreads, [&] {
    search.update({points[1], 3, kRadius, ids}, settings);
    for (std::size_t run = 0; state.KeepRunning(); ++run) {
      search.update({points[run % 2], 3, kRadius, ids}, settings);
      buildMs += search.buildMs();
    }
  });
  const auto perPoint = [&](std::uint64_t total) {
    return static_cast<double>(total) / static_cast<double>(count);
  };
  state.counters["build_ms"] = buildMs / static_cast<double>(state.iterations());
  state.counters["neighbors"] = perPoint(2 * search.lists().pairCount());
  state.counters["candidates"] = candidatesPerPoint(search, count);
  state.counters["MB"] = static_cast<double>(search.memoryBytes()) / 1e6;
}

// NOLINTBEGIN(readability-identifier-naming): nanoflann chooses these names.
struct Dataset {
  const Array<Point>& points;
  std::size_t kdtree_get_point_count() const { return points.size(); }
  float kdtree_get_pt(std::size_t i, std::size_t axis) const { return points[i][axis]; }
  template <class Bounds>
  bool kdtree_get_bbox(Bounds& /*bounds*/) const {
    return false;
  }
};
// NOLINTEND(readability-identifier-naming)

// The library on its own, as a program would usually call it.
void plainNanoflann(benchmark::State& state, std::size_t count) {
  using Tree = nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<float, Dataset>,
                                                   Dataset, 3, std::uint32_t>;
  const Array<Point> points = inSpatialOrder({even(count), 3, kRadius});
  const Dataset dataset{points};
#if NANOFLANN_VERSION >= 0x150
  std::vector<std::vector<nanoflann::ResultItem<std::uint32_t, float>>> lists(points.size());
  const nanoflann::SearchParameters unsorted(0, false);
#else
  std::vector<std::vector<std::pair<std::uint32_t, float>>> lists(points.size());
  const nanoflann::SearchParams unsorted(32, 0, false);
#endif
  const auto rebuild = [&] {
    const Tree tree(3, dataset, {16});
    parallelFor(points.size(), 512, [&](Range range, int) {
      for (std::size_t i = range.begin; i < range.end; ++i) {
        tree.radiusSearch(points[i].data(), kRadius * kRadius, lists[i], unsorted);
      }
    });
  };
  withThreads(kThreads, [&] {
    rebuild();
    while (state.KeepRunning()) rebuild();
  });
  double entries = 0;
  for (const auto& list : lists) entries += static_cast<double>(list.size() - 1);
  state.counters["neighbors"] = entries / static_cast<double>(count);
}

}  // namespace

void addSearchBenchmarks() {
  for (const std::size_t count : {10'000, 100'000, 1'000'000}) {
    add("size/hash/" + std::to_string(count), &search, &even, count,
        std::string("search.method=hash"));
    add("size/plain_nanoflann/" + std::to_string(count), &plainNanoflann, count);
  }
  for (const auto& [cloud, make] : {std::pair("even", &even), std::pair("sparse", &sparse),
                                    std::pair("clustered", &clustered)}) {
    for (const SearchMethodInfo& method : searchMethods()) {
      const std::string name(method.name);
      add("method/" + name + "/" + cloud, &search, make, kUsualCount, "search.method=" + name);
    }
  }
  for (const HashFunction& hash : kHashFunctions) {
    const std::string name(hash.name);
    add("hash/" + name, &search, &even, kUsualCount, "search.hash=" + name);
  }
  // 131071 is prime, so it is reduced by a division where 131072 takes a mask.
  for (const std::string size :
       {"1024", "16384", "131071", "131072", "1048576", "16777216", "67108864"}) {
    add("table/" + size, &search, &even, kUsualCount, "search.table_size=" + size);
  }
  for (const std::string size : {"0.5", "1", "1.01", "2"}) {
    add("cell/" + size, &search, &even, kUsualCount, "search.cell_size=" + size);
  }
}

}  // namespace sphlab::test
