#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "analysis/report.h"
#include "core/machine.h"
#include "core/text.h"

namespace sphlab {
namespace {

constexpr const char* kSearchUnit = "ms a search";

std::vector<std::string> valueNames(const SweepAxis& axis) {
  std::vector<std::string> names(axis.values.size());
  std::ranges::transform(axis.values, names.begin(),
                         [&](double value) { return axis.setting->format(value); });
  return names;
}

std::string labelOf(const Setting& setting) {
  return setting.unit.empty() ? std::string(setting.label)
                              : fmt::format("{}, {}", setting.label, setting.unit);
}

std::string caseName(const SweepCase& each) {
  std::vector<std::string> parts(each.assignments.size());
  std::ranges::transform(each.assignments, parts.begin(), [](const Assignment& a) {
    return fmt::format("{}={}", a.setting->key, a.setting->format(a.value));
  });
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::string timeOf(const SweepCase& each) {
  if (!each.error.empty()) return "failed";
  return (each.isLowerBound ? "> " : "") + figure(each.searchMs) + (each.cutShort ? " *" : "");
}

// A curve for each value of the second axis. Against the particle count, both axes are logarithmic.
Chart curveChart(const Sweep& sweep) {
  const SweepAxis& first = sweep.axes[0];
  const bool scaling = first.setting->restarts;
  Chart chart{scaling ? "Scaling of build plus query" : "Build plus query",
              Axis::ofNames(labelOf(*first.setting), valueNames(first)),
              {}};
  glm::dvec2 least(HUGE_VAL);
  glm::dvec2 most(0);
  for (std::size_t k = 0; k < sweep.cases.size(); ++k) {
    const SweepCase& each = sweep.cases[k];
    const std::size_t column = k % first.values.size();
    if (column == 0) {
      const std::size_t row = chart.series.size();
      const std::string name = sweep.axes.size() == 2 ? valueNames(sweep.axes[1])[row] : "";
      chart.series.push_back(
          {name, kSeriesColors[row % kSeriesColors.size()],
           row < kSeriesColors.size() ? Series::Style::kMarked : Series::Style::kDashed});
    }
    if (!each.isMeasured()) continue;
    const glm::dvec2 point(scaling ? each.particles : column, each.searchMs);
    chart.series.back().points.push_back(point);
    least = {std::min(least.x, point.x), std::min(least.y, point.y)};
    most = {std::max(most.x, point.x), std::max(most.y, point.y)};
  }
  chart.y = scaling || most.y > 20 * least.y ? Axis::decades(kSearchUnit, least.y, most.y)
                                             : Axis::upTo(kSearchUnit, most.y);
  if (!scaling) return chart;

  chart.x = Axis::decades("Particles", least.x, most.x);
  for (Series& series : chart.series)
    std::ranges::sort(series.points, {}, [](glm::dvec2 point) { return point.x; });
  for (const auto& [name, power, color] :
       {std::tuple("slope of O(N)", 1.0, 0x94A1B4), {"slope of O(N²)", 2.0, 0xFFFFFF}}) {
    const double endX = std::min(most.x, least.x * std::pow(chart.y.max / least.y, 1 / power));
    chart.series.push_back({name,
                            static_cast<Rgb>(color),
                            Series::Style::kDashed,
                            {least, {endX, least.y * std::pow(endX / least.x, power)}}});
  }
  return chart;
}

Chart heatMap(const Sweep& sweep) {
  // Steadily darker, for each doubling of the excess over the fastest.
  constexpr std::array<std::pair<const char*, Rgb>, 6> kBands{{{"within 6%", 0xF4E94E},
                                                               {"12%", 0x8DD65C},
                                                               {"25%", 0x35B88A},
                                                               {"50%", 0x2A8FA0},
                                                               {"100%", 0x3B64A8},
                                                               {"slower", 0x4B3A96}}};
  Chart chart{"Build plus query, in ms, against the fastest",
              Axis::ofNames(labelOf(*sweep.axes[0].setting), valueNames(sweep.axes[0])),
              Axis::ofNames(labelOf(*sweep.axes[1].setting), valueNames(sweep.axes[1]))};
  for (const auto& [name, color] : kBands) chart.series.push_back({name, color});
  for (std::size_t k = 0; k < sweep.cases.size(); ++k) {
    const SweepCase& each = sweep.cases[k];
    const glm::dvec2 center(k % chart.x.names.size(), k / chart.x.names.size());
    const double excess =
        each.isMeasured() ? each.searchMs / sweep.fastest()->searchMs - 1 : HUGE_VAL;
    const double band =
        std::clamp(std::ceil(std::log2(std::max(excess, 1e-9) * 16)), 0.0, kBands.size() - 1.0);
    chart.bars.push_back({center - 0.48, center + 0.48,
                          kBands[static_cast<std::size_t>(band)].second, timeOf(each)});
  }
  return chart;
}

// Where the fastest of the second axis changes as the particles grow in number.
void noteCrossings(const Sweep& sweep, Report& report) {
  const std::size_t columns = sweep.axes[0].values.size();
  const auto bestAt = [&](std::size_t column) {
    const SweepCase* best = &sweep.cases[column];
    for (std::size_t k = column; k < sweep.cases.size(); k += columns) {
      if (sweep.cases[k].isMeasured() &&
          (!best->isMeasured() || sweep.cases[k].searchMs < best->searchMs))
        best = &sweep.cases[k];
    }
    return best;
  };
  const auto nameOf = [&](const SweepCase* each) {
    return sweep.axes[1].setting->format(each->assignments[1].value);
  };
  for (std::size_t column = 1; column < columns; ++column) {
    const SweepCase* const before = bestAt(column - 1);
    const SweepCase* const after = bestAt(column);
    if (nameOf(before) == nameOf(after)) continue;
    report.notes.push_back(fmt::format("{} leads at {} particles, and {} at {}.", nameOf(before),
                                       withThousands(before->particles), nameOf(after),
                                       withThousands(after->particles)));
  }
}

}  // namespace

Report reportOn(const Sweep& sweep, const Workload& workload) {
  Report report;
  report.title = "Sweep on " + workload.scene.name;
  report.machine = summarize(describeMachine());
  const bool scaling = sweep.axes[0].setting->restarts;
  const SweepCase* best = sweep.fastest();
  report.verdict = "No case could be measured.";
  if (best != nullptr) {
    for (const SweepCase& each : sweep.cases) {
      if (scaling && each.isMeasured() &&
          std::pair(each.particles, -each.searchMs) > std::pair(best->particles, -best->searchMs))
        best = &each;
    }
    report.verdict =
        fmt::format("Fastest{}: {}, at {} ms for build plus query.",
                    scaling ? " at the largest size" : "", caseName(*best), figure(best->searchMs));
    if (sweep.axes.size() == 2 && !scaling) report.charts.push_back(heatMap(sweep));
    report.charts.push_back(curveChart(sweep));
    if (sweep.axes.size() == 2 && scaling) noteCrossings(sweep, report);
  }
  report.notes.push_back(
      fmt::format("Each time is the median over the steps of {} rounds of {}. There is no "
                  "confidence interval; settle close cases with Compare.",
                  kSweepRounds, counted(workload.frames, "frame")));
  if (std::ranges::any_of(sweep.axes, [](const SweepAxis& axis) {
        return axis.setting->key.starts_with("fluid.");
      })) {
    report.notes.emplace_back(
        "The workloads differ from case to case, since a setting of the water is varied.");
  }

  Table cases{"Cases", {{"", "Search, ms", "Whole step, ms"}}};
  for (const SweepCase& each : sweep.cases) {
    cases.rows.push_back(
        {caseName(each), timeOf(each), each.stepMs > 0 ? figure(each.stepMs) : "–"});
    if (each.cutShort)
      cases.footnote =
          "* Cut short because it would have taken too long. After >, not even one search had "
          "finished.";
    if (!each.error.empty())
      report.notes.push_back(fmt::format("{}: {}.", caseName(each), each.error));
  }
  report.tables = {cases, settingsTableOf({Run{"unless varied", workload.scene.settings}})};
  return report;
}

}  // namespace sphlab
