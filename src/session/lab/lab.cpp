#include "session/lab/lab.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "experiments/reports/report_files.h"
#include "io/file.h"
#include "io/scenes/scene_file.h"
#include "io/scenes/scene_writer.h"

namespace sphlab {

void Lab::start(
    std::function<LabOutcome(const std::shared_ptr<const Workload>&, const Job&)> task) {
  if (isBusy()) return notices_.tell("Still busy with the last experiment; try again in a moment");
  cancel_ = false;
  progress_ = 0;
  result_ = std::async(
      std::launch::async, [this, task = std::move(task), copy = thread_.requestCopy()]() mutable {
        const std::shared_ptr<Workload> workload = copy.get();
        workload->comeToRest();
        return task(workload, {cancel_, [this](double done) { progress_ = done; }});
      });
}

void Lab::update() {
  if (!isBusy() || result_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
  notices_.attempt([&] {
    try {
      outcome_ = result_.get();
    } catch (const Cancelled&) {
      notices_.tell("Cancelled");
    }
  });
}

void Lab::compareWithBaseline(const Status& present) {
  const std::optional<Stretch>& baseline = timings_.baseline();
  if (!baseline) return notices_.tell("Pin a baseline as A, change a setting, then compare");
  const Settings a = baseline->frames.back().settings;
  if (baseline->scene != present.name || a.radius != present.settings.radius)
    return notices_.tell("The baseline is of another scene or radius; pin a new one");

  const double aMs = baseline->summaryOf(&FrameRecord::frameMs).p50;
  isOpen = true;
  start([a, aMs, renderer = renderer_](const auto& workload, const Job& job) {
    return compareInLab(workload, a, aMs, renderer, job);
  });
}

void Lab::sweep(std::vector<std::string> axes) {
  start([axes = std::move(axes)](const auto& workload, const Job& job) {
    return sweepInLab(workload, axes, job);
  });
}

void Lab::autoTune(const Snapshot& snapshot, Timer& timer) {
  if (snapshot.particles.empty()) return notices_.tell("There is no water to tune for");
  start([&timer](const auto& workload, const Job& job) {
    return autoTuneInLab(workload, {job.cancel, job.onProgress, timer});
  });
}

void Lab::openRecordings(std::vector<std::string> paths) {
  isOpen = true;
  start([paths = std::move(paths)](const auto&, const Job&) {
    std::vector<Recording> recordings(paths.size());
    std::ranges::transform(paths, recordings.begin(), readRecording);
    LabOutcome outcome{reportOn(recordings), std::nullopt, {"sphlab", "report"}};
    outcome.command.insert(outcome.command.end(), paths.begin(), paths.end());
    return outcome;
  });
}

void Lab::applyProposal(const Status& present) {
  undo_.clear();
  for (const Assignment& assignment : outcome_->proposal) {
    undo_.push_back({assignment.setting, assignment.setting->get(present.settings)});
    playback_.assign(assignment);
  }
}

void Lab::undoProposal() {
  for (const Assignment& assignment : std::exchange(undo_, {})) playback_.assign(assignment);
}

Report Lab::labeledReport() const {
  Report report = outcome_->report;
  if (!label_.empty()) report.title = label_;
  return report;
}

void Lab::saveReport() {
  notices_.attempt([&] {
    const std::filesystem::path path = newDatedPath("reports", "sphlab", ".html");
    std::vector<std::string> words = outcome_->command;
    if (outcome_->replay) {
      const auto replay = std::filesystem::path(path).replace_extension(kReplayExtension);
      saveScene(replay, *outcome_->replay);
      words[2] = replay.filename().string();
    }
    words.insert(words.end(), {"--report", "again.html"});
    Report report = labeledReport();
    report.command = shellCommandOf(words);
    writeWhole(path, htmlOf(report), File::Mode::kCreate);
    notices_.tell(fmt::format("Saved {}{}", std::filesystem::absolute(path).string(),
                              outcome_->replay ? ", with its replay beside it" : ""));
  });
}

void Lab::saveFigures() {
  notices_.attempt([&] {
    const std::filesystem::path folder = newDatedPath("reports", "figures", "");
    std::filesystem::create_directory(folder);
    const Report report = labeledReport();
    writeWhole(folder / "figures.csv", csvOf(report), File::Mode::kCreate);
    for (const Chart& chart : report.charts)
      writeWhole(folder / svgNameOf(chart.title), svgOf(chart), File::Mode::kCreate);
    notices_.tell("Saved the figures and charts in " + std::filesystem::absolute(folder).string());
  });
}

void Lab::saveTrace() {
  notices_.attempt([&] {
    const std::filesystem::path path = newDatedPath("reports", "trace", ".json");
    writeWhole(path, chromeTraceOf(outcome_->report), File::Mode::kCreate);
    notices_.tell("Saved " + std::filesystem::absolute(path).string());
  });
}

}  // namespace sphlab
