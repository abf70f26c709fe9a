// The outcome of an experiment, as the window, the terminal and the HTML file all show it.
#pragma once

#include <string>
#include <vector>

#include "charts/chart.h"
#include "experiments/comparison.h"
#include "experiments/reports/fields.h"
#include "experiments/sweep.h"
#include "experiments/tune.h"
#include "io/recordings/recording_reader.h"

namespace sphlab {

struct Table {
  std::string title;
  std::vector<std::vector<std::string>> rows = {};  // The first is the header.
  std::string footnote = {};
  std::string opening = {};  // A sentence or two above the rows.
  bool isWide = false;       // It needs the whole width of the page.
};

// A line to paste elsewhere.
struct Snippet {
  std::string label;
  std::string text;
};

struct Report {
  std::string title;
  std::string verdict;
  std::vector<Snippet> snippets;
  std::vector<std::string> notes;
  std::vector<Chart> charts;
  std::vector<Table> tables;
  std::string machine;
  std::string command;  // That reproduces it.
  std::vector<TimedFrames> runs;
  std::vector<ResultObject> figures;  // Unrounded: one for each run, case or check.
};

// A chart's file is named after its title, which must be known before the experiment runs.
namespace chart_title {
inline constexpr std::string_view kFrameTimes = "Frame times";
inline constexpr std::string_view kPercentiles = "Percentiles of the frame time";
inline constexpr std::string_view kStages = "Where a frame goes";
inline constexpr std::array kOfRuns{kFrameTimes, kPercentiles, kStages};

inline constexpr std::string_view kHeatMap = "Against the fastest";
inline constexpr std::string_view kSearch = "Build plus query";
inline constexpr std::string_view kFrame = "Whole frame";
inline constexpr std::string_view kOccupiedSlots = "Occupied slots";
inline constexpr std::string_view kCollisions = "Collisions";
inline constexpr std::string_view kCandidates = "Candidates";
inline constexpr std::array kOfSweep{kHeatMap,       kSearch,     kFrame,
                                     kOccupiedSlots, kCollisions, kCandidates};

inline constexpr std::string_view kConfirmation = "Confirmation";
inline constexpr std::string_view kRaces = "Fastest in the races";
inline constexpr std::array kOfTuning{kConfirmation, kRaces};
}  // namespace chart_title

// `renderer` names the window's OpenGL device, and is empty without a window.
Report reportOn(const Comparison& comparison, const std::string& workload,
                const std::string& renderer);
Report reportOn(const Sweep& sweep, const Experiment& experiment);
Report reportOn(const Tuning& tuning, const Experiment& experiment);
// Each stretch of a recording with settings of its own becomes a run.
Report reportOn(const std::vector<Recording>& recordings);

// Adds the runs, with their charts, tables and figures. `cause` opens the table "Why".
void addTimedFrames(Report& report, std::vector<TimedFrames> runs, std::string cause);

// A table with a column for each run, and a row of it.
Table tableFor(std::string title, const std::vector<TimedFrames>& runs);
void addRow(Table& table, const std::string& label, const std::vector<TimedFrames>& runs,
            FunctionRef<std::string(const TimedFrames&)> cellOf);

Table settingsTableOf(const std::vector<TimedFrames>& runs);

// To three digits.
std::string figure(double value);

// "1.20 to 1.35".
std::string intervalText(const Estimate& estimate);

// "1,200 particles", or "1,200 to 1,350 particles". There is at least one count.
std::string particleRange(const std::vector<std::size_t>& counts);

// Such as "search.hash=sum".
std::string assignmentText(const Assignment& assignment);

// Such as "search.hash=sum, search.cell_size=2".
std::string caseName(const SweepCase& each);

ResultField fieldOf(const Assignment& assignment);

// Adds ratio, ratio_low and ratio_high.
void addRatio(ResultObject& fields, const Estimate& ratio);

// The assignments' texts, for where `settings` differs from `base`.
std::vector<std::string> differencesFrom(const Settings& base, const Settings& settings);

}  // namespace sphlab
