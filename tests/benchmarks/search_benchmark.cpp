// A rebuild plus every point's stored list, on the jittered lattice in spatial order, on 2 threads.
#include <benchmark/benchmark.h>

#include <nanoflann.hpp>

#include "search/neighbor_search.h"
#include "search/spatial_order.h"
#include "sim/settings.h"
#include "support/clouds.h"

namespace sphlab::test {
namespace {

constexpr float kRadius = 2;
constexpr int kThreads = 2;

Array<Point> orderedLattice(const benchmark::State& state) {
  return inSpatialOrder({lattice(static_cast<std::size_t>(state.range(0)), 3, 0.25F), 3, kRadius});
}

void search(benchmark::State& state, const char* assignment) {
  const Array<Point> points = orderedLattice(state);
  const SearchSettings settings =
      withAssignments({}, std::vector{parseAssignment(assignment)}).search;
  NeighborSearch search;
  withThreads(kThreads, [&] {
    search.update({points, 3, kRadius}, settings);
    while (state.KeepRunning()) search.update({points, 3, kRadius}, settings);
  });
  state.counters["pairs"] = static_cast<double>(search.lists().pairCount());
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
void plainNanoflann(benchmark::State& state) {
  using Tree = nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<float, Dataset>,
                                                   Dataset, 3, std::uint32_t>;
  const Array<Point> points = orderedLattice(state);
  const Dataset dataset{points};
  std::vector<std::vector<std::pair<std::uint32_t, float>>> lists(points.size());
  const auto rebuild = [&] {
    const Tree tree(3, dataset, {16});
    parallelFor(points.size(), 512, [&](Range range, int) {
      for (std::size_t i = range.begin; i < range.end; ++i) {
        tree.radiusSearch(points[i].data(), kRadius * kRadius, lists[i], {32, 0, false});
      }
    });
  };
  withThreads(kThreads, [&] {
    rebuild();
    while (state.KeepRunning()) rebuild();
  });
  double entries = 0;
  for (const auto& list : lists) entries += static_cast<double>(list.size() - 1);
  state.counters["pairs"] = entries / 2;
}

void sizes(benchmark::internal::Benchmark* benchmark) {
  benchmark->Arg(10'000)->Arg(100'000)->Arg(1'000'000)->UseRealTime()->Unit(
      benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(search, rows, "search.hash=rows")->Apply(sizes);
BENCHMARK_CAPTURE(search, teschner, "search.hash=teschner")->Apply(sizes);
BENCHMARK_CAPTURE(search, brute, "search.method=brute")
    ->Arg(10'000)
    ->Arg(100'000)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK(plainNanoflann)->Apply(sizes);

}  // namespace
}  // namespace sphlab::test
