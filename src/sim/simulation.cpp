#include "sim/simulation.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <utility>

#include "core/machine.h"
#include "core/stopwatch.h"
#include "core/text.h"
#include "fluid/vector.h"

namespace sphlab {
namespace {

// The speed of a long wave on water as deep as the highest block can fall, or else what the blocks'
// own speeds call for. Weightless water is paced as if it had some weight, since it can be stirred.
double waveSpeedOf(const Scene& scene) {
  constexpr double kLeastGravity = 2.5;
  const double gravity = scene.settings.fluid.gravity;
  double speed = std::sqrt(kLeastGravity * std::pow(scene.waterVolume(), 1.0 / scene.dimensions));
  for (const Block& block : scene.blocks) {
    const double fall =
        gravity < 0 ? scene.tank.max[1] - block.min[1] : block.max[1] - scene.tank.min[1];
    speed = std::max({speed, std::sqrt(std::abs(gravity) * fall),
                      glm::length(toVector(block.velocity)) + block.agitation});
  }
  return speed;
}

}  // namespace

Simulation::Simulation(Scene scene, const Filling& filling)
    : scene_(std::move(scene)),
      firstFluid_(scene_.settings.fluid),
      spacing_(filling.spacing),
      fluid_(scene_.dimensions, static_cast<float>(spacing_), scene_.tank, filling.sites) {
  std::ranges::copy(filling.velocities, fluid_.velocity.begin());
  updatePace();
  fluid_.reorder(spatialOrder_.sort(fluid_.cloud(), fluid_.tank));
}

Simulation::Simulation(const Simulation& other)
    : scene_(other.scene_),
      firstFluid_(other.firstFluid_),
      spacing_(other.spacing_),
      fluid_(other.fluid_),
      brush_(other.brush_),
      log_(other.log_),
      pace_(other.pace_),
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

  const bool isLast = ++frame_.steps == pace_.steps;
  if (isLast) measure();
  frame_.frameMs += whole.elapsedMs();
  if (isLast) endFrame();
  return isLast ? Progress::kFrameDone : Progress::kStepDone;
}

void Simulation::predict() {
  Stopwatch stage;
  pbf::predict(fluid_, pace_.step);
  frame_.solveMs += stage.lapMs();
  // The order only serves the caches, and it decays slowly.
  constexpr int kStepsPerSort = 16;
  if (stepCount_ % kStepsPerSort == kStepsPerSort - 1) {
    fluid_.reorder(spatialOrder_.sort(fluid_.cloud(), fluid_.tank));
  }
  frame_.orderMs += stage.lapMs();
}

void Simulation::correct() {
  Stopwatch stage;
  fluid_.setNeighbors(search_.lists());
  frame_.orderMs += stage.lapMs();
  pbf::correct(fluid_, pace_.step);
  if (brush_) brush_->stir(fluid_, search_, pace_.step);
  frame_.solveMs += stage.lapMs();
}

const FrameRecord& Simulation::runFrame() {
  while (step() != Progress::kFrameDone) {
  }
  return lastFrame_;
}

bool Simulation::observe(const std::atomic<bool>& cancel) {
  if (!search_.update(cloud(), scene_.settings.search, cancel)) return false;
  if (!scene_.isStill()) fluid_.setNeighbors(search_.lists());
  measure();
  return true;
}

void Simulation::apply(const Command& command) {
  if (isPlayingScript()) return;
  // Of the targets between two frames, only the first, where the brush may start, and the last
  // count.
  const auto isStir = [](const Command& each) { return std::holds_alternative<Stir>(each); };
  if (isStir(command) && pending_.size() >= 2 &&
      std::all_of(pending_.end() - 2, pending_.end(), isStir))
    pending_.pop_back();
  pending_.push_back(command);
}

void Simulation::execute(const Command& command) {
  if (const auto* stir = std::get_if<Stir>(&command)) {
    const Stir* const last = log_.empty() ? nullptr : std::get_if<Stir>(&log_.back().command);
    if (last != nullptr && *last == *stir) return;
    glm::vec3 target = stir->target;
    if (fluid_.dimensions == 2) target.z = 0;
    if (!brush_) brush_.emplace(target, stir->radius);
    brush_->aim(target, stir->radius);
  } else if (const auto* forces = std::get_if<SetForces>(&command)) {
    scene_.settings.fluid.gravity = forces->gravity;
    scene_.settings.fluid.viscosity = forces->viscosity;
    updatePace();
  } else {
    brush_.reset();
  }
  log_.push_back({lastFrame_.frame + 1, command});
}

Scene Simulation::asReplay() const {
  Scene replay = scene_;
  replay.settings.fluid = firstFluid_;
  replay.script =
      std::make_shared<Script>(Script{log_, lastFrame_.frame, checksum(), describeBuild()});
  return replay;
}

std::string Simulation::checksum() const {
  return fmt::format("{:016x}", fluid_.checksum());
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
  PointCloud points = fluid_.cloud();
  if (scene_.isStill()) points.ids = {};
  return points;
}

void Simulation::beginFrame() {
  if (isPlayingScript()) {
    const auto due = std::ranges::equal_range(scene_.script->commands, lastFrame_.frame + 1, {},
                                              &TimedCommand::frame);
    for (const TimedCommand& timed : due) execute(timed.command);
  }
  // When frames are slow, a whole drag can come between two of them. It then lasts for one frame.
  const bool wasStirring = brush_.has_value();
  auto next = pending_.begin();
  for (; next != pending_.end(); ++next) {
    if (std::holds_alternative<StopStirring>(*next) && brush_ && !wasStirring &&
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
  frame_.particles = fluid_.count;
  frame_.radius = fluid_.radius();
  frame_.tableSize = scene_.settings.search.tableSizeFor(fluid_.count);
  frame_.candidatesPerParticle =
      static_cast<double>(search_.candidateCount()) / static_cast<double>(fluid_.count);
  frame_.meanCompression = measurements_.meanCompression();
  frame_.maxSpeed = measurements_.maxSpeed();
  frame_.stirred = brush_.has_value();
  lastFrame_ = std::exchange(frame_, {});
}

void Simulation::updatePace() {
  if (scene_.isStill()) return;
  const FluidSettings& fluid = scene_.settings.fluid;
  pace_ = pbf::paceFor(kFrameSeconds, fluid_.spacing, waveSpeedOf(scene_), fluid.gravity,
                       fluid.viscosity);
}

double Simulation::seconds() const {
  const double partOfFrame = static_cast<double>(frame_.steps) / pace_.steps;
  return (static_cast<double>(lastFrame_.frame) + partOfFrame) * kFrameSeconds;
}

std::size_t Simulation::memoryBytes() const {
  return fluid_.memoryBytes() + spatialOrder_.memoryBytes() + search_.memoryBytes() +
         measurements_.memoryBytes();
}

}  // namespace sphlab
