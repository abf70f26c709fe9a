#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/system/machine.h"
#include "core/text.h"
#include "experiments/idle_settings.h"
#include "experiments/reports/sweep_theory.h"

namespace sphlab {
namespace {

struct Measure {
  Estimate SweepCase::*time;
  std::string_view title;
  const char* phrase;
  const char* unit;
};

constexpr Measure kSearchMeasure{&SweepCase::searchMs, chart_title::kSearch, "build plus query",
                                 "ms a search"};
constexpr Measure kFrameMeasure{&SweepCase::frameMs, chart_title::kFrame, "the whole frame",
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

std::string timeOf(const SweepCase& each, const Measure& measure) {
  if (!each.error.empty()) return "failed";
  const bool isLonger = each.isLowerBound || (each.stepMs == 0 && &measure == &kFrameMeasure);
  return (isLonger ? "> " : "") + figure((each.*measure.time).value) + (each.cutShort ? " *" : "");
}

// A curve for each value of the second axis. Against the particle count, both axes are logarithmic.
Chart curveChart(const Sweep& sweep, const Measure& measure) {
  const SweepAxis& first = sweep.axes[0];
  const bool scaling = first.setting->restarts();
  Chart chart{
      std::string(measure.title), Axis::ofNames(labelOf(*first.setting), valueNames(first)), {}};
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
    const Estimate& time = each.*measure.time;
    const glm::dvec2 point(scaling ? each.particles : column, time.value);
    Series& series = chart.series.back();
    const auto place =
        std::ranges::count_if(series.points, [&](glm::dvec2 other) { return other.x <= point.x; });
    series.points.insert(series.points.begin() + place, point);
    series.intervals.emplace(series.intervals.begin() + place, time.low, time.high);
    least = {std::min(least.x, point.x), std::min(least.y, point.y)};
    // A very wide interval runs off the chart instead of flattening it.
    most = {std::max(most.x, point.x), std::max(most.y, std::min(time.high, 1.5 * point.y))};
  }
  chart.y = scaling || most.y > 20 * least.y ? Axis::decades(measure.unit, least.y, most.y)
                                             : Axis::upTo(measure.unit, most.y);
  if (!scaling) return chart;

  chart.x = Axis::decades("Particles", least.x, most.x);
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

Chart heatMap(const Sweep& sweep, const std::vector<const SweepCase*>& leaders) {
  const Measure& measure = measureOf(sweep);
  // After the tie, one step darker for each doubling of the time beyond the fastest case's.
  constexpr std::array<std::pair<const char*, Rgb>, 6> kBands{{{"tied", 0xF4E94E},
                                                               {"within 12%", 0x8DD65C},
                                                               {"25%", 0x35B88A},
                                                               {"50%", 0x2A8FA0},
                                                               {"100%", 0x3B64A8},
                                                               {"slower", 0x4B3A96}}};
  Chart chart{std::string(chart_title::kHeatMap),
              Axis::ofNames(labelOf(*sweep.axes[0].setting), valueNames(sweep.axes[0])),
              Axis::ofNames(labelOf(*sweep.axes[1].setting), valueNames(sweep.axes[1]))};
  chart.x.label += fmt::format(". Figures are {}", measure.unit);
  for (const auto& [name, color] : kBands) chart.series.push_back({name, color});
  for (std::size_t k = 0; k < sweep.cases.size(); ++k) {
    const SweepCase& each = sweep.cases[k];
    const glm::dvec2 center(k % chart.x.names.size(), k / chart.x.names.size());
    const double excess = each.isMeasured()
                              ? (each.*measure.time).value / (leaders[0]->*measure.time).value - 1
                              : HUGE_VAL;
    const double doublings = std::ceil(std::log2(std::max(excess, 1e-9) * 16));
    const double band = std::ranges::count(leaders, &each) > 0
                            ? 0
                            : std::clamp(doublings, 1.0, kBands.size() - 1.0);
    chart.bars.push_back({center - 0.48, center + 0.48,
                          kBands[static_cast<std::size_t>(band)].second, timeOf(each, measure)});
  }
  return chart;
}

// Notes each particle count at which another value of the second axis takes the lead. A tie is no
// lead.
void noteCrossings(const Sweep& sweep, Report& report) {
  const auto valueOf = [&](const SweepCase* each) {
    return sweep.axes[1].setting->format(each->assignments[1].value);
  };
  const SweepCase* before = nullptr;
  for (std::size_t column = 0; column < sweep.axes[0].values.size(); ++column) {
    const std::vector<const SweepCase*> leaders = sweep.leaders(column);
    if (leaders.size() != 1) continue;
    const SweepCase* const after = leaders[0];
    if (before != nullptr && valueOf(before) != valueOf(after)) {
      report.notes.push_back(fmt::format("{} leads at {} particles, and {} at {}.", valueOf(before),
                                         withThousands(before->particles), valueOf(after),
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

// Such as "search.cell_size=1, 2 with search.hash=rows; 1 with sum".
std::string namesOf(std::vector<const SweepCase*> cases) {
  std::ranges::sort(cases);
  const auto valueOf = [](const Assignment& each) { return each.setting->format(each.value); };
  std::string names = fmt::format("{}=", cases[0]->assignments[0].setting->key);
  bool hasSecondKey = false;
  for (std::size_t k = 0; k < cases.size(); ++k) {
    const std::vector<Assignment>& own = cases[k]->assignments;
    const bool isLast = k + 1 == cases.size();
    const bool endsRow =
        own.size() == 2 && (isLast || cases[k + 1]->assignments[1].value != own[1].value);
    names += valueOf(own[0]);
    if (endsRow)
      names +=
          " with " + (std::exchange(hasSecondKey, true) ? valueOf(own[1]) : assignmentText(own[1]));
    names += isLast ? "" : endsRow ? "; " : ", ";
  }
  return names;
}

std::string verdictOn(const std::vector<const SweepCase*>& leaders, std::string_view where,
                      const Measure& measure) {
  const Estimate& ms = leaders[0]->*measure.time;
  const std::string time = fmt::format("{} ms for {}", figure(ms.value), measure.phrase);
  if (leaders.size() == 1) {
    return fmt::format("Fastest{}: {}, at {} (99% confidence interval {}).", where,
                       caseName(*leaders[0]), time, intervalText(ms));
  }
  const bool isSameWork = std::ranges::all_of(
      leaders, [&](const SweepCase* each) { return each->effective == leaders[0]->effective; });
  return fmt::format("No winner{}: {} cases {}, at about {}. Tied: {}.", where, leaders.size(),
                     isSameWork ? "do the same work" : "cannot be told apart", time,
                     namesOf(leaders));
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
  if (isAtLargest) noteCrossings(sweep, report);
  if (hasTwoAxes && !scaling) report.charts.push_back(heatMap(sweep, leaders));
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
  notes.push_back(fmt::format(
      "Each time is from {} rounds of {}, with its 99% confidence interval. Cases are held against "
      "the fastest round by round, so two may differ although their intervals overlap.",
      kSweepRounds, counted(experiment.frames, "frame")));
  if (std::ranges::any_of(sweep.cases, [&](const SweepCase& each) {
        return !isSameWater(each.effective, sweep.cases[0].effective);
      })) {
    notes.emplace_back(
        "The workloads differ from case to case, since a setting of the water is varied.");
  }
}

// Sizes do not compete, so there each case is held against the fastest of its size.
Table casesTable(const Sweep& sweep) {
  const bool scaling = sweep.axes[0].setting->restarts();
  Table table{"Cases", {{"", "Search, ms", "Frame, ms", "Interval", "Over the fastest"}}};
  table.isWide = true;
  if (scaling) table.rows[0].emplace_back("Particles");
  std::vector<const SweepCase*> leaders = sweep.leaders();
  for (std::size_t k = 0; k < sweep.cases.size(); ++k) {
    const SweepCase& each = sweep.cases[k];
    if (scaling && sweep.axes.size() == 2) leaders = sweep.leaders(k % sweep.axes[0].values.size());
    std::vector<std::string>& row = table.rows.emplace_back(std::vector<std::string>{
        caseName(each), timeOf(each, kSearchMeasure), timeOf(each, kFrameMeasure), "–", "–"});
    if (scaling) row.push_back(each.error.empty() ? withThousands(each.particles) : "–");
    if (!each.isMeasured()) continue;
    const Estimate ratio = sweep.against(*leaders[0], each).ratio;
    row[3] = intervalText(each.*sweep.measure());
    row[4] = std::ranges::count(leaders, &each) == 0
                 ? fmt::format("{} ({})", figure(ratio.value), intervalText(ratio))
             : leaders.size() > 1 ? "tied"
                                  : "fastest";
  }
  table.footnote = fmt::format("Intervals and ratios are of {}.", measureOf(sweep).phrase);
  if (std::ranges::any_of(sweep.cases, &SweepCase::cutShort)) {
    table.footnote +=
        " * Cut short because it would have taken too long. After >, not even one step had "
        "finished.";
  }
  return table;
}

std::vector<ResultObject> figuresOf(const Sweep& sweep) {
  const std::vector<const SweepCase*> leaders = sweep.leaders();
  std::vector<ResultObject> figures;
  for (const SweepCase& each : sweep.cases) {
    ResultObject& fields = figures.emplace_back();
    std::ranges::transform(each.assignments, std::back_inserter(fields), fieldOf);
    if (!each.error.empty()) {
      fields.push_back({"error", each.error});
      continue;
    }
    fields.insert(fields.end(), {{"particles", std::uint64_t{each.particles}},
                                 {"search_ms", each.searchMs.value},
                                 {"step_ms", each.stepMs},
                                 {"frame_ms", each.frameMs.value},
                                 {"tied", std::ranges::count(leaders, &each) > 0},
                                 {"cut_short", each.cutShort},
                                 {"lower_bound", each.isLowerBound}});
    if (!each.isMeasured()) continue;
    const Estimate& time = each.*sweep.measure();
    fields.insert(fields.end(), {{"low_ms", time.low}, {"high_ms", time.high}});
    addRatio(fields, sweep.against(*leaders[0], each).ratio);
    addTheoryFields(each, fields);
  }
  return figures;
}

}  // namespace

std::string caseName(const SweepCase& each) {
  return joined(each.assignments, ", ", assignmentText);
}

Report reportOn(const Sweep& sweep, const Experiment& experiment) {
  Report report;
  report.title = "Sweep on " + experiment.workload->name();
  report.machine = summarize(describeMachine());
  addVerdictAndCharts(sweep, report);
  addTheory(sweep, report);
  addSweepNotes(sweep, experiment, report.notes);
  report.tables = {casesTable(sweep),
                   settingsTableOf({TimedFrames{"unless varied", experiment.settings}})};
  report.figures = figuresOf(sweep);
  return report;
}

}  // namespace sphlab
