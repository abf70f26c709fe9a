// The outcome of an experiment, as the window, the terminal and the HTML file all show it.
#pragma once

#include <string>
#include <vector>

#include "charts/chart.h"
#include "experiments/comparison.h"
#include "experiments/sweep.h"
#include "io/recordings/recording_reader.h"

namespace sphlab {

struct Table {
  std::string title;
  std::vector<std::vector<std::string>> rows = {};  // The first is the header.
  std::string footnote = {};
  std::string opening = {};  // A sentence or two above the rows.
};

struct Report {
  std::string title;
  std::string verdict;
  std::vector<std::string> notes;
  std::vector<Chart> charts;
  std::vector<Table> tables;
  std::string machine;
  std::string command;  // That reproduces it.
  std::vector<TimedFrames> runs;
};

// `renderer` names the window's OpenGL device, and is empty without a window.
Report reportOn(const Comparison& comparison, const std::string& workload,
                const std::string& renderer);
Report reportOn(const Sweep& sweep, const Experiment& experiment);
// Each stretch of a recording with settings of its own becomes a run.
Report reportOn(const std::vector<Recording>& recordings);

// Adds the runs, with their charts and tables. `cause` opens the table "Why".
void addTimedFrames(Report& report, std::vector<TimedFrames> runs, std::string cause);

// A table with a column for each run, and a row of it.
Table tableFor(std::string title, const std::vector<TimedFrames>& runs);
void addRow(Table& table, const std::string& label, const std::vector<TimedFrames>& runs,
            FunctionRef<std::string(const TimedFrames&)> cellOf);

Table settingsTableOf(const std::vector<TimedFrames>& runs);

// To three digits.
std::string figure(double value);

// "1,200 particles", or "1,200 to 1,350 particles". There is at least one count.
std::string particleRange(const std::vector<std::size_t>& counts);

// Such as "search.hash=sum".
std::string assignmentText(const Assignment& assignment);

// Those texts, for where `settings` differs from `base`.
std::vector<std::string> differencesFrom(const Settings& base, const Settings& settings);

}  // namespace sphlab
