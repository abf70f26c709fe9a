#include "experiments/tune.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/error.h"
#include "experiments/idle_settings.h"
#include "experiments/summary.h"

namespace sphlab {
namespace {

// Shares of the budget.
constexpr double kLeadInShare = 0.2;
constexpr double kEarliestRacesEnd = 0.4;
constexpr double kLatestRacesEnd = 0.65;
constexpr double kTrialShare = 1.0 / 1000;  // For the timed steps of one trial, or one step.

constexpr std::size_t kMostRaceRounds = 6;
constexpr std::size_t kFinalists = 3;  // They go on to the next race.
constexpr double kHopeless = 4;        // Times as slow as the fastest.
constexpr std::size_t kLeastConfirmations = 4;
constexpr std::size_t kMostConfirmations = 60;

// In the order of the races. The method comes last, to meet the flat hash at its best.
constexpr std::array kTunedKeys{"search.cell_size", "search.hash", "search.table_size",
                                "search.method"};

// The likeliest first, since a large workload has no time for all.
std::vector<double> valuesToTry(const Setting& setting, std::size_t particles) {
  std::vector<double> values;
  if (setting.domain.hasAuto) values.push_back(setting.domain.autoValue());
  if (setting.key == "search.cell_size")
    values.insert(values.end(), {1, 2, 1.5, 3, 4, 0.75, 6, 1.25, 2.5, 8, 0.5});
  if (setting.key == "search.table_size") {
    const double usual = SearchSettings().tableSizeFor(particles);
    for (const double share : {0.25, 0.5, 2.0, 0.125, 4.0, 0.0625})
      values.push_back(std::clamp<double>(share * usual, 1, kMaxTableSize));
  }
  // The library has no gpu method, and a custom hash is the user's to make.
  for (const Choice& choice : setting.domain.choices) {
    if (choice.name != "gpu" && choice.name != "custom")
      values.push_back(setting.parse(choice.name));
  }
  return values;
}

class Tuner {
 public:
  Tuner(const Experiment& experiment, double seconds, const Job& job)
      : job_(job),
        start_(startOf(experiment, experiment.settings, job.part(0, 0))),
        budget_(seconds),
        began_(job.timer.seconds()),
        result_{experiment.settings} {}

  Tuning run(std::uint64_t leadIn) {
    moveOnToward(leadIn);
    result_.skip = start_->lastFrame().frame;
    result_.particles = start_->cloud().points.size();
    if (result_.particles == 0) throw InputError("there is no water to tune for");

    // The settings given are case 0. They may be hopeless, so the default sets the pace.
    ranking_ = {caseOf(result_.given.search)};
    if (const std::size_t usual = caseOf({}); usual != 0) ranking_.push_back(usual);
    if (calibrate()) runRaces();
    result_.ranOutOfTime = result_.tried[0].searchMs.empty();
    if (ranking_[0] != 0) confirm(result_.tried[ranking_[0]].settings);
    // What was not tried may well beat the settings given.
    result_.ranOutOfTime |= !result_.isThorough && !result_.gains();

    std::erase_if(result_.tried, [](const TunedCase& each) {
      return each.searchMs.empty() && each.error.empty();
    });
    std::ranges::stable_sort(result_.tried, {}, &TunedCase::typicalMs);
    return std::move(result_);
  }

 private:
  // A case in one race.
  struct Runner {
    std::size_t index;
    TunedCase timed = {};
  };

  double spent() const { return job_.timer.seconds() - began_; }
  double secondsUntil(double share) const { return share * budget_ - spent(); }
  void showProgress() const { job_.onProgress(std::min(spent() / budget_, 1.0)); }

  // Step by step, since one frame of fine water can outlast the budget.
  void moveOnToward(std::uint64_t frame) {
    if (start_->lastFrame().frame >= frame) return;
    const std::unique_ptr<Workload> ahead = start_->copy();
    withThreads(result_.given.threads, [&] {
      while (start_->lastFrame().frame < frame && secondsUntil(kLeadInShare) > 0) {
        showProgress();
        if (ahead->step(job_.cancel)) start_ = ahead->copy();
        if (job_.cancel) throw Cancelled();
      }
    });
  }

  // Its place in result_.tried, which it shares with all settings that do the same work.
  std::size_t caseOf(const SearchSettings& search) {
    Settings settings = result_.given;
    settings.search = search;
    settings.search = withoutIdleSettings(settings, *start_).search;
    const auto index = static_cast<std::size_t>(
        std::ranges::find(result_.tried, settings, &TunedCase::settings) - result_.tried.begin());
    if (index == result_.tried.size()) result_.tried.push_back({settings});
    return index;
  }

  Timing time(const Settings& settings, double seconds) const {
    showProgress();
    return runTrial(*start_, settings, {.steps = steps_}, seconds, job_);
  }

  // Chooses the length of a trial. False if not even one step fits into the time.
  bool calibrate() {
    const double before = spent();
    const Timing first =
        time(result_.tried[ranking_.back()].settings, secondsUntil(kLatestRacesEnd));
    if (first.steps == 0) return false;
    const double stepSeconds = first.wholeMs / 1000;
    const double steps = std::clamp(std::floor(kTrialShare * budget_ / stepSeconds), 1.0, 200.0);
    steps_ = static_cast<std::uint64_t>(steps);
    quickestTrial_ = spent() - before + (steps - 1) * stepSeconds;
    return true;
  }

  // One setting at a time, and then again, since the best of each depends on the others. A race's
  // first round may overrun its share, so a large workload spends its time on trying more cases.
  void runRaces() {
    constexpr std::size_t kRaces = 2 * kTunedKeys.size() + 1;
    const double confirming = 2 * (kLeastConfirmations + 2) * quickestTrial_;
    const double end = std::clamp(1 - confirming / budget_, kEarliestRacesEnd, kLatestRacesEnd);
    const double firstRound = secondsUntil(end) / 3;
    std::size_t fullRaces = 0;
    for (std::size_t k = 0; k < kRaces && secondsUntil(end) > 0; ++k) {
      std::vector<Runner> runners;
      const auto enter = [&](std::size_t index) {
        if (std::ranges::count(runners, index, &Runner::index) == 0) runners.push_back({index});
      };
      for (const std::size_t index : ranking_) {
        if (k == 0 || (runners.size() < kFinalists && isInReach(index))) enter(index);
      }
      if (k + 1 < kRaces) {
        for (const std::size_t index : variantsIn(findSetting(kTunedKeys[k % kTunedKeys.size()])))
          enter(index);
      }
      const double left = secondsUntil(end);
      const bool isFull = race(std::move(runners), spent() + std::min(firstRound, left),
                               spent() + left / static_cast<double>(kRaces - k));
      if (isFull && k < kTunedKeys.size()) ++fullRaces;
    }
    result_.isThorough = fullRaces == kTunedKeys.size();
  }

  bool isInReach(std::size_t index) const {
    return result_.tried[index].typicalMs() <= 1.25 * result_.tried[ranking_[0]].typicalMs();
  }

  // Of the best case so far that reads the setting. Those that were dear to try are not tried
  // again.
  std::vector<std::size_t> variantsIn(const Setting& setting) {
    std::vector<std::size_t> variants;
    for (const std::size_t base : ranking_) {
      bool isRead = false;
      for (const double value : valuesToTry(setting, result_.particles)) {
        Settings varied = result_.tried[base].settings;
        setting.set(varied, value);
        const std::size_t index = caseOf(varied.search);
        if (index == base) continue;
        isRead = true;
        const TunedCase& each = result_.tried[index];
        if (each.error.empty() && each.spentSeconds < budget_ / 50) variants.push_back(index);
      }
      if (isRead) break;
    }
    return variants;
  }

  void timeRunner(Runner& runner) {
    TunedCase& each = result_.tried[runner.index];
    const double before = spent();
    try {
      constexpr double kLeastSeconds = 0.005;  // The system may put a thread aside for that long.
      const Timing timing = time(each.settings, kHopeless * quickestTrial_ + kLeastSeconds);
      each.searchMs.push_back(timing.searchMs());
      each.isLowerBound &= !timing.isWarm;
      runner.timed.searchMs.push_back(timing.searchMs());
      if (!timing.cutShort) quickestTrial_ = std::min(quickestTrial_, spent() - before);
    } catch (const std::exception& failure) {
      if (job_.cancel || runner.index == 0) throw;
      each.error = runner.timed.error = describe(failure);
    }
    each.spentSeconds += spent() - before;
  }

  // Successive halving: from the second round on, the slower half drops out. The runners then lead
  // the ranking. The ends are in seconds of the budget. True if there was time for all to start.
  bool race(std::vector<Runner> runners, double firstRoundEnd, double end) {
    // The leader so far stays unless another is faster by enough to count.
    const auto scoreOf = [leader = ranking_[0]](const Runner& runner) {
      return runner.timed.typicalMs() * (runner.index == leader ? 1 - kLeastDifference : 1);
    };
    const auto rankFirst = [&](std::span<Runner> field) {
      std::ranges::stable_sort(field, {}, scoreOf);
    };
    std::span field(runners);
    for (std::size_t k = 0; k < field.size(); ++k) {
      if (k >= 2 && spent() > firstRoundEnd) {
        field = field.first(k);
      } else {
        timeRunner(field[k]);
      }
    }
    const std::span<const Runner> started = field;
    rankFirst(field);
    for (std::size_t round = 1; round < kMostRaceRounds; ++round) {
      while (scoreOf(field.back()) > kHopeless * scoreOf(field[0]))
        field = field.first(field.size() - 1);
      if (round > 1)
        field = field.first(std::min(field.size(), std::max(kFinalists, field.size() / 2)));
      if (field.size() < 2 || spent() + static_cast<double>(field.size()) * quickestTrial_ > end)
        break;
      for (const std::size_t k : turnOrder(field.size(), round)) timeRunner(field[k]);
      rankFirst(field);
    }
    for (auto runner = started.rbegin(); runner != started.rend(); ++runner) {
      std::erase(ranking_, runner->index);
      if (runner->timed.error.empty()) ranking_.insert(ranking_.begin(), runner->index);
    }
    return started.size() == runners.size();
  }

  void confirm(const Settings& winner) {
    Confirmation check{winner};
    const std::array sides{result_.given, winner};
    // Counting takes about as long as a few searches.
    for (const std::size_t side : {0, 1}) {
      const TunedCase& each = result_.tried[side == 0 ? 0 : ranking_[0]];
      if (!each.isLowerBound && each.typicalMs() / 1000 < budget_ / 200)
        check.statistics[side] = countSearch(*start_, sides[side], job_).statistics;
    }
    std::array<std::vector<double>, 2> ms;
    for (double lastRound = 0; ms[0].size() < kMostConfirmations;) {
      const std::size_t round = ms[0].size();
      const bool isNeeded = round < kLeastConfirmations;
      const double left = secondsUntil(1);
      if (left <= (isNeeded ? 0 : lastRound)) break;
      // The settings given may be hopeless, and must leave time for the rounds still needed.
      const std::array shares{
          isNeeded ? 1.0 / static_cast<double>(kLeastConfirmations - round + 1) : 1, 1.0};
      std::array<Timing, 2> timings;
      for (const std::size_t side : turnOrder(2, round))
        timings[side] = time(sides[side], shares[side] * secondsUntil(1));
      if (!timings[1].isWarm || (!isNeeded && (timings[0].cutShort || timings[1].cutShort))) break;
      // Like against like: a warm-up takes longer than the searches after it.
      const bool isCold = timings[0].steps == 0 || timings[1].steps == 0;
      for (const std::size_t side : {0, 1}) {
        ms[side].push_back(isCold ? timings[side].warmUpMs : timings[side].searchMs());
        check.rounds[side].push_back(timings[side]);
      }
      check.isBound |= !timings[0].isWarm;
      lastRound = left - secondsUntil(1);
    }
    result_.ranOutOfTime = ms[0].size() < kLeastConfirmations;
    if (result_.ranOutOfTime) return;
    check.ratio = judge(ms[0], ms[1]).ratio;
    if (check.isBound) check.ratio.low = 0;
    result_.confirmation = std::move(check);
  }

  const Job& job_;
  std::shared_ptr<const Workload> start_;
  double budget_;
  double began_;
  Tuning result_;
  std::vector<std::size_t> ranking_;  // Places in result_.tried, best first.
  std::uint64_t steps_ = 1;           // Of a trial.
  double quickestTrial_ = 0;          // s, with its copy and its warm-up.
};

}  // namespace

// A busy machine only ever adds time, so a low one of a few trials says most.
double TunedCase::typicalMs() const {
  if (searchMs.empty() || !error.empty()) return HUGE_VAL;
  std::vector<double> sorted = searchMs;
  std::ranges::sort(sorted);
  return percentileOf(sorted, 25);
}

std::vector<Assignment> searchAssignmentsOf(const Settings& settings) {
  std::vector<Assignment> assignments;
  for (const Setting& setting : settingsTable()) {
    if (setting.kind != Setting::Kind::kSearch) continue;
    if (!isOfCustomHash(setting) || settings.search.hash == kCustomHash)
      assignments.push_back({&setting, setting.get(settings)});
  }
  return assignments;
}

Tuning tune(const Experiment& experiment, double seconds, std::uint64_t leadIn, const Job& job) {
  return Tuner(experiment, seconds, job).run(leadIn);
}

}  // namespace sphlab
