#pragma once

#include <algorithm>

#include "core/stopwatch.h"
#include "world/frame_record.h"

namespace sphlab {

// Says when the next step is due for simulated time to follow the wall clock. It makes up for a
// short hiccup, but forgives a longer delay, so a stall or a slow stretch is never followed by a
// burst.
class Pacer {
 public:
  Clock::time_point due() const { return due_; }

  // What was started at `now` is to last this many frames of the wall clock.
  void started(Clock::time_point now, double frames = 1) {
    due_ = std::max(due_, now - kMaxDebt) + std::chrono::round<Clock::duration>(frames * kFrame);
  }

 private:
  static constexpr auto kFrame =
      std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(kFrameSeconds));
  static constexpr auto kMaxDebt = 2 * kFrame;

  Clock::time_point due_;
};

}  // namespace sphlab
