// The public library with default options, over a grid of density, size, order and dimension.
#include <fmt/format.h>
#include <sphlab/search.h>

#include <numbers>

#include "benchmarks.h"
#include "support/clouds.h"

namespace sphlab::test {
namespace {

// Random points that have this many neighbors within a radius of 1.
std::vector<float> uniformCoordinates(std::size_t count, int dimensions, double neighbors,
                                      bool isSorted) {
  const double ball = dimensions == 2 ? std::numbers::pi : 4 * std::numbers::pi / 3;
  const double width = std::pow(static_cast<double>(count) * ball / neighbors, 1.0 / dimensions);
  std::mt19937 random(1);
  const std::vector<Point> points =
      scatter(count, dimensions, 0, static_cast<float>(width / 2), random);
  std::vector<float> coordinates;
  const auto append = [&](const Point& point) {
    coordinates.insert(coordinates.end(), point.begin(), point.begin() + dimensions);
  };
  std::ranges::for_each(points, append);
  if (!isSorted) return coordinates;
  sphlab::Search search;
  search.build(coordinates, dimensions, 1);
  coordinates.clear();
  for (const std::uint32_t i : search.spatialOrder()) append(points[i]);
  return coordinates;
}

// Times `work` after one run in which the arrays grow.
template <class Work>
void timePerPoint(benchmark::State& state, std::size_t count, const Work& work) {
  work();
  while (state.KeepRunning()) work();
  state.counters["per_point"] = {
      static_cast<double>(count),
      benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
}

void oneRadius(benchmark::State& state, int dimensions, std::size_t count, double neighbors,
               bool isSorted) {
  const std::vector<float> coordinates = uniformCoordinates(count, dimensions, neighbors, isSorted);
  sphlab::Search search({.threads = kThreads});
  timePerPoint(state, count, [&] { search.update(coordinates, dimensions, 1); });
}

// One point in a hundred has ten times the radius.
void mixedRadii(benchmark::State& state, std::size_t count) {
  const std::vector<float> coordinates = uniformCoordinates(count, 3, 1, true);
  std::vector<float> radii(count, 1);
  for (std::size_t i = 0; i < count; i += 100) radii[i] = 10;
  sphlab::Search search({.threads = kThreads});
  timePerPoint(state, count, [&] { search.update(coordinates, 3, radii); });
}

void twoSets(benchmark::State& state, std::size_t count) {
  std::vector<float> coordinates = uniformCoordinates(count, 3, 30, true);
  sphlab::Search search({.threads = kThreads});
  search.build(coordinates, 3, 1);
  for (float& coordinate : coordinates) coordinate += 0.3F;
  QueryResults results;
  timePerPoint(state, count, [&] { search.queryAll(coordinates, 3, 1, results); });
}

}  // namespace

void addLibraryBenchmarks() {
  for (const int dimensions : {2, 3}) {
    for (const std::size_t count : {1000, 100'000, 1'000'000}) {
      for (const double neighbors : {0.1, 4.0, 30.0, 200.0}) {
        if (static_cast<double>(count) * neighbors > 1e8) continue;
        for (const bool isSorted : {true, false}) {
          add(fmt::format("grid/{}d/{}/{}/{}", dimensions, count, neighbors,
                          isSorted ? "sorted" : "shuffled"),
              &oneRadius, dimensions, count, neighbors, isSorted);
        }
      }
    }
  }
  add("library/mixed_radii", &mixedRadii, std::size_t{100'000});
  add("library/two_sets", &twoSets, std::size_t{100'000});
}

}  // namespace sphlab::test
