#pragma once

#include <optional>
#include <string>
#include <vector>

#include "search/inspect/hash_statistics.h"
#include "world/frame_record.h"

namespace sphlab {

// Frames under one set of settings: a side of a comparison, or part of a recording. Reports call
// it a run.
struct TimedFrames {
  std::string name;
  Settings settings;
  std::vector<FrameRecord> frames = {};
  // At its end, except for the candidates, which are a mean over steps throughout.
  std::optional<SearchStatistics> statistics = std::nullopt;

  // The name up to its colon: the letter by which charts and tables call the run.
  std::string letter() const { return name.substr(0, name.find(':')); }

  std::vector<double> valuesOf(double FrameRecord::*member) const {
    std::vector<double> values;
    values.reserve(frames.size());
    for (const FrameRecord& frame : frames) values.push_back(frame.*member);
    return values;
  }

  template <class Value>
  double meanOf(Value FrameRecord::*member) const {
    double sum = 0;
    for (const FrameRecord& frame : frames) sum += static_cast<double>(frame.*member);
    return sum / static_cast<double>(frames.size());
  }

  double candidatesPerParticle() const {
    return statistics ? statistics->candidates.total()
                      : meanOf(&FrameRecord::candidatesPerParticle);
  }
};

}  // namespace sphlab
