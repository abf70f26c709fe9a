#include "search/own_radius_search.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "core/contract.h"
#include "core/stopwatch.h"

namespace sphlab {
namespace {

// Radii are counted in bins, four for each factor of two: a float's exponent and two bits more.
constexpr std::size_t kRadiusBins = 1024;

// A level may search this many times as much as its points need.
constexpr double kMostWaste = 3;

std::size_t radiusBinOf(float radius) {
  return std::bit_cast<std::uint32_t>(radius) >> 21U;
}

}  // namespace

void OwnRadiusSearch::update(const PointCloud& cloud, std::span<const float> radii,
                             const SearchSettings& settings) {
  SPHLAB_EXPECT(radii.size() == cloud.points.size());
  Stopwatch watch;
  chooseLevels(cloud, radii);
  sortByLevel(cloud, radii);
  const auto cloudOf = [&](Range places, float radius) {
    return PointCloud{std::span(points_).subspan(places.begin, places.end - places.begin),
                      cloud.dimensions, radius};
  };
  for (Level& level : levels_) level.search.build(cloudOf(level.places, level.radius), settings);
  buildMs_ = watch.lapMs();

  for (Level& level : levels_) {
    const SearchMethod& method = level.search.method();
    const OwnRadius* const own = radii_.data() + level.places.begin;
    finder_.find({method, method.points(), level.radius, own, own}, level.own);
    cross_.find(level.search, cloudOf({level.places.end, points_.size()}, level.radius),
                level.ofFiner, own, radii_.data() + level.places.end);
  }
  if (levels_.size() != 1) {
    reverseFinerLists();
    joinLists();
  }
  queryMs_ = watch.lapMs();
}

// A level is searched with its largest radius. It takes in smaller ones until one is half of that,
// or until the volume searched is mostly in vain, as for a few large points among many.
void OwnRadiusSearch::chooseLevels(const PointCloud& cloud, std::span<const float> radii) {
  std::array<std::uint32_t, kRadiusBins> counts{};
  std::array<float, kRadiusBins> largest{};
  for (const float radius : radii) {
    const std::size_t bin = radiusBinOf(radius);
    ++counts[bin];
    if (radius > largest[bin]) largest[bin] = radius;
  }

  std::array<std::uint32_t, kRadiusBins> levelOfBin{};
  std::uint32_t levelCount = 0;
  float radius = 0;
  double searched = 0;  // In balls of the level's radius.
  double needed = 0;
  for (std::size_t bin = kRadiusBins; bin-- > 0;) {
    if (counts[bin] == 0) continue;
    searched += counts[bin];
    if (levelCount > 0) needed += counts[bin] * std::pow(largest[bin] / radius, cloud.dimensions);
    if (2 * largest[bin] <= radius || searched > kMostWaste * needed) {
      if (++levelCount > levels_.size()) levels_.emplace_back();
      levels_[levelCount - 1].radius = radius = largest[bin];
      searched = needed = counts[bin];
    }
    levelOfBin[bin] = levelCount - 1;
  }
  if (levelCount > 1 &&
      oneLevelServes({cloud.points, cloud.dimensions, levels_[0].radius}, radii)) {
    levelCount = 1;
    levelOfBin.fill(0);
  }
  while (levels_.size() > levelCount) levels_.pop_back();

  resizeForOverwrite(levelOfPoint_, radii.size());
  parallelForEach(radii.size(),
                  [&](std::size_t i) { levelOfPoint_[i] = levelOfBin[radiusBinOf(radii[i])]; });
}

// Levels have their own cost. So a sample tells whether the largest radius, which is the cloud's,
// finds so little in vain that all points can be searched with it.
bool OwnRadiusSearch::oneLevelServes(const PointCloud& cloud, std::span<const float> radii) {
  constexpr double kCostOfLevels = 60;  // In points found for each point.
  probe_.build(cloud, {});
  const std::size_t samples = std::min(radii.size(), 64 + radii.size() / 1024);
  double balance = kCostOfLevels * static_cast<double>(samples);
  for (std::size_t k = 0; k < samples && balance > 0; ++k) {
    const std::size_t i = (2 * k + 1) * radii.size() / (2 * samples);
    const Point& center = cloud.points[i];
    for (const std::uint32_t j : probe_.query(center, cloud.radius)) {
      float squared = 0;
      for (std::size_t axis = 0; axis < 3; ++axis)
        squared += (cloud.points[j][axis] - center[axis]) * (cloud.points[j][axis] - center[axis]);
      const float radius = std::max(radii[i], radii[j]);
      balance += squared < radius * radius ? kMostWaste - 1 : -1;
    }
  }
  return balance > 0;
}

void OwnRadiusSearch::sortByLevel(const PointCloud& cloud, std::span<const float> radii) {
  byLevel_.sort(levelOfPoint_, static_cast<std::uint32_t>(levels_.size()));
  for (std::size_t k = 0; k < levels_.size(); ++k)
    levels_[k].places = {byLevel_.starts()[k], byLevel_.starts()[k + 1]};
  resizeForOverwrite(points_, radii.size());
  resizeForOverwrite(radii_, radii.size());
  parallelForEach(radii.size(), [&, order = byLevel_.order()](std::size_t place) {
    const std::uint32_t i = order[place];
    points_[place] = cloud.points[i];
    radii_[place] = {radii[i] * radii[i], i};
  });
}

// Only the finer point of a pair has found the other, so the pairs are sorted by the coarser.
void OwnRadiusSearch::reverseFinerLists() {
  const auto forEachList = [&](std::size_t place, const auto& visit) {
    for (auto level = levels_.begin(); level->places.end <= place; ++level)
      visit(level->ofFiner[place - level->places.end]);
  };
  const std::size_t count = points_.size();
  resizeForOverwrite(firstCoarser_, count + 1);
  parallelForEach(count, [&](std::size_t place) {
    std::size_t length = 0;
    forEachList(place, [&](std::span<const std::uint32_t> list) { length += list.size(); });
    firstCoarser_[place] = static_cast<std::uint32_t>(length);
  });
  firstCoarser_[count] = 0;
  const auto pairs = std::reduce(firstCoarser_.begin(), firstCoarser_.end(), std::size_t{0});
  // While it is sorted, a pair takes the room of about eight entries.
  if (8 * pairs > NeighborLists::mostEntries())
    NeighborLists::failToFit(8 * static_cast<double>(pairs), count);
  std::exclusive_scan(firstCoarser_.begin(), firstCoarser_.end(), firstCoarser_.begin(), 0U);

  resizeForOverwrite(coarser_, pairs);
  resizeForOverwrite(finer_, pairs);
  parallelForEach(count, [&](std::size_t place) {
    std::uint32_t* next = coarser_.data() + firstCoarser_[place];
    forEachList(place, [&](std::span<const std::uint32_t> list) {
      next = std::copy(list.begin(), list.end(), next);
    });
    std::fill(finer_.data() + firstCoarser_[place], finer_.data() + firstCoarser_[place + 1],
              radii_[place].name);
  });
  byCoarser_.sort(coarser_, static_cast<std::uint32_t>(count));
}

void OwnRadiusSearch::joinLists() {
  const std::span<const std::uint32_t> firstFiner = byCoarser_.starts();
  // Calls visit(the point's index, its neighbors in its own level, those in the coarser ones).
  const auto forEachPoint = [&](const auto& visit) {
    for (const Level& level : levels_) {
      parallelForEach(level.own.size(), [&](std::size_t k) {
        const std::size_t place = level.places.begin + k;
        visit(radii_[place].name, level.own[k],
              std::span(coarser_.data() + firstCoarser_[place],
                        coarser_.data() + firstCoarser_[place + 1]));
      });
    }
  };
  resizeForOverwrite(lengths_, points_.size());
  forEachPoint([&](std::uint32_t i, auto own, auto coarser) {
    lengths_[i] =
        static_cast<std::uint32_t>(own.size() + coarser.size()) + firstFiner[i + 1] - firstFiner[i];
  });
  lists_.layOut(lengths_);
  forEachPoint([&, order = byCoarser_.order()](std::uint32_t i, auto own, auto coarser) {
    std::uint32_t* next = std::copy(own.begin(), own.end(), lists_.entriesOf(i));
    next = std::copy(coarser.begin(), coarser.end(), next);
    for (const std::uint32_t pair : order.subspan(firstFiner[i], firstFiner[i + 1] - firstFiner[i]))
      *next++ = finer_[pair];
  });
}

float OwnRadiusSearch::usualRadius() const {
  const auto fullest =
      std::ranges::max_element(levels_, {}, [](const Level& level) { return level.own.size(); });
  return fullest == levels_.end() ? 1 : fullest->radius;
}

std::size_t OwnRadiusSearch::memoryBytes() const {
  std::size_t bytes =
      bytesHeld(levelOfPoint_, points_, radii_, firstCoarser_, coarser_, finer_, lengths_) +
      byLevel_.memoryBytes() + byCoarser_.memoryBytes() + finder_.memoryBytes() +
      cross_.memoryBytes() + probe_.memoryBytes() + lists_.memoryBytes();
  for (const Level& level : levels_)
    bytes += level.search.memoryBytes() + level.own.memoryBytes() + level.ofFiner.memoryBytes();
  return bytes;
}

}  // namespace sphlab
