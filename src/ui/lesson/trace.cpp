#include "ui/lesson/trace.h"

#include <algorithm>

namespace sphlab {
namespace {

// The code of a step that builds the table: perhaps a line to prepare, and then one loop.
struct LoopShape {
  std::uint64_t linesBefore;
  std::uint64_t linesPerTurn;  // With the loop's own.

  explicit LoopShape(LessonStep step)
      : linesBefore(step >= LessonStep::kCount ? 1 : 0),
        linesPerTurn(step == LessonStep::kScatter ? 3 : 2) {}

  std::uint64_t tickOf(std::uint32_t turn) const { return linesBefore + linesPerTurn * turn; }
};

}  // namespace

Trace::Trace(const Walkthrough& model, LessonStep step, std::uint32_t followed, std::uint64_t tick)
    : model_(model), step_(step), followed_(followed), tick_(tick), focus_(focusOn(followed)) {
  if (!isSearching()) {
    runLoop();
    return;
  }
  timesTested_.resize(model.size());
  step == LessonStep::kAllPairs ? runAllPairs() : runQuery();
}

Trace::Focus Trace::focusOn(std::uint32_t particle) const {
  Focus focus;
  focus.particle = particle;
  if (step_ >= LessonStep::kCell) focus.cell = model_.cellOf(particle);
  if (step_ >= LessonStep::kHash) focus.slot = model_.slotOf(particle);
  if (step_ >= LessonStep::kScatter) focus.place = model_.placeOf(particle);
  return focus;
}

void Trace::runLoop() {
  const LoopShape shape(step_);
  const bool overSlots = step_ == LessonStep::kPrefixSum;
  const std::uint32_t turns = overSlots ? model_.layout().tableSize : model_.size();
  endTick_ = shape.tickOf(turns);
  if (tick_ >= endTick_) {
    done_ = finished_ = turns;
    return;
  }
  focus_ = {};
  focus_.line = 0;
  if (tick_ < shape.linesBefore) return;

  const auto turn = static_cast<std::uint32_t>((tick_ - shape.linesBefore) / shape.linesPerTurn);
  const std::uint64_t line = tick_ - shape.tickOf(turn);
  done_ = turn + (line > 0 ? 1 : 0);
  finished_ = turn + (line + 1 == shape.linesPerTurn ? 1 : 0);
  if (overSlots) {
    focus_.slot = turn;
  } else {
    focus_ = focusOn(turn);
  }
  focus_.line = shape.linesBefore + line;
}

std::uint64_t Trace::tickOf(std::uint32_t particle) const {
  return LoopShape(step_).tickOf(step_ == LessonStep::kPrefixSum ? model_.slotOf(particle)
                                                                 : particle);
}

// Counts a line. True if it has run by now.
bool Trace::run(const Focus& focus) {
  if (endTick_ == tick_) focus_ = focus;
  return endTick_++ <= tick_;
}

void Trace::test(std::uint32_t other) {
  if (other == followed_) return;
  ++tests_;
  ++timesTested_[other];
  if (!model_.areNeighbors(followed_, other)) return;
  found_.push_back(other);
  hasFoundTwice_ |= timesTested_[other] > 1;
}

void Trace::runAllPairs() {
  Focus focus;
  for (std::uint32_t other = 0; other < model_.size(); ++other) {
    focus.particle = other;
    focus.line = 0;
    run(focus);
    focus.line = 1;
    if (run(focus)) test(other);
  }
}

void Trace::runQuery() {
  visits_ = model_.visitsOf(followed_);
  for (std::uint32_t visit = 0; visit < visits_.size(); ++visit) {
    const auto& [cell, slot, isRepeat] = visits_[visit];
    run({0, {}, cell, {}, {}, visit});
    if (run({1, {}, cell, slot, {}, visit})) ++done_;
    if (step_ != LessonStep::kBug) {
      run({2, {}, cell, slot, {}, visit});
      if (isRepeat) continue;
    }
    if (model_.pointsIn(slot).empty()) run({3, {}, cell, slot, {}, visit});
    for (std::uint32_t place = model_.starts()[slot]; place < model_.starts()[slot + 1]; ++place) {
      const std::uint32_t other = model_.order()[place];
      run({3, other, cell, slot, place, visit});
      if (run({4, other, cell, slot, place, visit})) test(other);
    }
  }
}

std::uint32_t Trace::count(std::uint32_t slot) const {
  return model_.countBefore(step_ == LessonStep::kCount ? done_ : model_.size(), slot);
}

std::optional<std::uint32_t> Trace::start(std::uint32_t slot) const {
  if (slot > 0 && !isWritten(LessonStep::kPrefixSum, slot - 1)) return std::nullopt;
  return model_.starts()[slot];
}

std::uint32_t Trace::next(std::uint32_t slot) const {
  return model_.starts()[slot] + model_.countBefore(finished_, slot);
}

std::optional<std::uint32_t> Trace::order(std::uint32_t place) const {
  const std::uint32_t particle = model_.order()[place];
  return isWritten(LessonStep::kScatter, particle) ? std::optional(particle) : std::nullopt;
}

std::uint32_t Trace::timesFound(std::uint32_t particle) const {
  return isSearching() && model_.areNeighbors(followed_, particle) ? timesTested_[particle] : 0;
}

Role Trace::roleOf(std::uint32_t particle) const {
  if (particle == followed_) return Role::kSelected;
  if (!isSearching() || timesTested_[particle] == 0) return Role::kNone;
  if (timesFound(particle) > 0) return Role::kNeighbor;
  const bool wasAskedFor = step_ == LessonStep::kAllPairs ||
                           model_.cellsAround(followed_).contains(model_.cellOf(particle));
  return wasAskedFor ? Role::kTooFar : Role::kCollision;
}

}  // namespace sphlab
