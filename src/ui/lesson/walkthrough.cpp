#include "ui/lesson/walkthrough.h"

#include <algorithm>

#include "core/sorting/counting_sort.h"

namespace sphlab {

Walkthrough::Walkthrough()
    : points{{0.45F, 0.55F}, {-2.4F, 2.3F},  {1.2F, 0.8F},  {-0.3F, 0.25F},  {2.5F, -1.4F},
             {0.7F, 1.25F},  {-1.5F, -0.6F}, {0.2F, -0.3F}, {2.3F, 2.4F},    {-0.7F, 1.6F},
             {1.6F, -0.5F},  {-2.6F, -1.5F}, {0.8F, 0.3F},  {-1.3F, 2.5F},   {1.75F, 1.45F},
             {-0.5F, -1.4F}, {-2.2F, 0.6F},  {2.7F, 0.4F},  {-1.7F, -0.25F}, {0.4F, 2.6F}},
      settings{.hash = 1, .tableSize = 16} {}

Walkthrough::Arrays Walkthrough::build() const {
  Arrays arrays;
  arrays.layout = HashLayout({points, 2, 1, {}, &kArea}, settings);
  arrays.counts.resize(settings.tableSize);
  for (const Point& point : points) {
    arrays.cells.push_back(arrays.layout.grid.cellOf(point));
    arrays.slots.push_back(arrays.layout.slotOf(arrays.cells.back()));
    ++arrays.counts[arrays.slots.back()];
  }
  CountingSort table;
  table.sort(arrays.slots, settings.tableSize);
  arrays.starts.assign(table.starts().begin(), table.starts().end());
  arrays.order.assign(table.order().begin(), table.order().end());
  return arrays;
}

Walkthrough::Query Walkthrough::query(const Arrays& arrays, std::uint32_t point,
                                      bool withTutorialBug) const {
  Query query;
  query.timesTested.resize(points.size());
  const auto [x, y, z] = arrays.cells[point];
  CellRange{{x - 1, y - 1, z}, {x + 1, y + 1, z}}.forEachCell([&](const Cell& cell) {
    const std::uint32_t slot = arrays.layout.slotOf(cell);
    const bool isRepeat = std::ranges::count(query.visits, slot, &Visit::slot) > 0;
    query.visits.push_back({cell, slot, isRepeat});
    if (isRepeat && !withTutorialBug) return;

    for (std::uint32_t place = arrays.starts[slot]; place < arrays.starts[slot + 1]; ++place) {
      const std::uint32_t other = arrays.order[place];
      if (other == point) continue;
      ++query.timesTested[other];
      const float dx = points[point][0] - points[other][0];
      const float dy = points[point][1] - points[other][1];
      if (dx * dx + dy * dy < 1) query.neighbors.push_back(other);
    }
  });
  return query;
}

int Walkthrough::Query::timesFound(std::uint32_t point) const {
  return static_cast<int>(std::ranges::count(neighbors, point));
}

bool Walkthrough::Query::hasDuplicates() const {
  return std::ranges::any_of(neighbors, [&](std::uint32_t point) { return timesFound(point) > 1; });
}

std::optional<std::uint32_t> Walkthrough::victimOfBug(std::uint32_t start) const {
  const Arrays arrays = build();
  for (std::size_t k = 0; k < points.size(); ++k) {
    const auto point = static_cast<std::uint32_t>((start + k) % points.size());
    if (query(arrays, point, true).hasDuplicates()) return point;
  }
  return std::nullopt;
}

}  // namespace sphlab
