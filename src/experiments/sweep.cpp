#include "experiments/sweep.h"

#include <algorithm>

#include "core/error.h"
#include "core/system/system.h"
#include "core/text.h"
#include "experiments/idle_settings.h"
#include "io/delimited_text.h"

namespace sphlab {
namespace {

constexpr std::size_t kMostAxisValues = 16;

// Keeps where each water's timed frames begin, so that its skipped frames run once and not in every
// round. Starts that do not fit into an eighth of the memory are not kept.
class StartCache {
 public:
  explicit StartCache(const Experiment& experiment) : experiment_(experiment) {}

  std::shared_ptr<const Workload> startFor(const Settings& settings, const Job& job) {
    for (const auto& [water, start] : kept_) {
      if (isSameWater(water, settings)) return start;
    }
    auto start = startOf(experiment_, settings, job);
    bytes_ += start->water() != nullptr ? start->water()->memoryBytes() : 0;
    if (kept_.empty() || bytes_ < physicalMemoryBytes() / 8) kept_.emplace_back(settings, start);
    return start;
  }

 private:
  const Experiment& experiment_;
  std::vector<std::pair<Settings, std::shared_ptr<const Workload>>> kept_;
  std::size_t bytes_ = 0;
};

// With one round there is no interval.
Estimate estimateOver(std::span<const Timing> rounds, FunctionRef<double(const Timing&)> figureOf) {
  const std::vector<double> ms = figuresOf(rounds, figureOf);
  return ms.size() > 1 ? estimate(ms) : Estimate{ms[0], ms[0], ms[0]};
}

void addRound(SweepCase& each, const Timing& timing, bool ranksBySearch) {
  each.isLowerBound = each.rounds.empty() && timing.steps == 0 && !(timing.isWarm && ranksBySearch);
  each.cutShort |= timing.cutShort;
  each.rounds.push_back(timing);
  each.searchMs = estimateOver(each.rounds, [](const Timing& round) { return round.searchMs(); });
  each.frameMs = estimateOver(each.rounds, [](const Timing& round) { return round.frameMs(); });
  std::vector<Timing> stepped = each.rounds;
  std::erase_if(stepped, [](const Timing& round) { return round.steps == 0; });
  if (stepped.empty()) return;
  each.stepMs =
      estimateOver(stepped, [](const Timing& round) { return round.perStep(round.wholeMs); }).value;
}

// The measured ones of every `stride` cases from `first`, fastest first.
std::vector<const SweepCase*> rankedCases(const Sweep& sweep, std::size_t first,
                                          std::size_t stride) {
  std::vector<const SweepCase*> ranked;
  for (std::size_t k = first; k < sweep.cases.size(); k += stride) {
    if (sweep.cases[k].isMeasured()) ranked.push_back(&sweep.cases[k]);
  }
  std::ranges::stable_sort(ranked, {},
                           [&](const SweepCase* each) { return (each->*sweep.measure()).value; });
  return ranked;
}

// Looking after every round gives noise more chances, so the bar is high. Sizes do not compete.
bool sitsOut(const Sweep& sweep, std::size_t k, std::size_t round) {
  const SweepCase& each = sweep.cases[k];
  if (!each.isMeasured() || each.rounds.size() < round) return true;
  if (!each.cutShort || round < 3) return false;
  const std::size_t sizes = sweep.axes[0].setting->restarts() ? sweep.axes[0].values.size() : 1;
  return sweep.against(*rankedCases(sweep, k % sizes, sizes)[0], each).ratio.low > 1.5;
}

bool isWorthCounting(const Sweep& sweep, const SweepCase& each) {
  return each.rounds[0].isWarm && each.particles > 0 &&
         searchMethods()[each.effective.search.method].hasCells &&
         std::ranges::any_of(sweep.axes, [](const SweepAxis& axis) {
           return axis.setting->kind == Setting::Kind::kSearch;
         });
}

std::vector<SweepCase> casesOf(const std::vector<SweepAxis>& axes) {
  if (axes.empty() || axes.size() > 2) throw InputError("a sweep varies one or two settings");
  if (axes.size() == 2 && (axes[0].setting == axes[1].setting ||
                           (axes[0].setting->restarts() && axes[1].setting->restarts()))) {
    throw InputError("a sweep's two settings must be independent, but both set " +
                     std::string(axes[0].setting->key));
  }
  const std::size_t columns = axes[0].values.size();
  std::vector<SweepCase> cases(columns * (axes.size() == 2 ? axes[1].values.size() : 1));
  for (std::size_t k = 0; k < cases.size(); ++k) {
    cases[k].assignments.push_back({axes[0].setting, axes[0].values[k % columns]});
    if (axes.size() == 2)
      cases[k].assignments.push_back({axes[1].setting, axes[1].values[k / columns]});
  }
  return cases;
}

}  // namespace

SweepAxis parseSweepAxis(std::string_view text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos) {
    throw InputError("--vary takes KEY=V1,V2,..., such as search.cell_size=0.5,1,2, not " +
                     inQuotes(text));
  }
  SweepAxis axis{&findSetting(text.substr(0, equals)), {}};
  std::vector<std::string_view> fields;
  splitRow(text.substr(equals + 1), ',', fields);
  if (fields.empty() || fields.size() > kMostAxisValues) {
    throw InputError("give 1 to " + std::to_string(kMostAxisValues) + " values for " +
                     std::string(axis.setting->key));
  }
  for (const std::string_view field : fields) axis.values.push_back(axis.setting->parse(field));
  return axis;
}

Verdict Sweep::against(const SweepCase& fastest, const SweepCase& each) const {
  const auto figureOf = [&](const Timing& round) {
    return onlySearchDiffers ? round.searchMs() : round.frameMs();
  };
  return judge(figuresOf(fastest.rounds, figureOf), figuresOf(each.rounds, figureOf),
               std::max<std::size_t>(cases.size() - 1, 1));
}

std::vector<const SweepCase*> Sweep::leaders(std::optional<std::size_t> column) const {
  std::vector<const SweepCase*> ranked =
      rankedCases(*this, column.value_or(0), column ? axes[0].values.size() : 1);
  std::vector<Settings> tied;
  for (const SweepCase* each : ranked) {
    if (against(*ranked[0], *each).kind != Verdict::Kind::kAFaster) tied.push_back(each->effective);
  }
  std::erase_if(ranked, [&](const SweepCase* each) {
    return std::ranges::count(tied, each->effective) == 0;
  });
  return ranked;
}

Sweep sweep(const Experiment& experiment, std::vector<SweepAxis> axes, const Job& job,
            double caseSeconds) {
  for (SweepAxis& axis : axes) {
    requireApplicable(experiment, *axis.setting);
    if (axis.setting->kind != Setting::Kind::kThreads) continue;
    for (double& threads : axis.values) threads = grantedThreads(static_cast<int>(threads));
  }
  // The resolution goes along the charts' x axis.
  if (axes.size() == 2 && axes[1].setting->restarts()) std::swap(axes[0], axes[1]);
  Sweep result{axes, casesOf(axes)};
  const auto settingsOf = [&](const SweepCase& each) {
    return withAssignments(experiment.settings, each.assignments);
  };
  const Settings first = settingsOf(result.cases[0]);
  result.onlySearchDiffers = true;
  for (SweepCase& each : result.cases) {
    const Settings settings = settingsOf(each);
    each.effective = withoutIdleSettings(settings, *experiment.workload);
    result.onlySearchDiffers &= differOnlyInSearch(settings, first);
  }
  StartCache starts(experiment);
  starts.startFor(experiment.settings, job.part(0, 0.02));

  const std::size_t count = result.cases.size();
  for (std::size_t round = 0; round < kSweepRounds; ++round) {
    const Job rest = job.part(0.02, 1).nthPart(round, kSweepRounds);
    std::size_t turn = 0;
    for (const std::size_t k : turnOrder(count, round)) {
      const Job own = rest.nthPart(turn++, count);
      own.onProgress(0);
      if (sitsOut(result, k, round)) continue;
      SweepCase& each = result.cases[k];
      const Settings settings = settingsOf(each);
      try {
        const std::shared_ptr<const Workload> start = starts.startFor(settings, own);
        each.particles = start->cloud().points.size();
        addRound(each, runTrial(*start, settings, {.frames = experiment.frames}, caseSeconds, job),
                 result.onlySearchDiffers);
        if (round == 0 && isWorthCounting(result, each))
          each.counts = countSearch(*start, settings, job);
      } catch (const std::exception& failure) {
        each.error = describe(failure);
      }
      if (job.cancel) throw Cancelled();
    }
  }
  return result;
}

}  // namespace sphlab
