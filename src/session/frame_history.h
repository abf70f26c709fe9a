#pragma once

#include <deque>
#include <string>

#include "experiments/summary.h"
#include "world/frame_record.h"

namespace sphlab {

// Consecutive frames of one scene under the same settings, which can fairly be summarized.
struct Stretch {
  std::string scene;
  std::deque<FrameRecord> frames;

  Summary summaryOf(double FrameRecord::*time) const;
};

// How `now` differs from `before`, such as "Table size auto › 64"; empty if it does not.
std::string describeChange(const Stretch& before, const Stretch& now);

// Whether both simulate the same water, so that only the search and the threads can differ.
bool isSameWorkload(const Stretch& a, const Stretch& b);

// The last few seconds of frames.
class FrameHistory {
 public:
  static constexpr std::size_t kLength = 300;

  void add(const FrameRecord& frame, const std::string& scene);

  const std::deque<FrameRecord>& frames() const { return frames_; }

  // Those since the scene or a setting last changed.
  const Stretch& current() const { return current_; }

 private:
  std::deque<FrameRecord> frames_;
  Stretch current_;
};

}  // namespace sphlab
