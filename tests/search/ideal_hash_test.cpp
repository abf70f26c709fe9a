#include "search/inspect/ideal_hash.h"

#include <gmock/gmock.h>

#include <map>
#include <numbers>
#include <set>

#include "search/spatial_order.h"
#include "support/clouds.h"

namespace sphlab::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

TEST(IdealHash, TheTableMatchesCellsThrownAtRandom) {
  std::mt19937 random(1);
  for (const auto& [cells, slots] : {std::pair{1, 1}, {5, 1}, {2, 3}, {100, 1000}, {600, 200}}) {
    constexpr int kThrows = 4000;
    double occupied = 0;
    double sharing = 0;
    double pairs = 0;
    for (int turn = 0; turn < kThrows; ++turn) {
      std::vector<int> table(slots);
      for (int cell = 0; cell < cells; ++cell) pairs += table[random() % slots]++;
      occupied += static_cast<double>(slots - std::ranges::count(table, 0));
      sharing += static_cast<double>(cells - std::ranges::count(table, 1));
    }
    // Five standard errors. No count here varies by more than the root of twice its mean.
    const auto expectMean = [](double sum, double ideal) {
      EXPECT_NEAR(sum / kThrows, ideal, 5 * std::sqrt(2 * ideal / kThrows));
    };
    expectMean(occupied, idealOccupiedSlots(cells, slots));
    expectMean(sharing, idealSharingCells(cells, slots));
    expectMean(pairs, idealCollidingPairs(cells, slots));
  }
  EXPECT_EQ(idealOccupiedSlots(0, 1) + idealSharingCells(0, 1) + idealCollidingPairs(0, 1), 0);
}

// Random points, in cells with random slots. Only the cells far from the edge ask.
CandidateStatistics simulatedCandidates(const std::vector<Point>& points, int dimensions,
                                        float halfWidth, float cellSize, std::uint32_t slots) {
  std::mt19937 random(2);
  const CellGrid grid(cellSize);
  std::map<Cell, std::vector<Point>> cells;
  for (const Point& point : points) cells[grid.cellOf(point)].push_back(point);
  std::map<Cell, std::uint32_t> slotOf;
  std::vector<double> inSlot(slots);
  for (const auto& [cell, own] : cells)
    inSlot[slotOf[cell] = random() % slots] += static_cast<double>(own.size());

  CandidateStatistics sums;
  double askers = 0;
  for (const auto& [cell, own] : cells) {
    const auto isInner = [&](int along) {
      return (static_cast<float>(std::abs(along)) + 2) * cellSize + 1 < halfWidth;
    };
    if (!std::ranges::all_of(cell, isInner)) continue;
    const auto weight = static_cast<double>(own.size());
    const CellRange asked = grid.cellsOf(reachOf(boundsOf(own), 1, dimensions));
    std::set<std::uint32_t> read;
    double inCells = 0;
    asked.forEachCell([&](const Cell& other) {
      read.insert(slotOf.try_emplace(other, random() % slots).first->second);
      if (cells.contains(other)) inCells += static_cast<double>(cells.at(other).size());
    });
    for (const std::uint32_t slot : read) sums.collisions += weight * inSlot[slot];
    sums.collisions -= weight * inCells;
    sums.tooFar += weight * (inCells - 1);
    sums.cellsVisited += weight * asked.count();
    askers += weight;
  }
  return {0, sums.tooFar / askers, sums.collisions / askers, sums.cellsVisited / askers};
}

TEST(IdealHash, TheCandidatesMatchRandomPointsInRandomSlots) {
  std::mt19937 random(1);
  for (const int dimensions : {2, 3}) {
    const float halfWidth = dimensions == 2 ? 40 : 13;
    const auto points = scatter(20000, dimensions, 0, halfWidth, random);
    const double density = 20000 / std::pow(2 * halfWidth, dimensions);
    const EvenCloud cloud{20000, dimensions,
                          density * std::numbers::pi * (dimensions == 2 ? 1 : 4 / 3.0)};
    for (const float cellSize : {0.7F, 1.0F, 1.4F, 2.2F}) {
      SCOPED_TRACE(testing::Message() << dimensions << "D, cell " << cellSize);
      const auto simulated = simulatedCandidates(points, dimensions, halfWidth, cellSize, 200);
      const CandidateStatistics ideal = idealCandidates(cloud, cellSize, 200);
      EXPECT_NEAR(simulated.cellsVisited / ideal.cellsVisited, 1, 0.02);
      EXPECT_NEAR(simulated.tooFar / (ideal.neighbors + ideal.tooFar), 1, 0.05);
      EXPECT_NEAR(simulated.collisions / ideal.collisions, 1, 0.05);
    }
  }
}

TEST(IdealHash, PredictsTheCandidatesOfTheRealSearch) {
  std::mt19937 random(1);
  // In the order of a workload. In a random one, cells that share a slot ask point by point.
  const auto points = inSpatialOrder({scatter(30000, 2, 100, 50, random), 2, 1});
  NeighborSearch search;
  for (const double cellSize : {0.3, 0.5, 0.8, 1.0, 1.5, 2.5}) {
    search.update({points, 2, 1}, {.hash = 1, .cellSize = cellSize, .tableSize = 1009});
    const CandidateStatistics measured = describeSearch(search).candidates;
    const auto ideal = idealCandidates({points.size(), 2, measured.neighbors}, cellSize, 1009);
    EXPECT_NEAR(measured.total() / ideal.total(), 1, 0.05) << cellSize;
    EXPECT_THAT(explainCandidates(measured, ideal), StartsWith("About"));
  }
}

TEST(IdealHash, SaysWhyTheCandidatesDiffer) {
  EXPECT_THAT(explainCandidates({10, 20, 70}, {10, 20, 10}),
              AllOf(StartsWith("2.5 times"), HasSubstr("more from collisions")));
  EXPECT_THAT(explainCandidates({10, 5, 5}, {10, 25, 5}),
              AllOf(StartsWith("50% of"), HasSubstr("edges")));
}

TEST(IdealHash, SaysWhyTheCollisionsDiffer) {
  const auto line = [](const Multipliers& custom, std::uint32_t slots, float shift = 0.5F) {
    NeighborSearch search;
    search.update({lattice(2500, 2, 0, shift), 2, 1},
                  {.hash = kCustomHash, .tableSize = slots, .custom = custom});
    return explainCollisions(describeSearch(search).table, search.layout());
  };
  constexpr Combine kAdd = Combine::kAdd;
  // 64 slots are in use, with 39 or 40 cells each: 47,580 pairs, where 763 are due.
  EXPECT_EQ(line({64, 64 * 50, 0, kAdd}, 4096),
            "62 times the collisions of a random hash: the multipliers share a factor with the "
            "table size");
  EXPECT_THAT(line({64, 64 * 50, 0, kAdd}, 4099), StartsWith("None of the collisions"));
  EXPECT_THAT(line({1, 0, 5, kAdd}, 4096), HasSubstr("the y multiplier is 0"));
  EXPECT_THAT(line({1, 2048, 5, kAdd}, 4096), HasSubstr("the y multiplier shares"));
  EXPECT_THAT(line({7, 7, 5, kAdd}, 4096), HasSubstr("the same multiplier"));
  EXPECT_THAT(line({1, 3, 5, kAdd}, 4096), HasSubstr("no table size can cure"));
  EXPECT_THAT(line({1, 4097, 5, kAdd}, 4096), HasSubstr("low bits"));
  EXPECT_THAT(line({1, 4100, 5, kAdd}, 4099), HasSubstr("rows of cells overlap"));
  EXPECT_THAT(line({}, 1000003, -24.5F), HasSubstr("mirror images"));
  EXPECT_THAT(line({}, 101), AllOf(StartsWith("About"), HasSubstr("more cells than slots")));
}

}  // namespace
}  // namespace sphlab::test
