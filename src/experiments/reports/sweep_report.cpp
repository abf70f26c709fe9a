#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/system/machine.h"
#include "core/text.h"
#include "experiments/idle_settings.h"
#include "experiments/reports/report.h"

namespace sphlab {
namespace {

struct Measure {
  double SweepCase::*time;
  const char* title;
  const char* phrase;
  const char* unit;
};

constexpr Measure kSearchMeasure{&SweepCase::searchMs, "Build plus query", "build plus query",
                                 "ms a search"};
constexpr Measure kFrameMeasure{&SweepCase::frameMs, "Whole frame", "the whole frame",
                                "ms a frame"};

const Measure& measureOf(const Sweep& sweep) {
  return sweep.onlySearchDiffers ? kSearchMeasure : kFrameMeasure;
}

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
  return joined(each.assignments, ", ", assignmentText);
}

std::string timeOf(const SweepCase& each, const Measure& measure) {
  if (!each.error.empty()) return "failed";
  const bool isLonger = each.isLowerBound || (each.stepMs == 0 && &measure == &kFrameMeasure);
  return (isLonger ? "> " : "") + figure(each.*measure.time) + (each.cutShort ? " *" : "");
}

// A curve for each value of the second axis. Against the particle count, both axes are logarithmic.
Chart curveChart(const Sweep& sweep, const Measure& measure) {
  const SweepAxis& first = sweep.axes[0];
  const bool scaling = first.setting->restarts();
  Chart chart{scaling ? fmt::format("Scaling of {}", measure.phrase) : measure.title,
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
    const glm::dvec2 point(scaling ? each.particles : column, each.*measure.time);
    chart.series.back().points.push_back(point);
    least = {std::min(least.x, point.x), std::min(least.y, point.y)};
    most = {std::max(most.x, point.x), std::max(most.y, point.y)};
  }
  chart.y = scaling || most.y > 20 * least.y ? Axis::decades(measure.unit, least.y, most.y)
                                             : Axis::upTo(measure.unit, most.y);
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

Chart heatMap(const Sweep& sweep, const SweepCase& fastest) {
  const Measure& measure = measureOf(sweep);
  // One step darker for each doubling of the time beyond the fastest case's.
  constexpr std::array<std::pair<const char*, Rgb>, 6> kBands{{{"within 6%", 0xF4E94E},
                                                               {"12%", 0x8DD65C},
                                                               {"25%", 0x35B88A},
                                                               {"50%", 0x2A8FA0},
                                                               {"100%", 0x3B64A8},
                                                               {"slower", 0x4B3A96}}};
  Chart chart{fmt::format("{}, in ms, against the fastest", measure.title),
              Axis::ofNames(labelOf(*sweep.axes[0].setting), valueNames(sweep.axes[0])),
              Axis::ofNames(labelOf(*sweep.axes[1].setting), valueNames(sweep.axes[1]))};
  for (const auto& [name, color] : kBands) chart.series.push_back({name, color});
  for (std::size_t k = 0; k < sweep.cases.size(); ++k) {
    const SweepCase& each = sweep.cases[k];
    const glm::dvec2 center(k % chart.x.names.size(), k / chart.x.names.size());
    const double excess =
        each.isMeasured() ? each.*measure.time / fastest.*measure.time - 1 : HUGE_VAL;
    const double band =
        std::clamp(std::ceil(std::log2(std::max(excess, 1e-9) * 16)), 0.0, kBands.size() - 1.0);
    chart.bars.push_back({center - 0.48, center + 0.48,
                          kBands[static_cast<std::size_t>(band)].second, timeOf(each, measure)});
  }
  return chart;
}

// Notes each particle count at which another value of the second axis takes the lead. A tie is no
// lead.
void noteCrossings(const Sweep& sweep, Report& report) {
  const auto nameOf = [&](const SweepCase* each) {
    return sweep.axes[1].setting->format(each->assignments[1].value);
  };
  const SweepCase* before = nullptr;
  for (std::size_t column = 0; column < sweep.axes[0].values.size(); ++column) {
    const std::vector<const SweepCase*> leaders = sweep.leaders(column);
    if (leaders.size() != 1) continue;
    const SweepCase* const after = leaders[0];
    if (before != nullptr && nameOf(before) != nameOf(after)) {
      report.notes.push_back(fmt::format("{} leads at {} particles, and {} at {}.", nameOf(before),
                                         withThousands(before->particles), nameOf(after),
                                         withThousands(after->particles)));
    }
    before = after;
  }
}

// The place along the first axis of the measured case with the most particles.
std::size_t largestColumn(const Sweep& sweep) {
  const auto largest = std::ranges::max_element(sweep.cases, {}, [](const SweepCase& each) {
    return std::pair(each.isMeasured(), each.particles);
  });
  return static_cast<std::size_t>(largest - sweep.cases.begin()) % sweep.axes[0].values.size();
}

std::string verdictOn(const std::vector<const SweepCase*>& leaders, std::string_view where,
                      const Measure& measure) {
  const std::string time =
      fmt::format("{} ms for {}", figure(leaders[0]->*measure.time), measure.phrase);
  if (leaders.size() == 1)
    return fmt::format("Fastest{}: {}, at {}.", where, caseName(*leaders[0]), time);
  const bool isSameWork = std::ranges::all_of(
      leaders, [&](const SweepCase* each) { return each->effective == leaders[0]->effective; });
  return fmt::format("No winner{}: {} cases {}, at {}.", where, leaders.size(),
                     isSameWork ? "do the same work" : "cannot be told apart", time);
}

void addVerdictAndCharts(const Sweep& sweep, Report& report) {
  const bool hasTwoAxes = sweep.axes.size() == 2;
  const bool scaling = sweep.axes[0].setting->restarts();
  // Between sizes, the smallest would always win.
  const bool isAtLargest = scaling && hasTwoAxes;
  const std::vector<const SweepCase*> leaders =
      isAtLargest ? sweep.leaders(largestColumn(sweep)) : sweep.leaders();
  if (leaders.empty()) {
    report.verdict = "No case could be measured.";
    return;
  }
  report.verdict = verdictOn(leaders, isAtLargest ? " at the largest size" : "", measureOf(sweep));
  if (leaders.size() > 1) {
    std::vector<std::string> names;
    for (const SweepCase& each : sweep.cases) {
      if (std::ranges::count(leaders, &each) > 0) names.push_back(caseName(each));
    }
    report.notes.push_back(fmt::format("Tied: {}.", joined(names, "; ")));
  }
  if (isAtLargest) noteCrossings(sweep, report);
  if (hasTwoAxes && !scaling) report.charts.push_back(heatMap(sweep, *leaders[0]));
  if (!sweep.onlySearchDiffers) report.charts.push_back(curveChart(sweep, kFrameMeasure));
  report.charts.push_back(curveChart(sweep, kSearchMeasure));
}

void addSweepNotes(const Sweep& sweep, const Experiment& experiment,
                   std::vector<std::string>& notes) {
  std::vector<Settings> tried;
  std::vector<std::size_t> counts;
  for (const SweepCase& each : sweep.cases) {
    tried.push_back(withAssignments(experiment.settings, each.assignments));
    if (each.error.empty()) {
      counts.push_back(each.particles);
    } else {
      notes.push_back(fmt::format("{}: {}.", caseName(each), each.error));
    }
  }
  std::ranges::move(idleSettingNotes(tried, *experiment.workload), std::back_inserter(notes));
  notes.insert(notes.end(), experiment.notes.begin(), experiment.notes.end());
  if (!counts.empty()) notes.push_back(fmt::format("Timed on {}.", particleRange(counts)));
  notes.push_back(
      fmt::format("Each time is the median over {} rounds of {}. There is no confidence interval, "
                  "and times within {:g}% are a tie; settle close cases with Compare.",
                  kSweepRounds, counted(experiment.frames, "frame"), 100 * kLeastDifference));
  if (std::ranges::any_of(sweep.cases, [&](const SweepCase& each) {
        return !isSameWater(each.effective, sweep.cases[0].effective);
      })) {
    notes.emplace_back(
        "The workloads differ from case to case, since a setting of the water is varied.");
  }
}

Table casesTable(const Sweep& sweep) {
  Table table{"Cases", {{"", "Search, ms", "Whole step, ms", "Whole frame, ms", "Particles"}}};
  for (const SweepCase& each : sweep.cases) {
    table.rows.push_back({caseName(each), timeOf(each, kSearchMeasure),
                          each.stepMs > 0 ? figure(each.stepMs) : "–", timeOf(each, kFrameMeasure),
                          each.error.empty() ? withThousands(each.particles) : "–"});
    if (each.cutShort)
      table.footnote =
          "* Cut short because it would have taken too long. After >, not even one step had "
          "finished.";
  }
  return table;
}

}  // namespace

Report reportOn(const Sweep& sweep, const Experiment& experiment) {
  Report report;
  report.title = "Sweep on " + experiment.workload->name();
  report.machine = summarize(describeMachine());
  addVerdictAndCharts(sweep, report);
  addSweepNotes(sweep, experiment, report.notes);
  report.tables = {casesTable(sweep),
                   settingsTableOf({TimedFrames{"unless varied", experiment.settings}})};
  return report;
}

}  // namespace sphlab
