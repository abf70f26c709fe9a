#include "analysis/sweep.h"

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <numeric>
#include <random>
#include <thread>

#include "analysis/summary.h"
#include "core/error.h"
#include "core/stopwatch.h"
#include "core/text.h"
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

struct Samples {
  std::vector<double> searchMs;
  std::vector<double> stepMs;
};

// One round of one case, on the caller's team.
void measureCase(Simulation& simulation, std::uint64_t frames, const std::atomic<bool>& stop,
                 SweepCase& result, Samples& samples) {
  const auto searchMs = [&] {
    return simulation.search().buildMs() + simulation.search().queryMs();
  };
  const bool warmedUp = simulation.observe(stop);
  const double warmUpMs = searchMs();
  for (std::uint64_t frame = 0; frame < frames && !stop;) {
    const Stopwatch step;
    const Simulation::Progress progress = simulation.step(stop);
    if (progress == Simulation::Progress::kCancelled) break;
    samples.stepMs.push_back(step.elapsedMs());
    samples.searchMs.push_back(searchMs());
    frame += progress == Simulation::Progress::kFrameDone ? 1 : 0;
  }
  result.cutShort = stop;
  result.isLowerBound = !warmedUp && samples.searchMs.empty();
  result.searchMs = samples.searchMs.empty() ? warmUpMs : summarize(samples.searchMs).p50;
  result.stepMs = summarize(samples.stepMs).p50;
}

std::vector<SweepCase> casesOf(const std::vector<SweepAxis>& axes) {
  if (axes.empty() || axes.size() > 2) throw InputError("a sweep varies one or two settings");
  if (axes.size() == 2 && (axes[0].setting == axes[1].setting ||
                           (axes[0].setting->restarts && axes[1].setting->restarts))) {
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

const SweepCase* Sweep::fastest() const {
  const SweepCase* best = nullptr;
  for (const SweepCase& each : cases) {
    if (each.isMeasured() && (best == nullptr || each.searchMs < best->searchMs)) best = &each;
  }
  return best;
}

Sweep sweep(const Workload& workload, std::vector<SweepAxis> axes, const Job& job,
            double caseSeconds) {
  for (const SweepAxis& axis : axes) {
    if (workload.scene.isStill() && axis.setting->key.starts_with("fluid.")) {
      throw InputError(std::string(axis.setting->key) + " does not apply to points from a file");
    }
  }
  // The resolution goes along the charts' x axis.
  if (axes.size() == 2 && axes[1].setting->restarts) std::swap(axes[0], axes[1]);
  Sweep result{axes, casesOf(axes)};
  std::vector<Samples> samples(result.cases.size());
  Workload prepared = workload;
  prepared.start = startOf(workload, workload.scene.settings, job.part(0, 0.02));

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
    const Settings settings = withAssignments(workload.scene.settings, each.assignments);
    try {
      Simulation simulation(*startOf(prepared, settings, {job.cancel}));
      simulation.setSearch(settings.search);
      each.particles = simulation.fluid().count;
      const Deadline deadline(caseSeconds, job);
      withThreads(settings.threads, [&] {
        measureCase(simulation, workload.frames, deadline.flag(), each, samples[k]);
      });
    } catch (const std::exception& failure) {
      each.error = describe(failure);
    }
    if (job.cancel) throw Cancelled();
  }
  return result;
}

}  // namespace sphlab
