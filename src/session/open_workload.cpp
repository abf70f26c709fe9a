#include "session/open_workload.h"

#include <utility>

#include "sph/tools/tools.h"

namespace sphlab {
namespace {

std::unique_ptr<Timeline> timelineOf(Workload& workload) {
  auto* const water = dynamic_cast<Simulation*>(&workload);
  return water != nullptr ? std::make_unique<Timeline>(*water) : nullptr;
}

}  // namespace

OpenWorkload::OpenWorkload(std::shared_ptr<Workload> workload)
    : workload_(std::move(workload)), timeline_(timelineOf(*workload_)) {
  remember();
}

void OpenWorkload::remember() {
  opened_ = water() != nullptr ? std::optional(water()->scene()) : std::nullopt;
  openedRadius_ = get().settings().radius;
  working_ = {};
}

void OpenWorkload::replace(std::shared_ptr<Workload> next) {
  setLaterEditsAside();
  timeline_ = timelineOf(*next);
  workload_ = std::move(next);
  ++run_;
}

void OpenWorkload::open(std::shared_ptr<Workload> next) {
  for (const Assignment& assignment : carried_) next->assign(assignment);
  setEditsAside();
  replace(std::move(next));
  remember();
}

void OpenWorkload::assign(const Assignment& assignment) {
  const Setting& setting = *assignment.setting;
  if (setting.get(get().settings()) == assignment.value) return;
  if (setting.restarts()) {
    setting.check(assignment.value);
    return restart(withAssignments(get().settings(), {&assignment, 1}));
  }
  if (setting.steersWater() && timeline_) return apply(assignment);
  get().assign(assignment);
  if (setting.changesWater()) return;
  std::erase_if(carried_, [&](const Assignment& each) { return each.setting == &setting; });
  carried_.push_back(assignment);
}

void OpenWorkload::revert(const Setting& setting) {
  if (setting.kind == Setting::Kind::kRadius) return assign({&setting, openedRadius_});
  if (const auto own = assignmentBack(get().settings(), get().designedSettings(), setting))
    assign(*own);
  std::erase_if(carried_, [&](const Assignment& each) { return each.setting == &setting; });
}

void OpenWorkload::apply(const Command& command) {
  if (water() == nullptr) return;
  const bool wasInThePast = timeline_->isInThePast();
  if (!wasInThePast && !timeline_->isSeeking()) laterEdits_.reset();
  timeline_->apply(command);
  if (wasInThePast && !timeline_->isInThePast()) setLaterEditsAside();
  if (const auto* use = std::get_if<UseTool>(&command);
      use != nullptr && !water()->isPlayingScript()) {
    const ToolInfo::Kind kind = infoOf(use->tool).kind;
    isEdited_ |= kind == ToolInfo::Kind::kEditsSolids || kind == ToolInfo::Kind::kCarriesSolid;
  }
}

bool OpenWorkload::step(const std::atomic<bool>& cancel) {
  return timeline_ ? timeline_->step(cancel) : get().step(cancel);
}

void OpenWorkload::seek(std::int64_t frame) {
  if (!timeline_) return;
  if (isEdited_ && !timeline_->isInThePast()) laterEdits_ = water()->editedScene();
  timeline_->seek(frame);
}

void OpenWorkload::restart(Settings settings) {
  if (!opened_) return replace(get().restarted(settings));
  if (!opened_->script) {
    Scene edited = water()->editedScene();
    edited.settings = get().designedSettings();
    return replace(std::make_shared<Simulation>(edited, settings));
  }
  // A replay starts from its own solids and forces, and comes to the later ones by its commands.
  const FluidSettings present = std::exchange(settings.fluid, opened_->settings.fluid);
  settings.fluid.particles = present.particles;
  settings.fluid.spacing = present.spacing;
  std::shared_ptr<Workload> next = get().restarted(settings);
  setEditsAside();
  replace(std::move(next));
}

void OpenWorkload::restoreDesign() {
  if (!opened_) return;
  Settings settings = get().settings();
  settings.fluid = opened_->settings.fluid;
  Scene designed = *opened_;
  designed.settings = get().designedSettings();
  auto next = std::make_shared<Simulation>(designed, settings);
  setEditsAside();
  replace(std::move(next));
}

void OpenWorkload::setLaterEditsAside() {
  std::optional<Scene> later = std::exchange(laterEdits_, std::nullopt);
  if (later && later->solids != opened_->solids && later->solids != water()->editedScene().solids)
    setAside_.push_back(std::move(*later));
}

void OpenWorkload::setEditsAside() {
  setLaterEditsAside();
  if (!std::exchange(isEdited_, false)) return;
  Scene edited = water()->editedScene();
  if (edited.solids != opened_->solids) setAside_.push_back(std::move(edited));
}

bool OpenWorkload::fallBack() {
  const Settings last = std::exchange(working_, {});
  const Settings present = get().settings();
  Settings next = present;
  if (last.radius != 0 && last.radius != present.radius) {
    next.radius = last.radius;
    restart(next);
    return true;
  }
  next.search = last.search != present.search ? last.search : SearchSettings();
  for (const Assignment& assignment : assignmentsBetween(present, next)) assign(assignment);
  return next != present;
}

}  // namespace sphlab
