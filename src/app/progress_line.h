#pragma once

#include <string_view>

#include "core/stopwatch.h"

namespace sphlab {

// A progress bar on standard error, when that is a terminal. It is erased at the end.
class ProgressLine {
 public:
  ProgressLine();
  ~ProgressLine();
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;

  // `done` runs from 0 to 1. Cheap enough to call at every step.
  void show(std::string_view activity, double done);

 private:
  bool onTerminal_;
  bool shown_ = false;
  Stopwatch sinceStart_;
  Stopwatch sinceShown_;
};

}  // namespace sphlab
