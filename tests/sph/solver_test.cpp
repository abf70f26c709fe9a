// The solver's parts, each against plain arithmetic.
#include <gtest/gtest.h>

#include <algorithm>
#include <numbers>

#include "core/vector.h"
#include "search/neighbor_search.h"
#include "sph/forces/surface_tension.h"
#include "sph/measurements.h"
#include "sph/simd/sorting_network.h"
#include "sph/step.h"
#include "support/clouds.h"
#include "support/instruction_sets.h"
#include "support/reference.h"

namespace sphlab::test {
namespace {

constexpr double kPi = std::numbers::pi;
constexpr Box kFarWalls{{-100, -100, -100}, {100, 100, 100}};

std::vector<NewParticle> atRest(std::span<const Point> points) {
  std::vector<NewParticle> particles;
  for (const Point& point : points) particles.push_back({point, {}});
  return particles;
}

struct Tank {
  Tank(int dimensions, float spacing, const Box& walls, std::span<const NewParticle> particles) {
    state.dimensions = dimensions;
    state.spacing = spacing;
    state.tank = walls;
    state.particles.add(particles);
  }

  State state;
  Scratch scratch;
  NeighborSearch near;
  std::atomic<bool> cancel = false;
  ParticleSearch search{near, {.hash = 1, .cellSize = 0.6}, cancel};
};

double distance(const Point& a, const Point& b) {
  return std::hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
}

TEST(SortingNetwork, SortsEveryLength) {
  std::mt19937 random(5);
  for (std::size_t count = 0; count < 150; ++count) {
    for (int trial = 0; trial < 20; ++trial) {
      std::vector<unsigned> items(count);
      for (unsigned& item : items) item = random() % 100;
      forEachComparator(count, [&](std::size_t low, std::size_t high) {
        if (items.at(low) > items.at(high)) std::swap(items[low], items[high]);
      });
      ASSERT_TRUE(std::is_sorted(items.begin(), items.end())) << count;
    }
  }
}

TEST(NeighborPacks, HoldEachListInOrderThenTheFiller) {
  std::mt19937 random(6);
  auto points = scatter(301, 3, 0, 6, random);
  std::ranges::copy(scatter(100, 3, 0, 0.5F, random), std::back_inserter(points));
  std::shuffle(points.begin(), points.end(), random);
  const std::vector<Indices> expected = referenceLists(points, 2);
  forEachInstructionSet([&] {
    Tank tank(3, 1, kFarWalls, atRest(points));
    tank.search.findNeighbors(tank.state, tank.scratch);
    for (std::size_t i = 0; i < points.size(); ++i) {
      const std::size_t width = tank.scratch.neighbors.width();
      const Range stretch = tank.scratch.neighbors.entriesOf(i / width);
      Indices column;
      for (std::size_t entry = stretch.begin + i % width; entry < stretch.end; entry += width) {
        column.push_back(tank.scratch.neighbors.entries()[entry] / NeighborPacks::kEntryScale);
      }
      Indices padded = expected[i];
      padded.resize(std::max(column.size(), padded.size()),
                    tank.state.particles.position.size() - 1);
      ASSERT_EQ(column, padded);
    }
  });
}

TEST(NeighborPacks, GiveMemoryBackWhenTheWaterScatters) {
  Tank tank(3, 1, kFarWalls, atRest(lattice(4000, 3, 0.2F)));
  const auto bytesAfterSearching = [&] {
    for (int k = 0; k < 2; ++k) tank.search.findNeighbors(tank.state, tank.scratch);
    return std::array{tank.scratch.neighbors.memoryBytes(), tank.near.lists().memoryBytes()};
  };
  const std::array dense = bytesAfterSearching();
  tank.state.spacing = 0.7F;
  const std::array scattered = bytesAfterSearching();
  EXPECT_LT(scattered[0], 0.6 * dense[0]);
  EXPECT_LT(scattered[1], 0.6 * dense[1]);
}

TEST(Measurements, MatchTheTextbookSums) {
  for (const int dimensions : {2, 3}) {
    constexpr double kSpacing = 1.05;
    constexpr double kRadius = 2 * kSpacing;
    const double volume = std::pow(kSpacing, dimensions);
    const auto points = lattice(1001, dimensions, 0.3F);
    std::vector<double> poly6(points.size());
    double compression = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
      double spline = 0;
      for (const std::uint32_t j : referenceQuery(points, points[i], kRadius)) {
        const double r = distance(points[i], points[j]);
        const double q = r / kRadius;
        spline += volume * (q < 0.5 ? 6 * q * q * (q - 1) + 1 : 2 * std::pow(1 - q, 3)) *
                  (dimensions == 3 ? 8 : 40.0 / 7) / (kPi * std::pow(kRadius, dimensions));
        poly6[i] += 1000 * volume * std::pow(kRadius * kRadius - r * r, 3) *
                    (dimensions == 3 ? 315 / (64 * kPi * std::pow(kRadius, 9))
                                     : 4 / (kPi * std::pow(kRadius, 8)));
      }
      compression += std::max(spline - 1, 0.0) / static_cast<double>(points.size());
    }
    ASSERT_GT(compression, 0.05);

    forEachInstructionSet([&] {
      Tank tank(dimensions, kSpacing, kFarWalls, atRest(points));
      tank.state.particles.velocity[1000] = {3, -4, 0};
      tank.search.findNeighbors(tank.state, tank.scratch);
      Measurements measured;
      measured.update(tank.state, tank.scratch);
      EXPECT_NEAR(measured.meanCompression(), compression, 1e-5);
      EXPECT_FLOAT_EQ(measured.maxSpeed(), 5);
      for (std::size_t i = 0; i < points.size(); ++i) {
        ASSERT_NEAR(measured.poly6Density(i), poly6[i], 0.02);
      }
    });
  }
}

TEST(SurfaceTension, SumsEveryPairWithinItsReachEvenIfTheSearchIsCancelled) {
  for (const int dimensions : {2, 3}) {
    const float radius = dimensions == 2 ? 6 : 3.5F;
    const auto points = lattice(500, dimensions, 0.3F);
    std::vector<glm::vec3> sums(points.size(), glm::vec3(0));
    for (std::size_t i = 0; i < points.size(); ++i) {
      for (const std::uint32_t j : referenceQuery(points, points[i], radius)) {
        const glm::vec3 offset = toVector(points[j]) - toVector(points[i]);
        const float rest = 1 - glm::dot(offset, offset) / (radius * radius);
        sums[i] += offset * rest * rest;
      }
    }
    for (const bool cancels : {false, true}) {
      forEachInstructionSet([&] {
        Tank tank(dimensions, 1, kFarWalls, atRest(points));
        tank.state.conditions.surfaceTension =
            dimensions == 2 ? 56'000 : 7'200;  // A strength of 1.
        tank.search.findNeighbors(tank.state, tank.scratch);
        tank.cancel = cancels;
        findSurfaceTension(tank.state, tank.scratch, tank.search);
        EXPECT_EQ(tank.search.fellBack(), cancels);
        for (std::size_t i = 0; i < points.size(); ++i)
          ASSERT_LT(glm::distance(toVector(tank.scratch.cohesion[i]), sums[i]), 1e-3) << i;
      });
    }
  }
}

// Squeezed by 2%, every particle must read 2% over rest density, at walls and in corners too.
TEST(Walls, StandInForTheMissingNeighbors) {
  for (const int dimensions : {2, 3}) {
    const float side = dimensions == 2 ? 27 : 9;
    const auto spacing = static_cast<float>(std::pow(1.02, 1.0 / dimensions));
    Tank tank(dimensions, spacing, {{}, {side, side, side}},
              atRest(lattice(729, dimensions, 0, 0.5F)));
    tank.search.findNeighbors(tank.state, tank.scratch);
    Measurements measured;
    measured.update(tank.state, tank.scratch);
    EXPECT_NEAR(measured.meanCompression(), 0.02, 0.002);
  }
}

class Solvers : public testing::TestWithParam<Solver> {
 protected:
  // Runs `steps` weightless steps and returns the top speed reached, as a share of the wave speed.
  static double drift(Tank& tank, int steps) {
    State& state = tank.state;
    state.conditions = {.viscosity = 0.001F, .waveSpeed = std::sqrt(250 * state.spacing)};
    double topSpeed = 0;
    for (int k = 0; k < steps; ++k) {
      GetParam().step(state, tank.scratch, tank.search);
      for (std::size_t i = 0; i < state.particles.count(); ++i)
        topSpeed = std::max(topSpeed, distance(state.particles.velocity[i], {}));
    }
    return topSpeed / state.conditions.waveSpeed;
  }
};
INSTANTIATE_TEST_SUITE_P(, Solvers, testing::ValuesIn(kSolvers),
                         [](const auto& each) { return std::string(each.param.name); });

TEST_P(Solvers, TwoParticlesAtOneSpotPartAtAModestSpeed) {
  for (const int dimensions : {2, 3}) {
    Tank tank(dimensions, 0.05F, kFarWalls, atRest(std::vector<Point>(2, {1, 1, 0})));
    EXPECT_LT(drift(tank, 100), 0.1);
    EXPECT_GT(distance(tank.state.particles.position[0], tank.state.particles.position[1]),
              0.5 * tank.state.spacing);
  }
}

TEST_P(Solvers, AHeapAtOneSpotSpreadsOut) {
  Tank tank(3, 0.05F, kFarWalls, atRest(std::vector<Point>(200, {1, 1, 1})));
  drift(tank, 300);
  Measurements measured;
  measured.update(tank.state, tank.scratch);
  EXPECT_LT(measured.meanCompression(), 0.01);
}

TEST_P(Solvers, ConservesMomentumAwayFromWalls) {
  std::mt19937 random(7);
  Tank tank(3, 1, kFarWalls, atRest(lattice(512, 3, 0.1F)));
  const auto speeds = scatter(tank.state.particles.count(), 3, 1, 3, random);
  std::copy(speeds.begin(), speeds.end(), tank.state.particles.velocity.begin());
  const auto meanVelocity = [&] {
    double sum = 0;
    for (std::size_t i = 0; i < tank.state.particles.count(); ++i)
      sum += tank.state.particles.velocity[i][0];
    return sum / static_cast<double>(tank.state.particles.count());
  };
  const double before = meanVelocity();
  drift(tank, 100);
  EXPECT_NEAR(meanVelocity(), before, 1e-3);
}

}  // namespace
}  // namespace sphlab::test
