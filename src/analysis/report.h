// The outcome of an experiment, as the window, the terminal and the HTML file all show it.
#pragma once

#include <string>
#include <vector>

#include "analysis/chart.h"
#include "analysis/comparison.h"
#include "analysis/sweep.h"
#include "io/recording_reader.h"

namespace sphlab {

struct Table {
  std::string title;
  std::vector<std::vector<std::string>> rows = {};  // The first is the header.
  std::string footnote = {};
};

struct Report {
  std::string title;
  std::string verdict;
  std::vector<std::string> notes;
  std::vector<Chart> charts;
  std::vector<Table> tables;
  std::string machine;
  std::string command;  // That reproduces it.
  std::vector<Run> runs;
};

// `renderer` names the window's OpenGL device, and is empty without a window.
Report reportOn(const Comparison& comparison, const std::string& workload,
                const std::string& renderer);
Report reportOn(const Sweep& sweep, const Workload& workload);
// Each stretch of a recording with settings of its own becomes a run.
Report reportOn(const std::vector<Recording>& recordings);

// Runs every case of validation.h at full size, on the caller's team.
Report validate(const Job& job);
// Those of its charts, known before it runs.
std::vector<std::string> validationChartTitles();

// Adds the runs, with their charts and tables.
void addRuns(Report& report, std::vector<Run> runs);

Table settingsTableOf(const std::vector<Run>& runs);

// To three digits.
std::string figure(double value);

// Assignments such as "search.hash=sum", for where `settings` differs from `base`.
std::vector<std::string> differencesFrom(const Settings& base, const Settings& settings);

}  // namespace sphlab
