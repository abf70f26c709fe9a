// The charts and tables that any set of runs gets.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/text.h"
#include "experiments/idle_settings.h"
#include "experiments/reports/causes.h"
#include "experiments/reports/report.h"
#include "experiments/reports/stages.h"
#include "experiments/summary.h"

namespace sphlab {
namespace {

// A long name would not fit; the notes above the charts give each in full.
std::string legendOf(const TimedFrames& run) {
  return run.name.size() <= 28 ? run.name : run.letter();
}

Chart traceChart(const std::vector<TimedFrames>& runs) {
  Chart chart{std::string(chart_title::kFrameTimes), {"timed frame"}, {}};
  double slowest = 0;
  for (std::size_t k = 0; k < runs.size(); ++k) {
    const std::vector<double> times = runs[k].valuesOf(&FrameRecord::frameMs);
    chart.series.push_back(
        {legendOf(runs[k]), kSeriesColors[k], Series::Style::kLine, thinKeepingSpikes(times, 500)});
    chart.x.max = std::max(chart.x.max, static_cast<double>(times.size()));
    slowest = std::max(slowest, std::ranges::max(times));
  }
  chart.y = Axis::upTo("ms", slowest);
  return chart;
}

Chart percentileChart(const std::vector<TimedFrames>& runs) {
  constexpr std::array kPercents{1.0, 10.0, 25.0, 50.0, 75.0, 90.0, 95.0, 99.0, 99.9, 100.0};
  std::vector<std::string> names(kPercents.size());
  std::ranges::transform(kPercents, names.begin(),
                         [](double percent) { return fmt::format("{}", percent); });
  Chart chart{
      std::string(chart_title::kPercentiles), Axis::ofNames("% of frames at or below", names), {}};
  double slowest = 0;
  for (std::size_t k = 0; k < runs.size(); ++k) {
    std::vector<double> times = runs[k].valuesOf(&FrameRecord::frameMs);
    std::ranges::sort(times);
    Series& series = chart.series.emplace_back(
        Series{legendOf(runs[k]), kSeriesColors[k], Series::Style::kMarked});
    for (std::size_t x = 0; x < kPercents.size(); ++x)
      series.points.emplace_back(x, percentileOf(times, kPercents[x]));
    slowest = std::max(slowest, times.back());
  }
  chart.y = Axis::upTo("ms", slowest);
  return chart;
}

Chart stageChart(const std::vector<TimedFrames>& runs) {
  Chart chart{std::string(chart_title::kStages), {}, {}};
  std::vector<std::string> names;
  double longest = 0;
  for (auto run = runs.rbegin(); run != runs.rend(); ++run) {
    const auto y = static_cast<double>(names.size());
    names.push_back(run->letter());
    double x = 0;
    for (const Stage& stage : kFrameStages) {
      if (run == runs.rbegin()) chart.series.push_back({std::string(stage.name), stage.color});
      const double time = run->meanOf(stage.time);
      chart.bars.push_back({{x, y - 0.3}, {x + time, y + 0.3}, stage.color, figure(time)});
      x += time;
    }
    longest = std::max(longest, x);
  }
  chart.x = Axis::upTo("mean ms a frame", longest);
  chart.y = Axis::ofNames("", names);
  return chart;
}

Table summaryTable(const std::vector<TimedFrames>& runs) {
  Table table = tableFor("Frame time", runs);
  std::vector<Summary> summaries;
  summaries.reserve(runs.size());
  for (const TimedFrames& run : runs)
    summaries.push_back(summarize(run.valuesOf(&FrameRecord::frameMs)));
  const auto summaryOf = [&](const TimedFrames& run) { return summaries[&run - runs.data()]; };
  addRow(table, "Frames", runs,
         [](const TimedFrames& run) { return withThousands(run.frames.size()); });
  for (const auto& row : {std::pair("Mean, ms", &Summary::mean),
                          {"p50, ms", &Summary::p50},
                          {"p95, ms", &Summary::p95},
                          {"p99, ms", &Summary::p99},
                          {"Maximum, ms", &Summary::max}}) {
    addRow(table, row.first, runs,
           [&](const TimedFrames& run) { return figure(summaryOf(run).*row.second); });
  }
  addRow(table, "Frames a second", runs,
         [&](const TimedFrames& run) { return figure(1000 / summaryOf(run).mean); });
  addRow(table, "1% low, frames a second", runs,
         [&](const TimedFrames& run) { return figure(1000 / summaryOf(run).meanOfWorstPercent); });
  table.footnote =
      "A rate is 1000 over a mean time. The 1% low is that rate for the slowest 1% of the frames, "
      "and at least one.";
  return table;
}

ResultObject summaryFields(const TimedFrames& run) {
  const Summary frame = summarize(run.valuesOf(&FrameRecord::frameMs));
  ResultObject fields{{"name", run.name},
                      {"frames", std::uint64_t{run.frames.size()}},
                      {"mean_ms", frame.mean},
                      {"p50_ms", frame.p50},
                      {"p95_ms", frame.p95},
                      {"p99_ms", frame.p99},
                      {"max_ms", frame.max},
                      {"fps", 1000 / frame.mean},
                      {"low_1_percent_fps", 1000 / frame.meanOfWorstPercent},
                      {"build_ms", run.meanOf(&FrameRecord::buildMs)},
                      {"query_ms", run.meanOf(&FrameRecord::queryMs)},
                      {"order_ms", run.meanOf(&FrameRecord::orderMs)},
                      {"solve_ms", run.meanOf(&FrameRecord::solveMs)},
                      {"particles", run.meanOf(&FrameRecord::particles)},
                      {"steps_per_frame", run.meanOf(&FrameRecord::steps)},
                      {"candidates_per_particle", run.candidatesPerParticle()}};
  if (run.statistics) {
    const CandidateStatistics& candidates = run.statistics->candidates;
    fields.push_back({"neighbors_per_particle", candidates.neighbors});
    fields.push_back({"too_far_per_particle", candidates.tooFar});
    fields.push_back({"collisions_per_particle", candidates.collisions});
    fields.push_back({"cells_per_query", candidates.cellsVisited});
    fields.push_back({"memory_bytes", std::uint64_t{run.statistics->memoryBytes}});
  }
  return fields;
}

}  // namespace

Table tableFor(std::string title, const std::vector<TimedFrames>& runs) {
  Table table{std::move(title), {{""}}};
  for (const TimedFrames& run : runs) table.rows[0].push_back(run.letter());
  return table;
}

void addRow(Table& table, const std::string& label, const std::vector<TimedFrames>& runs,
            FunctionRef<std::string(const TimedFrames&)> cellOf) {
  std::vector<std::string>& row = table.rows.emplace_back(1, label);
  for (const TimedFrames& run : runs) row.push_back(cellOf(run));
}

void addTimedFrames(Report& report, std::vector<TimedFrames> runs, std::string cause) {
  report.charts = {traceChart(runs), percentileChart(runs), stageChart(runs)};
  report.tables = {summaryTable(runs), causesTable(runs, std::move(cause)), settingsTableOf(runs)};
  std::ranges::transform(runs, std::back_inserter(report.figures), summaryFields);
  report.runs = std::move(runs);
}

Table settingsTableOf(const std::vector<TimedFrames>& runs) {
  Table table = tableFor("Settings", runs);
  const auto add = [&](const Setting& setting) {
    if (std::ranges::none_of(
            runs, [&](const TimedFrames& run) { return setting.isInForce(run.settings); }))
      return;
    addRow(table, std::string(setting.key), runs, [&](const TimedFrames& run) {
      if (!setting.isInForce(run.settings)) return std::string("follows");
      const double value = setting.get(run.settings);
      return setting.format(&setting == &radiusSetting() ? roundToDigits(value, 7) : value);
    });
  };
  const bool showsCustomHash = std::ranges::any_of(runs, [](const TimedFrames& run) {
    return run.settings.search.hash == kCustomHash || run.settings.search.custom != Multipliers();
  });
  for (const Setting& setting : settingsTable()) {
    if (isOfCustomHash(setting) && !showsCustomHash) continue;
    if (runs[0].settings.radius == 0 || !setting.changesWater()) add(setting);
  }
  add(radiusSetting());
  return table;
}

std::string figure(double value) {
  if (!std::isfinite(value)) return "–";
  if (value >= 999.5) return withThousands(std::llround(value));
  return fmt::format("{:.{}f}", value,
                     value >= 99.95                  ? 0
                     : value >= 9.995                ? 1
                     : value >= 0.9995 || value == 0 ? 2
                     : value >= 0.01                 ? 3
                                                     : 5);
}

std::string intervalText(const Estimate& estimate) {
  return fmt::format("{} to {}", figure(estimate.low), figure(estimate.high));
}

std::string particleRange(const std::vector<std::size_t>& counts) {
  const auto [least, most] = std::ranges::minmax(counts);
  return (least == most ? "" : withThousands(least) + " to ") + counted(most, "particle");
}

std::string assignmentText(const Assignment& assignment) {
  return fmt::format("{}={}", assignment.setting->key,
                     assignment.setting->format(assignment.value));
}

ResultField fieldOf(const Assignment& assignment) {
  return {assignment.setting->key, assignment.setting->format(assignment.value)};
}

void addRatio(ResultObject& fields, const Estimate& ratio) {
  fields.insert(fields.end(),
                {{"ratio", ratio.value}, {"ratio_low", ratio.low}, {"ratio_high", ratio.high}});
}

std::vector<std::string> differencesFrom(const Settings& base, const Settings& settings) {
  std::vector<std::string> differences;
  for (const Assignment& each : assignmentsBetween(base, settings))
    differences.push_back(assignmentText(each));
  return differences;
}

}  // namespace sphlab
