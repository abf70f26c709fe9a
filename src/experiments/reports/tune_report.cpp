#include <fmt/format.h>

#include <algorithm>

#include "core/system/machine.h"
#include "core/text.h"
#include "experiments/idle_settings.h"
#include "experiments/reports/causes.h"
#include "experiments/reports/report.h"

namespace sphlab {
namespace {

constexpr std::size_t kCasesShown = 10;

// Such as "hash, rows, cell 1.5, table auto". The method's idle settings are left out.
std::string shortNameOf(const Settings& settings) {
  const SearchMethodInfo& method = searchMethods()[settings.search.method];
  const auto valueOf = [&](const char* key) {
    const Setting& setting = findSetting(key);
    return setting.format(setting.get(settings));
  };
  std::string name(method.name);
  if (method.hasHash) name += ", " + valueOf("search.hash");
  if (method.hasCells) name += ", cell " + valueOf("search.cell_size");
  if (method.hasTable) name += ", table " + valueOf("search.table_size");
  return name;
}

std::string verdictOn(const Tuning& tuning) {
  if (tuning.ranOutOfTime) {
    return "The budget is too short to confirm a gain on this much work, so the settings given "
           "stay.";
  }
  if (!tuning.gains()) return "Nothing beats the settings given by a clear margin, so they stay.";
  const std::string changes = joined(differencesFrom(tuning.given, tuning.best()), ", ");
  const Estimate gain = inverseOf(tuning.ratio());
  if (tuning.confirmation->isBound) {
    return fmt::format(
        "The search is at least {} times as fast with {}. The settings given were too slow to "
        "finish.",
        figure(gain.low), changes);
  }
  return fmt::format("The search is {} times as fast with {} (99% confidence interval {}).",
                     figure(gain.value), changes, intervalText(gain));
}

std::string searchOptionsOf(const SearchSettings& search) {
  std::string fields =
      fmt::format(R"(.method = "{}", .hash = "{}", .cellSize = {}, .tableSize = {})",
                  searchMethods()[search.method].name, kHashFunctions[search.hash].name,
                  search.cellSize, search.tableSize);
  if (search.hash == kCustomHash) {
    fields +=
        fmt::format(R"(, .multiplierX = {}, .multiplierY = {}, .multiplierZ = {}, .combine = "{}")",
                    search.custom.x, search.custom.y, search.custom.z,
                    search.custom.combine == Combine::kXor ? "xor" : "add");
  }
  return fmt::format("sphlab::SearchOptions{{{}}}", fields);
}

std::vector<Snippet> snippetsOf(const Tuning& tuning) {
  std::vector<Snippet> snippets{
      {"For sphlab", joined(searchAssignmentsOf(tuning.best()), " ", [](const Assignment& each) {
         return "--set " + assignmentText(each);
       })}};
  const SearchSettings& search = tuning.best().search;
  if (searchMethods()[search.method].name != "gpu")
    snippets.push_back({"For the library", searchOptionsOf(search)});
  return snippets;
}

Estimate confirmedMs(const Confirmation& check, std::size_t side) {
  return estimate(
      figuresOf(check.rounds[side], [](const Timing& each) { return each.searchMs(); }));
}

Chart confirmationChart(const Confirmation& check) {
  Chart chart{std::string(chart_title::kConfirmation),
              {"round", 0, static_cast<double>(check.rounds[0].size())},
              {}};
  double highest = 0;
  for (const std::size_t side : {0, 1}) {
    Series& series =
        chart.series.emplace_back(Series{side == 0 ? "A: given" : "B: winner of the races",
                                         kSeriesColors[side], Series::Style::kMarked});
    for (const Timing& round : check.rounds[side])
      series.points.emplace_back(series.points.size() + 1, round.searchMs());
    highest = std::max(highest, 1.5 * confirmedMs(check, side).value);
  }
  chart.y = Axis::upTo("ms a search", highest);
  return chart;
}

// The fastest few, and the settings given.
Chart raceChart(const Tuning& tuning, const SearchSettings& given) {
  std::vector<const TunedCase*> shown;
  for (const TunedCase& each : tuning.tried) {
    if (each.error.empty() && !each.isLowerBound &&
        (shown.size() < kCasesShown || each.settings.search == given))
      shown.push_back(&each);
  }
  Chart chart{std::string(chart_title::kRaces), {}, {}};
  chart.series = {{"given", kSeriesColors[0]}, {"others", kSeriesColors[1]}};
  std::vector<std::string> names;
  for (auto each = shown.rbegin(); each != shown.rend(); ++each) {
    const auto y = static_cast<double>(names.size());
    const double ms = (*each)->typicalMs();
    chart.bars.push_back({{0, y - 0.4},
                          {ms, y + 0.4},
                          kSeriesColors[(*each)->settings.search == given ? 0 : 1],
                          figure(ms)});
    names.push_back(shortNameOf((*each)->settings));
  }
  chart.x = Axis::upTo("ms a search", shown.empty() ? 1 : shown.back()->typicalMs());
  chart.y = Axis::ofNames("", names);
  return chart;
}

// Each method at the best settings that were tried with it.
Table methodsTable(const Tuning& tuning) {
  Table table{"Each method at its best", {{"", "Search, ms", "Trials"}}};
  std::vector<std::size_t> methods;
  for (const TunedCase& each : tuning.tried) {
    if (std::ranges::count(methods, each.settings.search.method) > 0) continue;
    methods.push_back(each.settings.search.method);
    table.rows.push_back({shortNameOf(each.settings),
                          !each.error.empty() ? "failed"
                          : each.isLowerBound ? "too slow"
                                              : figure(each.typicalMs()),
                          withThousands(each.searchMs.size())});
  }
  table.footnote =
      "Rough times from the races, in which a leader stays unless it is clearly beaten.";
  return table;
}

// The one "frame" of each side is its typical step.
std::vector<TimedFrames> sidesOf(const Tuning& tuning) {
  const Confirmation& check = *tuning.confirmation;
  std::vector<TimedFrames> sides{{"A", tuning.given}, {"B", check.winner}};
  for (const std::size_t side : {0, 1}) {
    const auto typical = [&](double Timing::*sum) {
      return estimate(figuresOf(check.rounds[side],
                                [&](const Timing& each) { return each.perStep(each.*sum); }))
          .value;
    };
    FrameRecord& step = sides[side].frames.emplace_back();
    // Trimmed means do not add up, so they only share out the search's time.
    const double buildShare = 1 / (1 + typical(&Timing::queryMs) / typical(&Timing::buildMs));
    step.buildMs = buildShare * confirmedMs(check, side).value;
    step.queryMs = (1 - buildShare) * confirmedMs(check, side).value;
    step.tableSize = sides[side].settings.search.tableSizeFor(tuning.particles);
    sides[side].statistics = check.statistics[side];
  }
  return sides;
}

void addConfirmation(const Tuning& tuning, Report& report) {
  const Confirmation& check = *tuning.confirmation;
  const std::string rounds = counted(check.rounds[0].size(), "fresh round");
  const std::string winner = shortNameOf(check.winner);
  if (!tuning.gains()) {
    report.notes.push_back(fmt::format(
        "B won the races ({}), but in {} it took {} times as long as A, the settings given (99% "
        "confidence interval {}). A gain must be surely over {:g}%.",
        winner, rounds, figure(check.ratio.value), intervalText(check.ratio),
        100 * kLeastDifference));
  } else {
    report.notes.push_back(
        fmt::format("B won the races ({}). In {} it took {} ms a search, against {}{} for A, the "
                    "settings given.",
                    winner, rounds, figure(confirmedMs(check, 1).value),
                    check.isBound ? "over " : "", figure(confirmedMs(check, 0).value)));
  }
  report.charts.push_back(confirmationChart(check));
  const auto stepped = [](const Timing& each) { return each.steps > 0; };
  if (tuning.gains() && check.statistics[0] && check.statistics[1] &&
      std::ranges::all_of(check.rounds[0], stepped))
    report.tables.push_back(searchCausesTable(sidesOf(tuning)));
}

ResultObject fieldsOf(const TunedCase& each) {
  ResultObject fields;
  for (const Assignment& assignment : searchAssignmentsOf(each.settings))
    fields.push_back(fieldOf(assignment));
  if (!each.error.empty()) {
    fields.push_back({"error", each.error});
    return fields;
  }
  fields.insert(fields.end(), {{"search_ms", each.typicalMs()},
                               {"trials", std::uint64_t{each.searchMs.size()}},
                               {"lower_bound", each.isLowerBound}});
  return fields;
}

}  // namespace

Report reportOn(const Tuning& tuning, const Experiment& experiment) {
  Report report;
  report.title = "Tuning on " + experiment.workload->name();
  report.machine = summarize(describeMachine());
  report.verdict = verdictOn(tuning);
  report.snippets = snippetsOf(tuning);
  if (tuning.confirmation) addConfirmation(tuning, report);
  if (tuning.ranOutOfTime || !tuning.isThorough)
    report.notes.emplace_back(
        "There was no time to try everything. Give sphlab tune a larger --budget.");
  report.notes.insert(report.notes.end(), experiment.notes.begin(), experiment.notes.end());
  report.notes.push_back(fmt::format(
      "Tried {} on {} and {}{}.", counted(tuning.tried.size(), "case"),
      counted(tuning.particles, "particle"),
      counted(static_cast<std::uint64_t>(tuning.given.threads), "thread"),
      experiment.workload->water() == nullptr
          ? ""
          : fmt::format(", as the water moves on from {:.1f} s (--skip {})",
                        static_cast<double>(tuning.skip) * kFrameSeconds, tuning.skip)));
  if (tuning.tried.empty()) return report;
  report.charts.push_back(
      raceChart(tuning, withoutIdleSettings(tuning.given, *experiment.workload).search));
  report.tables.push_back(methodsTable(tuning));
  for (const TunedCase& each : tuning.tried) report.figures.push_back(fieldsOf(each));
  return report;
}

}  // namespace sphlab
