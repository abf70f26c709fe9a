#include "ui/session.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/error.h"
#include "core/text.h"
#include "io/scene_file.h"
#include "io/scene_or_points.h"

namespace sphlab::ui {

namespace {

// A replay keeps its own water.
std::vector<Assignment> assignmentsFor(const Scene& scene, std::vector<Assignment> assignments) {
  std::erase_if(assignments, [&](const Assignment& a) {
    return scene.script && a.setting->key.starts_with("fluid.");
  });
  return assignments;
}

Notice noticeOf(const Verification& result) {
  const std::string scope =
      result.checkedPoints == result.points
          ? "all " + withThousands(result.points)
          : fmt::format("a sample of {} of the {}", withThousands(result.checkedPoints),
                        withThousands(result.points));
  if (result.passed()) {
    return {
        fmt::format("Verified: {} particles have exactly the {} neighbors that brute force finds",
                    scope, withThousands(result.neighbors)),
        false,
        {}};
  }
  return {fmt::format("Wrong: for {} particles, {} neighbors are missing and {} too many", scope,
                      withThousands(result.missing), withThousands(result.surplus)),
          true,
          {}};
}

}  // namespace

Session::Session(Start start)
    : scene_(start.simulation->scene()),
      sceneNames_(builtInSceneNames()),
      assignments_(std::move(start.assignments)),
      renderer_(std::move(start.renderer)),
      onNews_(std::move(start.onNews)),
      controls_{.search = scene_.settings.search,
                .threads = scene_.settings.threads,
                .paused = true,
                .frameLimit = start.frameLimit.value_or(Controls().frameLimit)},
      thread_(std::move(start.simulation), controls_, onNews_) {
  if (std::ranges::count(sceneNames_, scene_.name) == 0) sceneNames_.push_back(scene_.name);
  firstFluid_ = scene_.settings.fluid;
  if (scene_.isStill()) tell(scene_.description);
}

bool Session::update() {
  finishOpening();
  News news = thread_.takeNews();
  for (News::Frame& frame : news.frames) receive(frame);
  if (news.keptScene) carryOnWith(std::move(*news.keptScene));
  if (news.copy) copy_ = std::move(news.copy);
  if (news.replayEnd) {
    tell(*news.replayEnd + ". The water is yours");
    send(Release{});
  }
  if (news.verification) notice_ = noticeOf(*news.verification);
  if (news.error) notice_ = {std::move(*news.error), true, {}};
  if (news.halted) recoverFromHalt();

  const std::uint64_t run = snapshot_.run;
  if (!thread_.takeSnapshot(snapshot_)) return false;
  if (snapshot_.run != run) select(std::nullopt);
  if (snapshot_.search && !news.halted) {
    workingSearch_ = *snapshot_.search;
    if (snapshot_.radius() == static_cast<float>(scene_.settings.radius))
      workingRadius_ = scene_.settings.radius;
  }
  if (snapshot_.run != run || controls_.paused) simulationRate_ = {};
  if (!controls_.paused) simulationRate_.observe(snapshot_.seconds, Clock::now());
  return true;
}

// After a failed restart. Only the scene and its resolution go back; the other controls stay.
void Session::carryOnWith(Scene kept) {
  std::erase_if(assignments_, [](const Assignment& a) { return a.setting->restarts; });
  scene_ = std::move(kept);
  scene_.settings = withAssignments(scene_.settings, assignments_);
  for (const Assignment& assignment : assignments_) {
    if (assignment.setting->steersWater()) send(assignment);
  }
  send(Release{});
  sendControls();
}

// A radius whose lists do not fit gives way to the last that worked. So does a search that fails,
// and failing that to the default. A scripted run must not go on with other settings than it asked.
void Session::recoverFromHalt() {
  halted_ = true;
  if (controls_.frameLimit != Controls().frameLimit) return;
  if (const double radius = std::exchange(workingRadius_, 0);
      radius != 0 && radius != scene_.settings.radius) {
    return assign({&radiusSetting(), radius});
  }
  const SearchSettings last = std::exchange(workingSearch_, {});
  scene_.settings.search = last != scene_.settings.search ? last : SearchSettings();
  for (Assignment& assignment : assignments_) {
    if (assignment.setting->key.starts_with("search.")) {
      assignment.value = assignment.setting->get(scene_.settings);
    }
  }
  sendControls();
}

// Takes over all but the resolution.
void Session::steerLike(FluidSettings fluid) {
  fluid.particles = scene_.settings.fluid.particles;
  fluid.spacing = scene_.settings.fluid.spacing;
  scene_.settings.fluid = fluid;
}

void Session::receive(News::Frame& frame) {
  ++framesReceived_;
  frame.record.uploadMs = uploadMs_;
  frame.record.drawMs = drawMs_;
  if (scene_.script && frame.scene == scene_.name && frame.record.frame <= scene_.script->frames) {
    steerLike(frame.record.settings.fluid);
  }
  history_.add(frame.record, frame.scene);
  capture_.record(frame.record, frame.scene);
}

void Session::open(const std::string& nameOrPath) {
  if (opened_.valid()) return tell("Still reading the last file");
  // A radius belongs to the file that it was given for.
  std::erase_if(assignments_, [](const Assignment& a) { return a.setting == &radiusSetting(); });
  std::packaged_task<Scene()> read([nameOrPath] { return loadSceneOrPoints(nameOrPath, {}); });
  opened_ = read.get_future();
  opener_ = std::jthread([read = std::move(read), this]() mutable {
    read();
    onNews_();
  });
  tell(fmt::format("Reading {}…", nameOrPath));
}

void Session::finishOpening() {
  if (!opened_.valid() || opened_.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
    return;
  attempt([&] {
    scene_ = opened_.get();
    workingRadius_ = 0;
    scene_.settings = withAssignments(scene_.settings, assignmentsFor(scene_, assignments_));
    firstFluid_ = scene_.settings.fluid;
    if (std::ranges::count(sceneNames_, scene_.name) == 0) sceneNames_.push_back(scene_.name);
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

  if (assignment.setting->restarts) {
    reset();
  } else if (assignment.setting->steersWater()) {
    send(assignment);
  }
  sendControls();
}

void Session::tilt(double degrees) {
  if (isPlayingReplay() || scene_.settings.fluid.tilt == degrees) return;
  scene_.settings.fluid.tilt = degrees;
  send(Assignment{&findSetting("fluid.tilt"), degrees});
}

void Session::reset() {
  halted_ = false;
  select(std::nullopt);
  if (scene_.script) steerLike(firstFluid_);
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
  controls_.interest.colorBy = colorBy;
  thread_.setControls(controls_);
}

void Session::showCells(bool shown) {
  if (std::exchange(controls_.interest.cells, shown) != shown) thread_.setControls(controls_);
}

void Session::select(std::optional<std::uint32_t> id) {
  if (std::exchange(controls_.interest.selected, id) != id) thread_.setControls(controls_);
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

double Session::recentFrameMs() const {
  const Stretch& now = history_.current();
  const bool isKnown = !now.frames.empty() && now.frames.back().settings == scene_.settings;
  return isKnown ? now.summaryOf(&FrameRecord::frameMs).p50 : HUGE_VAL;
}

void Session::pinBaseline() {
  if (!history_.current().frames.empty()) baseline_ = history_.current();
}

void Session::pictureDrawn(double uploadMs, double drawMs) {
  uploadMs_ = uploadMs;
  drawMs_ = drawMs;
  pictureRate_.observe(++picturesDrawn_, Clock::now());
}

void Session::holdAfterNextFrame(bool holds) {
  controls_.framesAllowed = holds ? framesReceived_ + 1 : Controls().framesAllowed;
  thread_.setControls(controls_);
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
