#include "sim/simulation.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/machine.h"
#include "core/stopwatch.h"
#include "core/text.h"
#include "fluid/foam.h"
#include "search/hash_statistics.h"

namespace sphlab {

Simulation::Simulation(Scene scene, const Filling& filling)
    : scene_(std::move(scene)),
      firstFluid_(scene_.settings.fluid),
      spacing_(filling.spacing),
      water_(scene_, filling) {
  sortParticles();
}

Simulation::Simulation(const Simulation& other)
    : scene_(other.scene_),
      firstFluid_(other.firstFluid_),
      spacing_(other.spacing_),
      water_(other.water_),
      log_(other.log_),
      predicted_(other.predicted_),
      stepCount_(other.stepCount_),
      frame_(other.frame_),
      lastFrame_(other.lastFrame_) {}

Simulation::Progress Simulation::step(const std::atomic<bool>& cancel) {
  const Stopwatch whole;
  if (isBetweenFrames()) beginFrame();
  scene_.settings.threads = threadCount();
  frame_.mixed |= scene_.settings != frame_.settings || predicted_;

  if (!predicted_ && !scene_.isStill()) predict();
  predicted_ = true;
  const bool searched = search_.update(cloud(), scene_.settings.search, cancel);
  frame_.buildMs += search_.buildMs();
  frame_.queryMs += search_.queryMs();
  if (!searched) {
    frame_.frameMs += whole.elapsedMs();
    return Progress::kCancelled;
  }
  if (!scene_.isStill()) correct();
  predicted_ = false;
  ++stepCount_;

  ++frame_.steps;
  const bool isLast = water_.shareOfFrame() == 1;
  if (isLast && !scene_.isStill()) {
    measure();
    updateFoam(water_.fluid, measurements_, water_.conditions());
  }
  frame_.frameMs += whole.elapsedMs();
  if (isLast) endFrame();
  return isLast ? Progress::kFrameDone : Progress::kStepDone;
}

void Simulation::sortParticles() {
  water_.fluid.reorder(spatialOrder_.sort(fluid().cloud(), fluid().tank));
}

void Simulation::predict() {
  Stopwatch stage;
  water_.addAndRemove();
  // The order only serves the caches, and it decays slowly.
  constexpr int kStepsPerSort = 16;
  if (stepCount_ % kStepsPerSort == kStepsPerSort - 1) sortParticles();
  frame_.orderMs += stage.lapMs();
  water_.move(scene_);
  frame_.solveMs += stage.lapMs();
}

void Simulation::correct() {
  Stopwatch stage;
  water_.fluid.setNeighbors(search_.lists());
  frame_.orderMs += stage.lapMs();
  frame_.iterations += water_.solve(search_);
  frame_.solveMs += stage.lapMs();
}

const FrameRecord& Simulation::runFrame() {
  while (step() != Progress::kFrameDone) {
  }
  return lastFrame_;
}

bool Simulation::observe(const std::atomic<bool>& cancel) {
  if (!search_.update(cloud(), scene_.settings.search, cancel)) return false;
  if (!scene_.isStill()) water_.fluid.setNeighbors(search_.lists());
  measure();
  return true;
}

void Simulation::apply(const Command& command) {
  if (isPlayingScript() || scene_.isStill()) return;
  // Of a tool's targets between two frames, only the first, where it may start, and the last count.
  const auto* use = std::get_if<UseTool>(&command);
  const auto isSameTool = [&](const Command& each) {
    const auto* other = std::get_if<UseTool>(&each);
    return other != nullptr && other->tool == use->tool && other->item == use->item;
  };
  if (use != nullptr && use->tool != Tool::kWall && use->tool != Tool::kErase &&
      pending_.size() >= 2 && std::all_of(pending_.end() - 2, pending_.end(), isSameTool))
    pending_.pop_back();
  pending_.push_back(command);
}

void Simulation::execute(const Command& command) {
  if (const auto* use = std::get_if<UseTool>(&command)) {
    const auto* last = log_.empty() ? nullptr : std::get_if<UseTool>(&log_.back().command);
    if (last != nullptr && *last == *use) return;
    water_.use(*use);
  } else if (const auto* assignment = std::get_if<Assignment>(&command)) {
    if (assignment->setting->get(scene_.settings) == assignment->value) return;
    assignment->setting->set(scene_.settings, assignment->value);
    water_.takeSettings(scene_);
  } else {
    water_.release();
  }
  log_.push_back({lastFrame_.frame + 1, command});
}

Scene Simulation::presentSetUp() const {
  Scene setUp = scene_;
  setUp.script.reset();
  setUp.solids.clear();
  for (const Solid& solid : fluid().solids.all()) setUp.solids.push_back(SolidPlan::of(solid));
  return setUp;
}

Scene Simulation::asReplay() const {
  Scene replay = scene_;
  replay.settings.fluid = firstFluid_;
  replay.script =
      std::make_shared<Script>(Script{log_, lastFrame_.frame, checksum(), describeBuild()});
  return replay;
}

std::string Simulation::checksum() const {
  return fmt::format("{:016x}", fluid().checksum());
}

std::string Simulation::describeReplayEnd() const {
  const Script& script = *scene_.script;
  if (checksum() == script.checksum)
    return "The replay ended with the checksum that it was saved with";
  return fmt::format("The replay played, but its checksum differs: {} instead of {}. {}",
                     checksum(), inQuotes(script.checksum),
                     script.build == describeBuild()
                         ? "The water's settings or the file were changed, or the program was"
                         : fmt::format("It was saved by {}, and this is {}", inQuotes(script.build),
                                       describeBuild()));
}

// An incremental method would have nothing to do for still points, so it is not told who is who.
PointCloud Simulation::cloud() const {
  PointCloud points = fluid().cloud();
  if (scene_.isStill()) points.ids = {};
  return points;
}

void Simulation::beginFrame() {
  if (isPlayingScript()) {
    const std::vector<TimedCommand>& commands = scene_.script->commands;
    const std::uint64_t frame = lastFrame_.frame + 1;
    for (auto due = std::ranges::lower_bound(commands, frame, {}, &TimedCommand::frame);
         due != commands.end() && due->frame == frame; ++due)
      execute(due->command);
  }
  // When frames are slow, a whole drag can come between two of them. It then lasts for one frame.
  const bool wasStirring = water_.isInHand();
  auto next = pending_.begin();
  for (; next != pending_.end(); ++next) {
    if (std::holds_alternative<Release>(*next) && water_.isInHand() && !wasStirring &&
        next + 1 == pending_.end())
      break;
    execute(*next);
  }
  pending_.erase(pending_.begin(), next);
  scene_.settings.threads = threadCount();
  frame_.settings = scene_.settings;
}

void Simulation::endFrame() {
  frame_.frame = lastFrame_.frame + 1;
  frame_.settings = scene_.settings;
  frame_.particles = fluid().count;
  frame_.radius = fluid().radius();
  frame_.tableSize = scene_.settings.search.tableSizeFor(fluid().count);
  frame_.candidatesPerParticle = candidatesPerPoint(search_, 200);
  frame_.meanCompression = measurements_.meanCompression();
  frame_.maxSpeed = measurements_.maxSpeed();
  frame_.stirred = water_.isInHand();
  lastFrame_ = std::exchange(frame_, {});
}

double Simulation::seconds() const {
  const double partOfFrame = isBetweenFrames() ? 0 : water_.shareOfFrame();
  return (static_cast<double>(lastFrame_.frame) + partOfFrame) * kFrameSeconds;
}

std::size_t Simulation::memoryBytes() const {
  return water_.memoryBytes() + spatialOrder_.memoryBytes() + search_.memoryBytes() +
         measurements_.memoryBytes();
}

}  // namespace sphlab
