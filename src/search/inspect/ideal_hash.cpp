#include "search/inspect/ideal_hash.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numbers>
#include <numeric>

#include "core/text.h"

namespace sphlab {
namespace {

// The chance that at least one of so many random draws hits a given slot.
double chanceOfHit(double draws, double slots) {
  return draws > 0 ? -std::expm1(draws * std::log1p(-1 / slots)) : 0;
}

// The points of a cell ask together, for the cells within a radius of their bounding box. On each
// side that is `whole` cells, and one more if any of them is within `rest` of that side.
double idealCellsVisited(int dimensions, double cellSize, double pointsPerCell) {
  const double whole = std::floor(1 / cellSize);
  const double rest = 1 / cellSize - whole;
  const auto visitedBy = [&](double askers) {
    return std::pow(1 + 2 * whole + 2 * (1 - std::pow(1 - rest, askers)), dimensions);
  };
  // The number of other points in a point's cell follows Poisson's distribution.
  double mean = 0;
  double chance = std::exp(-pointsPerCell);
  double chanceLeft = 1;
  for (std::uint32_t askers = 1; askers < ArrangedPoints::kMaxGroup; ++askers) {
    mean += chance * visitedBy(askers);
    chanceLeft -= chance;
    chance *= pointsPerCell / askers;
  }
  return mean + chanceLeft * visitedBy(ArrangedPoints::kMaxGroup);
}

// "2.5 times", "1,200 times" or "30% of".
std::string ratioInWords(double ratio) {
  const auto rounded = [](double value) { return static_cast<std::uint64_t>(std::llround(value)); };
  if (ratio < 0.01) return "Under 1% of";
  if (ratio < 1) return withThousands(rounded(100 * ratio)) + "% of";
  if (ratio >= 9.95) return withThousands(rounded(roundToDigits(ratio, 2))) + " times";
  const std::uint64_t tenths = rounded(10 * ratio);
  return withThousands(tenths / 10) + "." + withThousands(tenths % 10) + " times";
}

// Those that matter: in 2D, z is always 0. None for a hash of another form.
std::vector<std::uint32_t> multipliersInUse(const HashLayout& layout) {
  const std::optional<Multipliers> by = layout.multipliers();
  if (!by) return {};
  if (layout.domain.flat) return {by->x, by->y};
  return {by->x, by->y, by->z};
}

std::string theMultiplierOf(std::size_t axis) {
  return std::string("the ") + "xyz"[axis] + " multiplier";
}

// For cells that have the same hash before it is reduced to a slot.
std::string whyHashesRepeat(const HashLayout& layout) {
  const std::vector<std::uint32_t> by = multipliersInUse(layout);
  for (std::size_t axis = 0; axis < by.size(); ++axis) {
    if (by[axis] == 0) return theMultiplierOf(axis) + " is 0, so that coordinate is ignored";
  }
  if (layout.hashOf({1, 0, 0}) == layout.hashOf({0, 1, 0}))
    return "x and y have the same multiplier, so many cells have the same hash";
  if (layout.hashOf({1, 1, 0}) == layout.hashOf({-1, -1, 0}))
    return "many cells have the same hash, as xor gives to mirror images about the origin";
  return "many cells have the same hash, which no table size can cure";
}

// For cells with different hashes that are reduced to the same slot.
std::string whySlotsRepeat(const TableStatistics& table, const HashLayout& layout) {
  const std::vector<std::uint32_t> by = multipliersInUse(layout);
  std::uint32_t common = table.tableSize;
  for (const std::uint32_t multiplier : by) common = std::gcd(common, multiplier);
  if (!by.empty() && common > 1) return "the multipliers share a factor with the table size";

  // One multiplier does harm alone if the slots along its axis repeat within the cloud's width.
  const double width =
      std::pow(static_cast<double>(table.occupiedCells), layout.domain.flat ? 1 / 2.0 : 1 / 3.0);
  for (std::size_t axis = 0; axis < by.size(); ++axis) {
    const std::uint32_t factor = std::gcd(by[axis], table.tableSize);
    const std::uint32_t period = table.tableSize / factor;
    if (factor > 1 && period < width)
      return theMultiplierOf(axis) + " shares a large factor with the table size";
  }
  if (std::has_single_bit(table.tableSize))
    return "a power-of-two table keeps only the hash's low bits, and those repeat";
  return "the hash's steps fall in with the table size, so rows of cells overlap";
}

}  // namespace

double idealOccupiedSlots(double cells, double slots) {
  return slots * chanceOfHit(cells, slots);
}

double idealSharingCells(double cells, double slots) {
  return cells * chanceOfHit(cells - 1, slots);
}

double idealCollidingPairs(double cells, double slots) {
  return cells * std::max(cells - 1, 0.0) / 2 / slots;
}

CandidateStatistics idealCandidates(const EvenCloud& cloud, double cellSize, double slots) {
  const double ball = std::numbers::pi * (cloud.dimensions == 3 ? 4.0 / 3 : 1);
  const double pointsPerCell = cloud.neighbors / ball * std::pow(cellSize, cloud.dimensions);
  const double cells = idealCellsVisited(cloud.dimensions, cellSize, pointsPerCell);
  const double others = std::max(static_cast<double>(cloud.points) - 1, 0.0);
  const double inCells = std::min(pointsPerCell * cells, others);
  return {.neighbors = cloud.neighbors,
          .tooFar = std::max(inCells - cloud.neighbors, 0.0),
          .collisions = slots > 0 ? (others - inCells) * chanceOfHit(cells, slots) : 0,
          .cellsVisited = cells};
}

std::string explainCollisions(const TableStatistics& table, const HashLayout& layout) {
  const auto measured = static_cast<double>(table.collidingPairs);
  const double ideal =
      idealCollidingPairs(static_cast<double>(table.occupiedCells), table.tableSize);
  // A random hash's own count varies by about its square root.
  const double byChance = 3 * std::sqrt(ideal) + 1;
  const bool isCrowded = table.loadFactor() > 1;
  if (std::abs(measured - ideal) <= std::max(byChance, 0.2 * ideal)) {
    if (measured == 0) return "No collisions, and a random hash would have few: the table has room";
    return std::string("About the collisions of a random hash: ") +
           (isCrowded ? "there are more cells than slots, so only a larger table helps much"
                      : "by chance alone, twice the table would have half as many");
  }
  const std::string start = measured == 0 ? "None of" : ratioInWords(measured / ideal);
  const bool hashesRepeat = 2 * static_cast<double>(table.sameHashPairs) > measured - ideal;
  return start + " the collisions of a random hash: " +
         (measured < ideal ? "its regular steps keep the cells of this shape apart"
          : hashesRepeat   ? whyHashesRepeat(layout)
                           : whySlotsRepeat(table, layout));
}

std::string explainCandidates(const CandidateStatistics& measured,
                              const CandidateStatistics& ideal) {
  const double difference = measured.total() - ideal.total();
  if (std::abs(difference) <= std::max(0.15 * ideal.total(), 0.1))
    return "About the candidates of a random hash on evenly spread points";
  const bool isFromCollisions = (measured.collisions - ideal.collisions) / difference > 0.5;
  constexpr std::array kReasons{"near edges and surfaces, some searched cells are empty",
                                "the points lie closer beyond the radius than within it",
                                "this hash brings fewer from collisions",
                                "this hash brings more from collisions"};
  return ratioInWords(measured.total() / std::max(ideal.total(), 0.01)) +
         " the candidates of a random hash on evenly spread points: " +
         kReasons.at((isFromCollisions ? 2 : 0) + (difference > 0 ? 1 : 0));
}

}  // namespace sphlab
