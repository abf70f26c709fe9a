#include "sim/simulation_thread.h"

#include <utility>

#include "core/error.h"

namespace sphlab {
namespace {

// A frame that takes longer than this is shown, and can be paused, between its steps.
constexpr double kSlowFrameMs = 100;

}  // namespace

SimulationThread::SimulationThread(std::unique_ptr<Simulation> simulation, const Controls& controls,
                                   std::function<void()> onNews)
    : simulation_(std::move(simulation)), onNews_(std::move(onNews)), controls_(controls) {
  inbox_.controls = controls;
  thread_ = std::thread([this] {
    publish(false);
    while (!quit_) withThreads(controls_.threads, [this] { serve(); });
  });
}

SimulationThread::~SimulationThread() {
  post([&](Inbox& inbox) { cancel_ = inbox.quit = true; });
  thread_.join();
}

void SimulationThread::setControls(const Controls& controls) {
  post([&](Inbox& inbox) {
    const Controls old = std::exchange(inbox.controls, controls);
    if (controls.search != old.search || controls.threads != old.threads ||
        (controls.paused && !old.paused)) {
      cancel_ = true;
    }
  });
}

void SimulationThread::send(const Command& command) {
  post([&](Inbox& inbox) { inbox.commands.push_back(command); });
}

void SimulationThread::restart(Scene scene) {
  post([&](Inbox& inbox) {
    inbox.scene = std::move(scene);
    inbox.commands.clear();
    cancel_ = true;
  });
}

void SimulationThread::stepOneFrame() {
  post([](Inbox& inbox) { ++inbox.framesToStep; });
}

void SimulationThread::verify() {
  post([](Inbox& inbox) { inbox.verify = true; });
}

void SimulationThread::requestCopy() {
  post([&](Inbox& inbox) { inbox.copy = true; });
}

News SimulationThread::takeNews() {
  const std::lock_guard lock(mutex_);
  return std::exchange(news_, {});
}

bool SimulationThread::takeSnapshot(Snapshot& snapshot) {
  const std::lock_guard lock(mutex_);
  if (hasSnapshot_) std::swap(snapshot, published_);
  return std::exchange(hasSnapshot_, false);
}

void SimulationThread::post(FunctionRef<void(Inbox&)> write) {
  const std::lock_guard lock(mutex_);
  write(inbox_);
  inbox_.unread = true;
  posted_.notify_one();
}

// Returns when the team must change its size, or to quit.
void SimulationThread::serve() {
  while (!quit_ && controls_.threads == threadCount()) {
    try {
      work();
    } catch (const std::exception& failure) {
      halted_ = true;
      report([&](News& news) {
        news.error = describe(failure);
        news.halted = true;
      });
    }
    readInbox();
  }
}

// Sleeps until there is something to do.
void SimulationThread::readInbox() {
  std::unique_lock lock(mutex_);
  const auto hasMail = [&] { return inbox_.unread; };
  if (halted_ || (!wantsStep() && !outOfDate_ && !toVerify_)) {
    posted_.wait(lock, hasMail);
  } else if (wantsStep() && simulation_->isBetweenFrames()) {
    posted_.wait_until(lock, pacer_.due(), hasMail);
  }
  if (!std::exchange(inbox_.unread, false)) return;

  const Controls old = std::exchange(controls_, inbox_.controls);
  const std::optional<Scene> scene = std::exchange(inbox_.scene, std::nullopt);
  const std::vector<Command> commands = std::exchange(inbox_.commands, {});
  // A held key must not pile up frames faster than they are done.
  framesToStep_ = std::min(framesToStep_ + std::exchange(inbox_.framesToStep, 0), 3);
  toVerify_ |= std::exchange(inbox_.verify, false);
  const bool wantsCopy = std::exchange(inbox_.copy, false);
  quit_ = inbox_.quit;
  cancel_ = false;
  lock.unlock();

  if (!controls_.paused) framesToStep_ = 0;
  if (controls_ != old) halted_ = false;
  if (controls_.search != old.search) statisticsDue_ = {};
  outOfDate_ |= controls_.search != old.search || controls_.interest != old.interest ||
                (controls_.paused && !old.paused);
  if (scene && !quit_) replaceSimulation(*scene);
  for (const Command& command : commands) simulation_->apply(command);
  if (!wantsCopy) return;
  try {
    auto copy = std::make_shared<Simulation>(*simulation_);
    report([&](News& news) { news.copy = std::move(copy); });
  } catch (const std::bad_alloc& failure) {
    report([&](News& news) {
      news.error = describe(failure);
      news.copy = nullptr;
    });
  }
}

void SimulationThread::replaceSimulation(const Scene& scene) {
  try {
    simulation_ = std::make_unique<Simulation>(scene);
    ++run_;
    framesToStep_ = 0;
    halted_ = false;
    statistics_.reset();
    movedPoints_.reset();
    statisticsDue_ = {};
    publish(false);
  } catch (const std::exception& failure) {
    report([&](News& news) {
      news.error = describe(failure);
      news.keptScene = simulation_->scene();
    });
  }
}

bool SimulationThread::wantsStep() const {
  if (framesDone_ >= std::min(controls_.frameLimit, controls_.framesAllowed)) return false;
  if (!controls_.paused || framesToStep_ > 0) return true;
  return !simulation_->isBetweenFrames() && sinceFrameStart_.elapsedMs() < kSlowFrameMs;
}

void SimulationThread::work() {
  if (halted_) return;
  simulation_->setSearch(controls_.search);
  if (toVerify_) {
    if (!simulation_->observe(cancel_)) return;
    toVerify_ = false;
    const Verification result =
        verifyLists(simulation_->fluid().cloud(), simulation_->search().lists());
    report([&](News& news) { news.verification = result; });
  } else if (wantsStep()) {
    advance();
  } else if (outOfDate_ && simulation_->observe(cancel_)) {
    publish(true);
  }
}

void SimulationThread::advance() {
  if (simulation_->isBetweenFrames()) {
    if (Clock::now() < pacer_.due()) return;
    pacer_.frameStarted(Clock::now());
    sinceFrameStart_ = {};
  }
  const Simulation::Progress progress = simulation_->step(cancel_);
  if (progress != Simulation::Progress::kCancelled)
    movedPoints_ = simulation_->search().method().movedPoints();
  if (progress == Simulation::Progress::kFrameDone) {
    ++framesDone_;
    framesToStep_ = std::max(framesToStep_ - 1, 0);
    // The picture comes first, so that whoever hears of a frame can also see it.
    if (outOfDate_ || !simulation_->scene().isStill()) publish(true);
    report([&](News& news) {
      news.frames.push_back({simulation_->lastFrame(), simulation_->scene().name});
      const auto& script = simulation_->scene().script;
      if (script && script->frames == simulation_->lastFrame().frame)
        news.replayEnd = simulation_->describeReplayEnd();
    });
  } else if (progress == Simulation::Progress::kStepDone &&
             std::min(sincePublishing_.elapsedMs(), sinceFrameStart_.elapsedMs()) > kSlowFrameMs) {
    if (controls_.interest.colorBy == ColorBy::kDensity) simulation_->measure();
    publish(true);
  }
}

// Before the first search there are only positions and speeds to show.
void SimulationThread::publish(bool searched) {
  if (const Clock::time_point start = Clock::now();
      searched && (start >= statisticsDue_ || controls_.paused)) {
    statistics_ = describeSearch(simulation_->search());
    // Merely looking again moves nobody.
    if (statistics_->movedPoints && movedPoints_) statistics_->movedPoints = movedPoints_;
    // Often enough to look live, yet never more than a twentieth of the time.
    constexpr Clock::duration kShortestPause = std::chrono::milliseconds(250);
    statisticsDue_ = start + std::max(kShortestPause, 20 * (Clock::now() - start));
  }
  capture(*simulation_, searched ? std::optional(controls_.interest) : std::nullopt, draft_);
  draft_.run = run_;
  draft_.statistics = statistics_;
  outOfDate_ = !searched;
  sincePublishing_ = {};
  report([&](News&) {
    std::swap(draft_, published_);
    hasSnapshot_ = true;
  });
}

void SimulationThread::report(FunctionRef<void(News&)> write) {
  {
    const std::lock_guard lock(mutex_);
    write(news_);
  }
  onNews_();
}

}  // namespace sphlab
