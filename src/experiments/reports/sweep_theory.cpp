#include "experiments/reports/sweep_theory.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/text.h"
#include "search/inspect/ideal_hash.h"

namespace sphlab {
namespace {

using Cases = std::vector<const SweepCase*>;

constexpr Rgb kTheoryColor = 0xFFFFFF;
constexpr const char* kTheoryName = "ideal random hash";

const TableStatistics& tableOf(const SweepCase* each) {
  return each->counts->statistics.table;
}

double cellsOf(const SweepCase* each) {
  return static_cast<double>(tableOf(each).occupiedCells);
}

CandidateStatistics idealCandidatesOf(const SweepCase* each) {
  const SearchCounts& counts = *each->counts;
  return idealCandidates(
      {each->particles, counts.layout.domain.flat ? 2 : 3, counts.statistics.candidates.neighbors},
      counts.cellSize, counts.statistics.hasTable ? counts.layout.tableSize : 0);
}

// One for each curve: the cases that differ only in the setting `along`.
std::vector<std::pair<std::string, Cases>> curvesOf(const Cases& cases, const Setting* along) {
  std::vector<std::pair<std::string, Cases>> curves;
  for (const SweepCase* each : cases) {
    std::vector<Assignment> others = each->assignments;
    std::erase_if(others, [&](const Assignment& other) { return other.setting == along; });
    const std::string name =
        others.empty() ? "measured" : joined(others, ", ", [](const Assignment& other) {
          return other.setting->format(other.value);
        });
    auto curve = std::ranges::find(curves, name, [](const auto& named) { return named.first; });
    if (curve == curves.end()) curve = curves.insert(curve, {name, {}});
    curve->second.push_back(each);
  }
  return curves;
}

// Says what the names in the legend are, to follow the label of an axis.
std::string curvesNote(const Cases& cases, const Setting* along) {
  std::vector<std::string> labels;
  for (const Assignment& each : cases[0]->assignments) {
    if (each.setting != along) labels.push_back(lowercase(each.setting->label));
  }
  return labels.empty() ? "" : ". Colors: " + joined(labels, ", ");
}

Series seriesOf(std::string name, std::size_t number, Series::Style style, const Cases& cases,
                FunctionRef<glm::dvec2(const SweepCase*)> pointOf) {
  Series series{std::move(name), kSeriesColors[number % kSeriesColors.size()], style};
  std::ranges::transform(cases, std::back_inserter(series.points), pointOf);
  std::ranges::sort(series.points, {}, [](glm::dvec2 point) { return point.x; });
  return series;
}

// A count of the table against the load.
struct TableShare {
  std::string_view title;
  const char* unit;
  std::size_t TableStatistics::*measured;
  double (*ideal)(double cells, double slots);
  bool isOfSlots;  // Or else of the occupied cells.

  double percentOf(double count, double cells, double slots) const {
    return 100 * count / (isOfSlots ? slots : cells);
  }
};

Chart tableChart(const TableShare& share, const Cases& cases, const Setting* along) {
  const auto [least, most] = std::ranges::minmax(
      cases, {}, [](const SweepCase* each) { return tableOf(each).loadFactor(); });
  Chart chart{std::string(share.title),
              Axis::decades("Load, in cells a slot" + curvesNote(cases, along),
                            tableOf(least).loadFactor(), tableOf(most).loadFactor()),
              {share.unit, 0, 100}};
  // At a given load, the number of cells hardly matters.
  Series theory{kTheoryName, kTheoryColor};
  constexpr int kPieces = 60;
  const double cells = cellsOf(most);
  for (int k = 0; k <= kPieces; ++k) {
    const double load = chart.x.min * std::pow(chart.x.max / chart.x.min, 1.0 * k / kPieces);
    const double slots = std::max(cells / load, 1.0);
    theory.points.emplace_back(load, share.percentOf(share.ideal(cells, slots), cells, slots));
  }
  for (const auto& [name, curve] : curvesOf(cases, along)) {
    chart.series.push_back(seriesOf(
        name, chart.series.size(), Series::Style::kMarked, curve, [&](const SweepCase* each) {
          const TableStatistics& table = tableOf(each);
          return glm::dvec2(table.loadFactor(),
                            share.percentOf(static_cast<double>(table.*share.measured),
                                            cellsOf(each), table.tableSize));
        }));
  }
  chart.series.push_back(std::move(theory));
  return chart;
}

// Each curve has its own theory, since that depends on the table.
Chart candidatesChart(const Cases& cases, const Setting* along) {
  Chart chart{std::string(chart_title::kCandidates), {}, {}};
  glm::dvec2 most(0);
  std::size_t number = 0;
  for (const auto& [name, curve] : curvesOf(cases, along)) {
    for (const bool isIdeal : {true, false}) {
      chart.series.push_back(seriesOf(
          isIdeal ? "" : name, number, isIdeal ? Series::Style::kDashed : Series::Style::kMarked,
          curve, [&](const SweepCase* each) {
            const glm::dvec2 point(
                each->counts->cellSize,
                (isIdeal ? idealCandidatesOf(each) : each->counts->statistics.candidates).total());
            most = {std::max(most.x, point.x), std::max(most.y, point.y)};
            return point;
          }));
    }
    ++number;
  }
  chart.series.push_back({kTheoryName, kTheoryColor, Series::Style::kDashed});
  chart.x = Axis::upTo("Cell size, radii" + curvesNote(cases, along), most.x);
  chart.y = Axis::upTo("a particle", most.y);
  return chart;
}

// Null if none of the keys is varied; otherwise the first that is.
const Setting* firstVaried(const Sweep& sweep, std::initializer_list<std::string_view> keys) {
  for (const std::string_view key : keys) {
    for (const SweepAxis& axis : sweep.axes) {
      if (axis.setting->key == key) return axis.setting;
    }
  }
  return nullptr;
}

void addTableTheory(const Sweep& sweep, Cases cases, Report& report) {
  std::erase_if(cases, [](const SweepCase* each) { return !each->counts->statistics.hasTable; });
  const bool variesTable = std::ranges::any_of(sweep.axes, [](const SweepAxis& axis) {
    return axis.setting->kind == Setting::Kind::kSearch && axis.setting->key != "search.method" &&
           axis.setting->key != "search.cell_size";
  });
  if (!variesTable || cases.empty()) return;
  const Setting* const along = firstVaried(
      sweep, {"search.table_size", "search.cell_size", "fluid.particles", "fluid.spacing"});
  for (const TableShare& share :
       {TableShare{chart_title::kOccupiedSlots, "% of slots", &TableStatistics::occupiedSlots,
                   idealOccupiedSlots, true},
        TableShare{chart_title::kCollisions, "% of cells that share a slot",
                   &TableStatistics::sharingCells, idealSharingCells, false}})
    report.charts.push_back(tableChart(share, cases, along));

  const SweepCase* const worst = std::ranges::max(cases, {}, [](const SweepCase* each) {
    return static_cast<double>(tableOf(each).collidingPairs) /
           (1 + idealCollidingPairs(cellsOf(each), tableOf(each).tableSize));
  });
  report.notes.push_back(fmt::format("{}. {}.", caseName(*worst),
                                     explainCollisions(tableOf(worst), worst->counts->layout)));
}

void addCandidateTheory(const Sweep& sweep, const Cases& cases, Report& report) {
  const Setting* const along = firstVaried(sweep, {"search.cell_size"});
  if (along == nullptr || cases.empty()) return;
  report.charts.push_back(candidatesChart(cases, along));
  const SweepCase* const farthest = std::ranges::max(cases, {}, [](const SweepCase* each) {
    return std::abs(std::log((1 + each->counts->statistics.candidates.total()) /
                             (1 + idealCandidatesOf(each).total())));
  });
  report.notes.push_back(fmt::format(
      "{}. {}.", caseName(*farthest),
      explainCandidates(farthest->counts->statistics.candidates, idealCandidatesOf(farthest))));
}

}  // namespace

void addTheory(const Sweep& sweep, Report& report) {
  Cases counted;
  for (const SweepCase& each : sweep.cases) {
    if (each.counts) counted.push_back(&each);
  }
  addTableTheory(sweep, counted, report);
  addCandidateTheory(sweep, counted, report);
}

void addTheoryFields(const SweepCase& each, ResultObject& fields) {
  if (!each.counts) return;
  const SearchStatistics& statistics = each.counts->statistics;
  fields.insert(fields.end(),
                {{"candidates_per_particle", statistics.candidates.total()},
                 {"ideal_candidates_per_particle", idealCandidatesOf(&each).total()}});
  if (!statistics.hasTable) return;
  const TableStatistics& table = statistics.table;
  const double cells = cellsOf(&each);
  fields.insert(fields.end(), {{"load", table.loadFactor()},
                               {"occupied_slots", std::uint64_t{table.occupiedSlots}},
                               {"ideal_occupied_slots", idealOccupiedSlots(cells, table.tableSize)},
                               {"sharing_cells", std::uint64_t{table.sharingCells}},
                               {"ideal_sharing_cells", idealSharingCells(cells, table.tableSize)},
                               {"collisions", explainCollisions(table, each.counts->layout)}});
}

}  // namespace sphlab
