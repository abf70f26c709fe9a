// One moment of one step of the walk-through. It is worked out from the finished table, so going
// back is as easy as going on.
#pragma once

#include <string>

#include "search/inspect/inspection.h"
#include "ui/lesson/lesson_steps.h"
#include "ui/lesson/walkthrough.h"

namespace sphlab {

class Trace {
 public:
  // What is lit. Once the step has ended there is no line, and the rest is the followed particle's.
  struct Focus {
    std::optional<std::size_t> line;  // Of the pseudocode. It has just run.
    std::optional<std::uint32_t> particle;
    std::optional<Cell> cell;
    std::optional<std::uint32_t> slot;
    std::optional<std::uint32_t> place;  // In order.
    std::optional<std::uint32_t> visit;
  };

  // A tick is one line run, from 0. Any tick past the last line is the step's end. `model` has at
  // least one point, and outlives the trace.
  Trace(const Walkthrough& model, LessonStep step, std::uint32_t followed, std::uint64_t tick);

  const Walkthrough& model() const { return model_; }
  LessonStep step() const { return step_; }
  bool isSearching() const { return step_ == LessonStep::kAllPairs || step_ >= LessonStep::kQuery; }
  std::uint32_t followed() const { return followed_; }
  std::uint64_t endTick() const { return endTick_; }
  const Focus& focus() const { return focus_; }
  // Where the step's loop takes up the particle or its slot. Not for a step that searches.
  std::uint64_t tickOf(std::uint32_t particle) const;

  // The arrays as they stand. What has not been written is missing.
  bool hasCell(std::uint32_t particle) const { return isWritten(LessonStep::kCell, particle); }
  bool hasSlot(std::uint32_t particle) const { return isWritten(LessonStep::kHash, particle); }
  std::uint32_t count(std::uint32_t slot) const;
  std::optional<std::uint32_t> start(std::uint32_t slot) const;
  std::uint32_t next(std::uint32_t slot) const;  // During the scatter.
  std::optional<std::uint32_t> order(std::uint32_t place) const;

  // The followed particle's search, so far.
  std::span<const Walkthrough::Visit> visits() const { return visits_; }
  std::uint32_t visitsHashed() const { return done_; }
  std::uint64_t tests() const { return tests_; }
  std::span<const std::uint32_t> found() const { return found_; }
  std::uint32_t timesFound(std::uint32_t particle) const;
  bool hasFoundTwice() const { return hasFoundTwice_; }
  Role roleOf(std::uint32_t particle) const;

 private:
  void runLoop();
  void runAllPairs();
  void runQuery();
  bool run(const Focus& focus);
  void test(std::uint32_t other);
  Focus focusOn(std::uint32_t particle) const;
  bool isWritten(LessonStep by, std::uint32_t item) const {
    return step_ > by || (step_ == by && item < done_);
  }

  const Walkthrough& model_;
  LessonStep step_;
  std::uint32_t followed_;
  std::uint64_t tick_;
  std::uint64_t endTick_ = 0;
  Focus focus_;
  std::uint32_t done_ = 0;      // Turns of the loop that have run their first line.
  std::uint32_t finished_ = 0;  // Those that have run their last.

  std::vector<Walkthrough::Visit> visits_;
  std::vector<std::uint32_t> timesTested_;  // By particle.
  std::vector<std::uint32_t> found_;
  std::uint64_t tests_ = 0;
  bool hasFoundTwice_ = false;
};

// What the lit line has just done, with its numbers, or what the step has come to.
std::string narrate(const Trace& trace);

// Such as "(3, -1)".
std::string nameOfCell(const Cell& cell, int dimensions);

}  // namespace sphlab
