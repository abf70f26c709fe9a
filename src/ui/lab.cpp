#include "ui/lab.h"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/auto_tune.h"
#include "analysis/report_files.h"
#include "core/error.h"
#include "io/file.h"
#include "io/scene_file.h"
#include "io/scene_writer.h"

namespace sphlab::ui {
namespace {

// Frames in which a side takes about a quarter of a second, by its recent frames.
std::uint64_t framesFor(double frameMs, double most) {
  return static_cast<std::uint64_t>(std::clamp(250 / std::max(frameMs, 0.01), 1.0, most));
}

// What follows the water as it is now, or else the scene from its start.
Workload workloadFrom(const std::shared_ptr<const Simulation>& water, const Settings& present,
                      bool continues, std::uint64_t frames) {
  if (water->scene().isStill()) {
    Workload workload{water->scene(), 0, frames};
    workload.scene.settings = present;
    return workload;
  }
  if (!continues) {
    Scene scene = water->scene();
    scene.settings = present;
    scene.script.reset();
    return {Simulation(scene).asReplay(), 0, frames};
  }
  Workload workload{water->asReplay(), water->lastFrame().frame, frames};
  auto start = std::make_shared<Simulation>(*water);
  start->dropScript();
  workload.start = std::move(start);
  workload.scene.settings.search = present.search;
  workload.scene.settings.threads = present.threads;
  return workload;
}

// A replay holds all settings but the threads; points hold none.
Lab::Outcome outcomeOf(Report report, const char* command, const Workload& workload) {
  const Scene& scene = workload.scene;
  Lab::Outcome outcome{
      std::move(report),
      std::nullopt,
      {"sphlab", command, scene.name, "--frames", std::to_string(workload.frames)}};
  std::vector<std::string>& words = outcome.command;
  Settings saved = scene.settings;
  saved.threads = 0;
  if (scene.isStill()) {
    words.insert(words.end(), {"--radius", radiusSetting().format(scene.settings.radius)});
    saved.search = {};
  } else {
    outcome.replay = scene;
    words.insert(words.end(), {"--skip", std::to_string(workload.skip)});
  }
  for (const std::string& assignment : differencesFrom(saved, scene.settings))
    words.insert(words.end(), {"--set", assignment});
  return outcome;
}

Lab::Outcome outcomeOf(const Comparison& result, const Workload& workload,
                       const std::string& renderer) {
  Lab::Outcome outcome =
      outcomeOf(reportOn(result, workload.scene.name, renderer), "compare", workload);
  for (const std::size_t side : {0, 1}) {
    for (const std::string& assignment :
         differencesFrom(workload.scene.settings, result.sides[side].settings)) {
      outcome.command.insert(outcome.command.end(), {side == 0 ? "--a" : "--b", assignment});
    }
  }
  return outcome;
}

}  // namespace

void Lab::start(Task task, OnQuit onQuit) {
  if (isBusy()) return session_.tell("Still busy with the last request; try again in a moment");
  task_ = std::move(task);
  onQuit_ = onQuit;
  cancel_ = false;
  progress_ = 0;
  session_.requestCopy();
}

void Lab::finishSaving() {
  if (onQuit_ != OnQuit::kFinish) return;
  session_.setPaused(true);  // That cuts a slow search short.
  while (isBusy()) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
    session_.update();
    update();
  }
}

void Lab::update() {
  const auto copy = session_.takeCopy();
  if (cancel_ || (copy && *copy == nullptr)) task_ = nullptr;
  if (copy && task_) {
    std::packaged_task<Outcome()> run([this, water = *copy, task = std::exchange(task_, nullptr)] {
      const Job job{cancel_, [this](double done) { progress_ = done; }};
      water->setSearch({});
      if (!water->isBetweenFrames())
        withThreads(defaultThreadCount(), [&] { finishFrame(*water, job); });
      return task(water, job);
    });
    result_ = run.get_future();
    worker_ = std::jthread(std::move(run));
  }
  if (!result_.valid() || result_.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
    return;
  session_.attempt([&] {
    try {
      Outcome outcome = result_.get();
      if (!outcome.message.empty()) return session_.tell(outcome.message);
      outcome_ = std::move(outcome);
    } catch (const Cancelled&) {
      session_.tell("Cancelled");
    }
  });
}

void Lab::compareWithBaseline() {
  const std::optional<Stretch>& baseline = session_.baseline();
  if (!baseline) return session_.tell("Pin a baseline as A, change a setting, then compare");
  const Settings a = baseline->frames.back().settings;
  const Settings b = session_.scene().settings;
  if (baseline->scene != session_.scene().name || a.radius != b.radius) {
    return session_.tell("The baseline is of another scene or radius; pin a new one");
  }
  const double slowerMs =
      std::max(baseline->summaryOf(&FrameRecord::frameMs).p50, session_.recentFrameMs());
  isOpen = true;
  start([a, b, slowerMs, renderer = session_.renderer()](const auto& water, const Job& job) {
    const Workload workload = workloadFrom(water, b, isSameWater(a, b), framesFor(slowerMs, 60));
    // A replay starts with its first forces, and comes to the present ones by its commands.
    std::array sides{a, b};
    if (isSameWater(a, b)) sides[0].fluid = sides[1].fluid = workload.scene.settings.fluid;
    return outcomeOf(compare(workload, sides[0], sides[1], job), workload, renderer);
  });
}

void Lab::sweep(std::vector<SweepAxis> axes) {
  start([axes = std::move(axes), present = session_.scene().settings](const auto& water,
                                                                      const Job& job) {
    const bool variesWater = std::ranges::any_of(
        axes, [](const SweepAxis& axis) { return axis.setting->key.starts_with("fluid."); });
    const Workload workload = workloadFrom(water, present, !variesWater, 3);
    Outcome outcome =
        outcomeOf(reportOn(sphlab::sweep(workload, axes, job), workload), "sweep", workload);
    for (const SweepAxis& axis : axes) {
      std::string text(axis.setting->key);
      for (const double& value : axis.values)
        text.append(&value == axis.values.data() ? "=" : ",").append(axis.setting->format(value));
      outcome.command.insert(outcome.command.end(), {"--vary", text});
    }
    return outcome;
  });
}

void Lab::autoTune() {
  if (session_.snapshot().particles.empty()) return session_.tell("There is no water to tune for");
  if (!searchMethods()[session_.scene().settings.search.method].hasCells) {
    return session_.tell("This method has no hash, cell size or table to tune");
  }
  start([present = session_.scene().settings](const auto& water, const Job& job) {
    Comparison result = sphlab::autoTune(*water, present, job);
    const Workload workload = workloadFrom(water, present, true, 30);
    for (Run& side : result.sides) side.settings.fluid = workload.scene.settings.fluid;
    Outcome outcome = outcomeOf(result, workload, "");
    outcome.report.notes.emplace_back(
        "The command that reproduces this times both sides as the water moves on.");
    outcome.report.title = "Auto-tune on " + water->scene().name;
    const bool gains = result.search.kind == Verdict::Kind::kBFaster;
    outcome.report.notes.insert(
        outcome.report.notes.begin(),
        gains ? "A is the present search and B the best found. The water stood still, so a frame "
                "is one search."
              : "Auto-tune found nothing detectably faster than the present search, A.");
    if (gains) outcome.proposal = result.sides[1].settings.search;
    return outcome;
  });
}

void Lab::saveReplay() {
  if (session_.scene().isStill()) return session_.tell("Still points have nothing to replay");
  const auto save = [present = session_.scene().settings](const auto& water, const Job&) {
    const std::filesystem::path path = newDatedPath("replays", "sphlab", kReplayExtension);
    sphlab::saveScene(path, workloadFrom(water, present, true, 1).scene);
    Outcome outcome;
    outcome.message = fmt::format("Saved a replay of {:.1f} s to {}", water->seconds(),
                                  std::filesystem::absolute(path).string());
    return outcome;
  };
  start(save, OnQuit::kFinish);
}

void Lab::saveSetUp() {
  if (session_.scene().isStill()) return session_.tell("Still points are not a scene");
  const auto save = [present = session_.scene().settings](const auto& water, const Job&) {
    const std::filesystem::path path = newDatedPath("scenes", "scene", ".toml");
    Scene scene = water->presentSetUp();
    scene.settings = present;
    saveScene(path, scene);
    Outcome outcome;
    outcome.message = "Saved the set-up to " + std::filesystem::absolute(path).string();
    return outcome;
  };
  start(save, OnQuit::kFinish);
}

void Lab::openRecordings(std::vector<std::string> paths) {
  isOpen = true;
  start([paths = std::move(paths)](const auto&, const Job&) {
    std::vector<Recording> recordings(paths.size());
    std::ranges::transform(paths, recordings.begin(), readRecording);
    Outcome outcome{reportOn(recordings), std::nullopt, {"sphlab", "report"}};
    outcome.command.insert(outcome.command.end(), paths.begin(), paths.end());
    return outcome;
  });
}

void Lab::applyProposal() {
  Settings tuned = session_.scene().settings;
  tuned.search = outcome_->proposal.value();
  for (const std::string& assignment : differencesFrom(session_.scene().settings, tuned))
    session_.assign(parseAssignment(assignment));
  isOpen = false;
}

void Lab::saveReport() {
  session_.attempt([&] {
    const std::filesystem::path path = newDatedPath("reports", "sphlab", ".html");
    std::vector<std::string> words = outcome_->command;
    if (outcome_->replay) {
      const auto replay = std::filesystem::path(path).replace_extension(kReplayExtension);
      sphlab::saveScene(replay, *outcome_->replay);
      words[2] = replay.filename().string();
    }
    words.insert(words.end(), {"--report", "again.html"});
    Report report = outcome_->report;
    report.command = shellCommandOf(words);
    if (!session_.label.empty()) report.title = session_.label;
    writeWhole(path, htmlOf(report), File::Mode::kCreate);
    session_.tell(fmt::format("Saved {}{}", std::filesystem::absolute(path).string(),
                              outcome_->replay ? ", with its replay beside it" : ""));
  });
}

void Lab::saveTrace() {
  session_.attempt([&] {
    const std::filesystem::path path = newDatedPath("reports", "trace", ".json");
    writeWhole(path, chromeTraceOf(outcome_->report), File::Mode::kCreate);
    session_.tell("Saved " + std::filesystem::absolute(path).string());
  });
}

}  // namespace sphlab::ui
