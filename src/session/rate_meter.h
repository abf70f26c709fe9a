#pragma once

#include <optional>

#include "core/stopwatch.h"

namespace sphlab {

// How fast a running total grows per second of wall time, over stretches of at least half a second.
class RateMeter {
 public:
  void observe(double total, Clock::time_point now) {
    const double seconds = std::chrono::duration<double>(now - since_).count();
    if (started_ && seconds < 0.5) return;
    if (started_) rate_ = (total - totalThen_) / seconds;
    started_ = true;
    since_ = now;
    totalThen_ = total;
  }

  std::optional<double> rate() const { return rate_; }

 private:
  bool started_ = false;
  Clock::time_point since_;
  double totalThen_ = 0;
  std::optional<double> rate_;
};

}  // namespace sphlab
