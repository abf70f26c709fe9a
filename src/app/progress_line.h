#pragma once

#include <string>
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

  // For a reader of files. It must not outlive this.
  auto listener() {
    return [this](std::string_view activity, double done) { show(activity, done); };
  }

 private:
  bool onTerminal_;
  std::string activity_;  // Empty until one is shown.
  Stopwatch sinceStart_;
  Stopwatch sinceShown_;
};

}  // namespace sphlab
