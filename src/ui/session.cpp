#include "ui/session.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/error.h"
#include "core/text.h"
#include "io/scene_file.h"

namespace sphlab::ui {

Session::Session(Start start)
    : scene_(start.simulation->scene()),
      sceneNames_(builtInSceneNames()),
      assignments_(std::move(start.assignments)),
      renderer_(std::move(start.renderer)),
      controls_{.search = scene_.settings.search,
                .threads = scene_.settings.threads,
                .paused = true,
                .frameLimit = start.frameLimit.value_or(Controls().frameLimit)},
      thread_(std::move(start.simulation), controls_, std::move(start.onNews)) {
  if (std::find(sceneNames_.begin(), sceneNames_.end(), scene_.name) == sceneNames_.end()) {
    sceneNames_.push_back(scene_.name);
  }
}

bool Session::update() {
  News news = thread_.takeNews();
  for (News::Frame& frame : news.frames) receive(frame);
  if (news.keptScene) {
    // The resolution that failed must not come back with the next scene.
    std::erase_if(assignments_, [](const Assignment& a) { return a.setting->restarts; });
    scene_ = std::move(*news.keptScene);
    sendControls();
  }
  if (news.error) notice_ = {std::move(*news.error), true, {}};
  halted_ |= news.halted;

  const std::uint64_t run = snapshot_.run;
  if (!thread_.takeSnapshot(snapshot_)) return false;
  if (snapshot_.run != run || controls_.paused) simulationRate_ = {};
  if (!controls_.paused) simulationRate_.observe(snapshot_.seconds, Clock::now());
  return true;
}

void Session::receive(News::Frame& frame) {
  ++framesReceived_;
  frame.record.uploadMs = uploadMs_;
  frame.record.drawMs = drawMs_;
  history_.add(frame.record, frame.scene);
  if (recorder_ && !attempt([&] { recorder_->add(frame.record, frame.scene); })) {
    notice_.text += fmt::format(". The recording stopped after {} frames", recorder_->rowCount());
    recorder_.reset();
    recordingFailure_ = notice_.text;
  }
}

void Session::openScene(const std::string& nameOrPath) {
  attempt([&] {
    scene_ = loadScene(nameOrPath);
    scene_.settings = withAssignments(scene_.settings, assignments_);
    reset();
    sendControls();
    tell(scene_.description);
  });
}

void Session::assign(const Assignment& assignment) {
  const Settings before = scene_.settings;
  assignment.setting->set(scene_.settings, assignment.value);
  if (scene_.settings == before) return;
  std::erase_if(assignments_, [&](const Assignment& a) { return a.setting == assignment.setting; });
  assignments_.push_back(assignment);

  const FluidSettings& fluid = scene_.settings.fluid;
  if (assignment.setting->restarts) {
    reset();
  } else if (fluid != before.fluid) {
    send(SetForces{fluid.gravity, fluid.viscosity});
  }
  sendControls();
}

void Session::reset() {
  halted_ = false;
  thread_.restart(scene_);
}

void Session::setPaused(bool paused) {
  paused_ = paused;
  sendControls();
}

void Session::setHidden(bool hidden) {
  hidden_ = hidden;
  sendControls();
}

void Session::stepOneFrame() {
  if (paused_) thread_.stepOneFrame();
  setPaused(true);
}

void Session::setColorBy(ColorBy colorBy) {
  controls_.colorBy = colorBy;
  thread_.setControls(controls_);
}

void Session::sendControls() {
  Controls changed = controls_;
  changed.search = scene_.settings.search;
  changed.threads = scene_.settings.threads;
  changed.paused = paused_ || hidden_;
  if (changed == controls_) return;
  if (changed.paused != controls_.paused) simulationRate_ = pictureRate_ = {};
  halted_ = false;
  thread_.setControls(controls_ = changed);
}

void Session::pinBaseline() {
  if (!history_.current().frames.empty()) baseline_ = history_.current();
}

void Session::pictureDrawn(double uploadMs, double drawMs) {
  uploadMs_ = uploadMs;
  drawMs_ = drawMs;
  pictureRate_.observe(++picturesDrawn_, Clock::now());
}

void Session::toggleRecording() {
  if (!recorder_) {
    attempt([&] { recordTo(newDatedPath("recordings", "sphlab", ".csv")); });
    return;
  }
  tell(fmt::format("Saved {} frames to {}", withThousands(recorder_->rowCount()),
                   std::filesystem::absolute(recorder_->path()).string()));
  recorder_.reset();
}

void Session::recordTo(const std::filesystem::path& path) {
  recorder_.emplace(path, scene_, renderer_);
}

bool Session::attempt(FunctionRef<void()> action) {
  try {
    action();
    return true;
  } catch (const std::exception& failure) {
    notice_ = {describe(failure), true, {}};
    return false;
  }
}

}  // namespace sphlab::ui
