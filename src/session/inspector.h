#pragma once

#include "session/workload_thread.h"

namespace sphlab {

// Asks for what snapshots hold beyond positions. None of it changes the workload.
class Inspector {
 public:
  explicit Inspector(WorkloadThread& thread) : thread_(thread) {}

  void setColorBy(ColorBy colorBy) { change(&Interest::colorBy, colorBy); }
  void showCells(bool shown) { change(&Interest::cells, shown); }
  void select(std::optional<std::uint32_t> id) { change(&Interest::selected, id); }
  std::optional<std::uint32_t> selected() const { return interest_.selected; }
  void verify() { thread_.verify(); }  // The result comes as a notice.

 private:
  template <class Value>
  void change(Value Interest::*member, Value value) {
    if (std::exchange(interest_.*member, value) != value) thread_.setInterest(interest_);
  }

  WorkloadThread& thread_;
  Interest interest_;
};

}  // namespace sphlab
