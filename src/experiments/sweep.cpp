#include "experiments/sweep.h"

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <numeric>
#include <random>
#include <thread>

#include "core/error.h"
#include "core/stopwatch.h"
#include "core/system/system.h"
#include "core/text.h"
#include "experiments/idle_settings.h"
#include "experiments/summary.h"
#include "io/delimited_text.h"

namespace sphlab {
namespace {

constexpr std::size_t kMostAxisValues = 16;

// Sets its flag when the time is up, or when the job is cancelled.
class Deadline {
 public:
  Deadline(double seconds, const Job& job)
      : watcher_([this, seconds, &job](const std::stop_token& stop) {
          std::mutex mutex;
          std::unique_lock lock(mutex);
          std::condition_variable_any sleeper;
          for (const Stopwatch spent; spent.elapsedSeconds() < seconds && !job.cancel;) {
            if (sleeper.wait_for(lock, stop, std::chrono::milliseconds(20),
                                 [&] { return stop.stop_requested(); }))
              return;
          }
          passed_ = true;
        }) {}

  const std::atomic<bool>& flag() const { return passed_; }

 private:
  std::atomic<bool> passed_ = false;
  std::jthread watcher_;
};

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

struct Samples {
  std::vector<double> searchMs;
  std::vector<double> stepMs;
  std::vector<double> frameMs;

  // `share` is how much of a whole frame the record covers.
  void add(const FrameRecord& record, double share) {
    searchMs.push_back((record.buildMs + record.queryMs) / record.steps);
    stepMs.push_back(record.frameMs / record.steps);
    frameMs.push_back(record.frameMs / share);
  }
};

// One round of one case, on the caller's team.
void measureCase(Workload& workload, std::uint64_t frames, const std::atomic<bool>& stop,
                 bool ranksBySearch, SweepCase& result, Samples& samples) {
  const NeighborSearch& search = workload.search();
  const bool warmedUp = workload.observe(stop);
  const double warmUpMs = search.buildMs() + search.queryMs();

  FrameRecord soFar;  // For when time runs out within the first frame.
  double share = 0;
  for (std::uint64_t frame = 0; frame < frames && !stop;) {
    const bool endedFrame = workload.step(stop);
    if (stop) break;  // That step may have been cut short.
    if (endedFrame) {
      samples.add(workload.lastFrame(), 1);
      ++frame;
    } else {
      soFar = workload.frameSoFar();
      share = workload.water()->state().time.inFrame;
    }
  }
  if (samples.frameMs.empty() && soFar.steps > 0) samples.add(soFar, share);

  const bool stepped = !samples.frameMs.empty();
  result.cutShort = stop;
  result.isLowerBound = !stepped && !(warmedUp && ranksBySearch);
  result.searchMs = stepped ? summarize(samples.searchMs).p50 : warmUpMs;
  result.stepMs = summarize(samples.stepMs).p50;
  result.frameMs = stepped ? summarize(samples.frameMs).p50 : warmUpMs;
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

std::vector<const SweepCase*> Sweep::leaders(std::optional<std::size_t> column) const {
  std::vector<const SweepCase*> ranked;
  for (std::size_t k = column.value_or(0); k < cases.size();
       k += column ? axes[0].values.size() : 1) {
    if (cases[k].isMeasured()) ranked.push_back(&cases[k]);
  }
  std::ranges::stable_sort(ranked, {}, measure());
  std::vector<const SweepCase*> best;
  for (const SweepCase* each : ranked) {
    const auto doesSameWork = [&](const SweepCase* other) {
      return other->effective == each->effective;
    };
    if (best.empty() || each->*measure() < (1 + kLeastDifference) * (best[0]->*measure()) ||
        std::ranges::any_of(best, doesSameWork))
      best.push_back(each);
  }
  return best;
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
  std::vector<Samples> samples(result.cases.size());
  StartCache starts(experiment);
  starts.startFor(experiment.settings, job.part(0, 0.02));

  std::vector<std::size_t> order(result.cases.size());
  std::iota(order.begin(), order.end(), 0);
  std::minstd_rand random(1);
  const std::size_t turns = kSweepRounds * order.size();
  for (std::size_t turn = 0; turn < turns; ++turn) {
    job.onProgress(0.02 + 0.98 * static_cast<double>(turn) / static_cast<double>(turns));
    if (turn % order.size() == 0) std::ranges::shuffle(order, random);
    const std::size_t k = order[turn % order.size()];
    SweepCase& each = result.cases[k];
    if (each.cutShort || !each.error.empty()) continue;
    const Settings settings = settingsOf(each);
    try {
      const std::unique_ptr<Workload> workload = starts.startFor(settings, {job.cancel})->copy();
      workload->setSearch(settings.search);
      each.particles = workload->cloud().points.size();
      const Deadline deadline(caseSeconds, job);
      withThreads(settings.threads, [&] {
        measureCase(*workload, experiment.frames, deadline.flag(), result.onlySearchDiffers, each,
                    samples[k]);
      });
    } catch (const std::exception& failure) {
      each.error = describe(failure);
    }
    if (job.cancel) throw Cancelled();
  }
  return result;
}

}  // namespace sphlab
