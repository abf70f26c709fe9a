#include "experiments/reports/causes.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/text.h"
#include "experiments/reports/stages.h"

namespace sphlab {
namespace {

// Something counted in both runs, which may explain why one is slower.
struct Factor {
  std::string_view name;
  double slow;
  double fast;

  // 1 where a run has no such count.
  double ratio() const { return slow > 0 && fast > 0 ? slow / fast : 1; }
};

template <class Value>
Factor meanFactor(std::string_view name, const TimedFrames& slow, const TimedFrames& fast,
                  Value FrameRecord::*member) {
  return {name, slow.meanOf(member), fast.meanOf(member)};
}

std::string countFigure(double count) {
  const bool isWhole = std::abs(count - std::round(count)) < 0.005;
  return isWhole ? withThousands(std::llround(count)) : figure(count);
}

// The counts that the time of `stage` grows with.
std::vector<Factor> factorsOf(const Stage& stage, const TimedFrames& slow,
                              const TimedFrames& fast) {
  if (stage.time == &FrameRecord::solveMs)
    return {meanFactor("solver iterations a frame", slow, fast, &FrameRecord::iterations)};
  const auto slotsOf = [](const TimedFrames& run) {
    return searchMethods()[run.settings.search.method].hasTable
               ? run.meanOf(&FrameRecord::tableSize)
               : 0;
  };
  if (stage.time == &FrameRecord::buildMs)
    return {{"slots in the table", slotsOf(slow), slotsOf(fast)}};
  if (stage.time != &FrameRecord::queryMs) return {};
  Factor candidates{"candidates a particle", slow.candidatesPerParticle(),
                    fast.candidatesPerParticle()};
  if (!slow.statistics || !fast.statistics) return {candidates};
  const CandidateStatistics& more = slow.statistics->candidates;
  const CandidateStatistics& fewer = fast.statistics->candidates;
  if (more.collisions - fewer.collisions > (more.total() - fewer.total()) / 2)
    candidates.name = "candidates a particle, through collisions";
  return {candidates, {"cells visited a query", more.cellsVisited, fewer.cellsVisited}};
}

std::string sentenceOn(const Factor& factor, const TimedFrames& slow, const TimedFrames& fast) {
  return fmt::format("The largest cause is the {}: {} in {}, against {} in {}", factor.name,
                     countFigure(factor.slow), slow.letter(), countFigure(factor.fast),
                     fast.letter());
}

// The stage that loses the most time, and the count behind that. `unit` is what the runs' frames
// are.
std::string costliestStage(const TimedFrames& slow, const TimedFrames& fast, bool onlySearch,
                           std::string_view unit) {
  const Stage& stage = *std::ranges::max_element(kFrameStages, {}, [&](const Stage& each) {
    const bool isSearch = each.time == &FrameRecord::buildMs || each.time == &FrameRecord::queryMs;
    return isSearch || !onlySearch ? slow.meanOf(each.time) - fast.meanOf(each.time) : -HUGE_VAL;
  });
  const std::string times = fmt::format("{} takes {} ms a {} in {}, against {} in {}", stage.name,
                                        figure(slow.meanOf(stage.time)), unit, slow.letter(),
                                        figure(fast.meanOf(stage.time)), fast.letter());
  // A count that differs far less than the time explains little.
  const double leastRatio =
      std::max(1.1, std::pow(meanFactor("", slow, fast, stage.time).ratio(), 0.25));
  const std::vector<Factor> factors = factorsOf(stage, slow, fast);
  const auto factor = std::ranges::max_element(factors, {}, &Factor::ratio);
  if (factor == factors.end() || factor->ratio() < leastRatio)
    return fmt::format("The largest cause is that {}.", times);
  return fmt::format("{}. {}.", sentenceOn(*factor, slow, fast), times);
}

// A row for the total and one for each part. The total is that of the parts as they are printed.
void addSum(Table& table, const std::vector<std::string>& labels, int decimals,
            const std::vector<TimedFrames>& runs,
            FunctionRef<std::vector<double>(const TimedFrames&)> partsOf) {
  const std::size_t top = table.rows.size();
  for (const std::string& label : labels)
    table.rows.push_back({table.rows.size() == top ? label : "   " + label});
  const double scale = std::pow(10, decimals);
  for (const TimedFrames& run : runs) {
    std::size_t row = top;
    double total = 0;
    for (const double part : partsOf(run)) {
      const double printed = std::round(part * scale) / scale;
      total += printed;
      table.rows[++row].push_back(fmt::format("{:.{}f}", printed, decimals));
    }
    table.rows[top].push_back(fmt::format("{:.{}f}", total, decimals));
  }
}

void addStages(Table& table, const std::vector<TimedFrames>& runs) {
  std::vector<std::string> labels{"Frame, ms"};
  for (const Stage& stage : kFrameStages) labels.emplace_back(stage.name);
  labels.emplace_back("Measuring");
  addSum(table, labels, 3, runs, [](const TimedFrames& run) {
    std::vector<double> parts;
    double rest = run.meanOf(&FrameRecord::frameMs);
    for (const Stage& stage : kFrameStages) rest -= parts.emplace_back(run.meanOf(stage.time));
    parts.push_back(std::max(0.0, rest));
    return parts;
  });
  for (const Stage& stage : kStages) {
    if (stage.isInFrame || runs[0].meanOf(&FrameRecord::drawMs) == 0) continue;
    addRow(table, fmt::format("{}, ms beside the frame", stage.name), runs,
           [&](const TimedFrames& run) { return figure(run.meanOf(stage.time)); });
  }
}

void addSearchStatistics(Table& table, const std::vector<TimedFrames>& runs) {
  addSum(table, {"Candidates a particle", "neighbors", "too far", "from collisions"}, 1, runs,
         [](const TimedFrames& run) {
           const CandidateStatistics& candidates = run.statistics->candidates;
           return std::vector{candidates.neighbors, candidates.tooFar, candidates.collisions};
         });
  addRow(table, "Cells visited a query", runs, [](const TimedFrames& run) {
    return searchMethods()[run.settings.search.method].hasCells
               ? countFigure(run.statistics->candidates.cellsVisited)
               : "no cells";
  });
  addRow(table, "Cells sharing a slot", runs, [](const TimedFrames& run) {
    const TableStatistics& cells = run.statistics->table;
    return run.statistics->hasTable
               ? withThousands(cells.sharingCells) + " of " + withThousands(cells.occupiedCells)
               : "no table";
  });
  addRow(table, "Search memory, MB", runs, [](const TimedFrames& run) {
    return figure(static_cast<double>(run.statistics->memoryBytes) / 1e6);
  });
  if (std::ranges::any_of(
          runs, [](const TimedFrames& run) { return run.statistics->device.has_value(); })) {
    for (const DeviceStage& stage : kDeviceStages) {
      addRow(table, fmt::format("GPU {}, ms a search", stage.name), runs,
             [&](const TimedFrames& run) {
               return figure(run.statistics->device ? (*run.statistics->device).*stage.time : NAN);
             });
    }
  }
}

}  // namespace

std::string largestCause(const TimedFrames& slow, const TimedFrames& fast, bool onlySearch) {
  const Factor threads{"number of threads", static_cast<double>(slow.settings.threads),
                       static_cast<double>(fast.settings.threads)};
  if (threads.ratio() != 1 && isSameWater(slow.settings, fast.settings) &&
      slow.settings.search == fast.settings.search)
    return sentenceOn(threads, slow, fast) + '.';

  // A frame's time is its steps, times its particles, times the cost of a particle's step.
  const Factor steps = meanFactor("steps a frame", slow, fast, &FrameRecord::steps);
  const Factor particles = meanFactor("number of particles", slow, fast, &FrameRecord::particles);
  const double cost = meanFactor("", slow, fast, &FrameRecord::frameMs).ratio() /
                      (steps.ratio() * particles.ratio());
  const Factor& amount = steps.ratio() > particles.ratio() ? steps : particles;
  if (amount.ratio() > std::max(cost, 1.0)) return sentenceOn(amount, slow, fast) + '.';

  return costliestStage(slow, fast, onlySearch, "frame");
}

std::string largestStage(const TimedFrames& run) {
  const Stage& stage = *std::ranges::max_element(
      kFrameStages, {}, [&](const Stage& each) { return run.meanOf(each.time); });
  return fmt::format("The largest part of {}'s frame is {}: {} of {} ms.", run.letter(), stage.name,
                     figure(run.meanOf(stage.time)), figure(run.meanOf(&FrameRecord::frameMs)));
}

Table causesTable(const std::vector<TimedFrames>& runs, std::string opening) {
  Table table = tableFor("Why", runs);
  table.opening = std::move(opening);
  addStages(table, runs);
  addRow(table, "Particles", runs, [](const TimedFrames& run) {
    return withThousands(std::llround(run.meanOf(&FrameRecord::particles)));
  });
  for (const auto& row : {std::pair("Steps a frame", &FrameRecord::steps),
                          {"Solver iterations a frame", &FrameRecord::iterations}}) {
    // Still points have no solver, and a recording may lack the column.
    addRow(table, row.first, runs, [&](const TimedFrames& run) {
      return run.meanOf(row.second) > 0 ? countFigure(run.meanOf(row.second)) : "–";
    });
  }
  if (runs[0].statistics) {
    addSearchStatistics(table, runs);
    table.footnote = fmt::format(
        "Candidates and cells visited are means over {} steps, spread over the timed frames. The "
        "rows below them are of the last step.",
        kRepeats);
  } else {
    addRow(table, "Candidates a particle", runs,
           [](const TimedFrames& run) { return figure(run.candidatesPerParticle()); });
  }
  return table;
}

Table searchCausesTable(const std::vector<TimedFrames>& runs) {
  Table table = tableFor("Why", runs);
  table.opening = costliestStage(runs[0], runs[1], true, "search");
  addSum(table, {"Search, ms", "Build", "Query"}, 3, runs, [](const TimedFrames& run) {
    return std::vector{run.meanOf(&FrameRecord::buildMs), run.meanOf(&FrameRecord::queryMs)};
  });
  addSearchStatistics(table, runs);
  return table;
}

}  // namespace sphlab
