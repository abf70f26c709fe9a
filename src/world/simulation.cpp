#include "world/simulation.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/contract.h"
#include "core/error.h"
#include "core/stopwatch.h"
#include "core/system/machine.h"
#include "core/text.h"
#include "sph/forces/viscosity.h"
#include "sph/particles/foam.h"
#include "sph/step.h"
#include "sph/tools/tools.h"
#include "world/first_state.h"
#include "world/saved_water.h"

namespace sphlab {
namespace {

bool editsSolids(const UseTool& use) {
  return infoOf(use.tool).kind == ToolInfo::Kind::kEditsSolids;
}

// Of a tool's targets between two frames, only the first, where it may start, and the last count.
// A stroke that edits solids needs them all.
bool supersedesLast(const Command& command, std::span<const Command> pending) {
  const auto* use = std::get_if<UseTool>(&command);
  if (use == nullptr || editsSolids(*use) || pending.size() < 2) return false;
  return std::ranges::all_of(pending.last(2), [&](const Command& each) {
    const auto* other = std::get_if<UseTool>(&each);
    return other != nullptr && other->tool == use->tool && other->item == use->item;
  });
}

// A step holds the water up with the lift that the last one found. Saved water has had no last
// one, and would sag, so a trial step stands in for it.
void findLift(State& state, Scratch& scratch) {
  NeighborSearch usual;
  ParticleSearch search(usual, {}, kNeverCancel);
  State trial = state;
  stepWater(trial, scratch, search);
  SPHLAB_EXPECT(trial.particles.id == state.particles.id);
  state.particles.lift = std::move(trial.particles.lift);
  state.grid = std::move(trial.grid);
}

}  // namespace

Simulation::Simulation(Scene scene, const Settings& settings)
    : Workload(scene.name, scene.description, scene.settings, settings), scene_(std::move(scene)) {
  scene_.settings = settings;
  const Filling filling = fillBlocks(scene_);
  spacing_ = filling.spacing;
  state_ = firstStateOf(scene_, filling);
  if (savedWaterOf(scene_) != nullptr) removeWaterInSolids(state_);  // Added since it was saved.
  searchFor(kNeverCancel).sortParticles(state_, scratch_);
  if (savedWaterOf(scene_) != nullptr) findLift(state_, scratch_);
  if (scene_.script && scene_.script->frames == 0) playScriptOf(1);
}

Simulation::Simulation(const Simulation& other)
    : Workload(other),
      scene_(other.scene_),
      spacing_(other.spacing_),
      state_(other.state_),
      pending_(other.pending_),
      log_(other.log_) {}

std::unique_ptr<Workload> Simulation::copy() const {
  return std::make_unique<Simulation>(*this);
}

std::unique_ptr<Workload> Simulation::restarted(const Settings& settings) const {
  Scene scene = scene_;
  scene.settings = designedSettings();
  return std::make_unique<Simulation>(scene, settings);
}

void Simulation::restore(const State& state, std::vector<TimedCommand> log) {
  SPHLAB_EXPECT(state.time.isBetweenFrames() && state.commandCount <= log.size());
  state_ = state;
  scratchDt_ = 0;
  log_ = std::move(log);
  settings_.fluid = state_.settings;
  log_.erase(log_.begin() + static_cast<std::ptrdiff_t>(state_.commandCount), log_.end());
  pending_.clear();
  jumpToFrame(state_.time.frames);
}

bool Simulation::step(const std::atomic<bool>& cancel) {
  const Stopwatch whole;
  const bool isFirst = isBetweenFrames();
  if (isFirst) beginFrame();
  const Settings inForce{settings_.search, state_.settings, 0, threadCount()};
  frame_.mixed |= std::exchange(frame_.settings, inForce) != inForce && !isFirst;

  const Stopwatch stepping;
  ParticleSearch search = searchFor(cancel);
  const double before = seconds();
  frame_.iterations += stepWater(state_, scratch_, search);
  scratchDt_ = static_cast<float>(seconds() - before);
  const auto [buildMs, queryMs, orderMs] = search.times;
  frame_.solveMs += stepping.elapsedMs() - (buildMs + queryMs + orderMs);
  frame_.buildMs += buildMs;
  frame_.queryMs += queryMs;
  frame_.orderMs += orderMs;
  frame_.mixed |= search.fellBack();
  ++frame_.steps;

  if (isBetweenFrames()) {
    measure();
    updateFoam(state_, measurements_);
  }
  frame_.frameMs += whole.elapsedMs();
  if (isBetweenFrames()) finishFrame();
  search.rethrowFailure();
  return isBetweenFrames();
}

bool Simulation::observe(const std::atomic<bool>& cancel) {
  if (!search_.update(cloud(), settings_.search, cancel)) return false;
  scratch_.neighbors.assign(search_.lists(), state_.particles.filler());
  scratch_.contacts.find(state_, cloud().points, 0);
  measure();
  return true;
}

void Simulation::comeToRest() {
  // Any search gives the same water, so take a quick one.
  const SearchSettings chosen = std::exchange(settings_.search, {});
  withThreads(settings_.threads, [&] {
    if (!isBetweenFrames()) runFrame();
    executePendingCommands();
  });
  settings_.search = chosen;
}

void Simulation::beginFrame() {
  if (isPlayingScript()) playScriptOf(state_.time.frames + 1);
  // When frames are slow, a whole drag can come between two of them. It then lasts for one frame.
  const bool holdsRelease =
      !state_.tool && pending_.size() > 1 && std::holds_alternative<Release>(pending_.back());
  if (holdsRelease) pending_.pop_back();
  executePendingCommands();
  if (holdsRelease) pending_.emplace_back(Release{});
}

void Simulation::finishFrame() {
  frame_.meanCompression = measurements_.meanCompression();
  frame_.maxSpeed = measurements_.maxSpeed();
  frame_.stirred = state_.tool.has_value();
  endFrame(state_.time.frames);
  if (!scene_.script || scene_.script->frames != state_.time.frames) return;
  // What was done to the paused water just before the replay was saved.
  const std::size_t before = state_.commandCount;
  playScriptOf(state_.time.frames + 1);
  if (state_.commandCount != before) observe();
}

void Simulation::apply(const Command& command) {
  if (const auto* assignment = std::get_if<Assignment>(&command)) {
    if (!assignment->setting->steersWater()) return Workload::assign(*assignment);
    if (isPlayingScript()) return;
    requireRunnable(state_, withAssignments(settings_, {assignment, 1}).fluid);
    Workload::assign(*assignment);
  }
  if (isPlayingScript()) return;
  if (supersedesLast(command, pending_)) pending_.pop_back();
  pending_.push_back(command);
}

void Simulation::executePendingCommands() {
  SPHLAB_EXPECT(isBetweenFrames());
  for (const Command& command : pending_) execute(command);
  pending_.clear();
}

void Simulation::playScriptOf(std::uint64_t frame) {
  const std::vector<TimedCommand>& commands = scene_.script->commands;
  for (auto due = std::ranges::lower_bound(commands, frame, {}, &TimedCommand::frame);
       due != commands.end() && due->frame == frame; ++due) {
    if (const auto* edit = std::get_if<Edit>(&due->command))
      requireSuitable(edited(setUp(), *edit));
    execute(due->command);
  }
  settings_.fluid = state_.settings;
}

void Simulation::execute(const Command& command) {
  if (const auto* use = std::get_if<UseTool>(&command)) {
    if (state_.tool && state_.tool->use == *use) return;
    aimTool(state_, *use);
    ParticleSearch search = searchFor(kNeverCancel);
    if (use->atOnce) applyToolAtOnce(state_, scratch_, search);
  } else if (const auto* assignment = std::get_if<Assignment>(&command)) {
    FluidSettings changed = withAssignments({{}, state_.settings}, {assignment, 1}).fluid;
    // A replay must play to its end, so it is held to the limit instead of being refused.
    changed.viscosity = std::min(changed.viscosity, maxViscosity(state_));
    if (changed == state_.settings) return;
    changeSettings(state_, changed);
  } else if (const auto* edit = std::get_if<Edit>(&command)) {
    const Box tank = state_.tank;
    applyEdit(state_, *edit, spacing_);
    if (state_.tank != tank) scratchDt_ = 0;
  } else {
    releaseTool(state_);
  }
  log_.push_back({state_.time.frames + 1, command});
  ++state_.commandCount;
}

State Simulation::partsAfterPending() const {
  State parts;  // The commands that change them need no particles.
  parts.dimensions = state_.dimensions;
  parts.spacing = state_.spacing;
  parts.tank = state_.tank;
  parts.solids = state_.solids;
  parts.emitters = state_.emitters;
  parts.design = state_.design;
  parts.tool = state_.tool;
  for (const Command& command : pending_) {
    if (const auto* use = std::get_if<UseTool>(&command)) aimTool(parts, *use);
    if (const auto* edit = std::get_if<Edit>(&command)) editParts(parts, *edit);
    if (std::holds_alternative<Release>(command)) releaseTool(parts);
  }
  releaseTool(parts);
  return parts;
}

SetUp Simulation::setUp() const {
  return setUpOf(partsAfterPending());
}

Scene Simulation::sceneWith(SetUp setUp) const {
  Scene scene = scene_;
  scene.script.reset();
  scene.settings = settings_;
  if (setUp.blocks != scene_.blocks || setUp.tank != scene_.tank) {
    scene.settings.fluid.particles = 0;
    scene.settings.fluid.spacing = spacing_;
    scene.water.reset();
  }
  // An empty tank's would not describe what is built in it.
  if (partsOf(scene_).size() == 1 && setUp != scene_) scene.description.clear();
  static_cast<SetUp&>(scene) = inFileOrder(std::move(setUp));
  return scene;
}

void Simulation::requireSuitable(const SetUp& setUp) const {
  if (setUp.solids.size() > kMaxSolids)
    throw InputError(fmt::format("a scene has at most {} solids", kMaxSolids));
  const Scene scene = sceneWith(setUp);
  fillBlocks(scene);
  requireRunnable(state_, scene);
}

Scene Simulation::presentSetUp() const {
  const State parts = partsAfterPending();
  SetUp present = parts.design->setUp;
  for (const Solid& solid : parts.solids) present.solids.push_back(solid.presentPlan());
  Scene scene = sceneWith(std::move(present));
  scene.water.reset();
  return scene;
}

Scene Simulation::asReplay() const {
  Scene replay = scene_;
  replay.settings.search = settings_.search;
  replay.settings.threads = settings_.threads;
  replay.script =
      std::make_shared<Script>(Script{log_, state_.time.frames, checksum(), describeBuild()});
  return replay;
}

std::string Simulation::checksum() const {
  return fmt::format("{:016x}", state_.checksum());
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

std::size_t Simulation::memoryBytes() const {
  return state_.particles.memoryBytes() + scratch_.memoryBytes() + search_.memoryBytes() +
         measurements_.memoryBytes();
}

}  // namespace sphlab
