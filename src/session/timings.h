#pragma once

#include <optional>

#include "session/frame_history.h"
#include "session/rate_meter.h"

namespace sphlab {

// How fast the workload runs and the window draws, and the baseline to hold that against.
class Timings {
 public:
  // Gives the frame the latest picture's times, and adds it to the history.
  void addFrame(FrameRecord& frame, const std::string& workload) {
    frame.uploadMs = uploadMs_;
    frame.drawMs = drawMs_;
    history_.add(frame, workload);
  }
  void addPicture(double uploadMs, double drawMs) {
    uploadMs_ = uploadMs;
    drawMs_ = drawMs;
    pictureRate_.observe(++pictures_, Clock::now());
  }
  void observeSimulatedTime(double seconds) { simulationRate_.observe(seconds, Clock::now()); }
  void restartRates() { simulationRate_ = pictureRate_ = {}; }

  const FrameHistory& history() const { return history_; }
  // Simulated seconds a second, and pictures a second.
  std::optional<double> simulationRate() const { return simulationRate_.rate(); }
  std::optional<double> pictureRate() const { return pictureRate_.rate(); }

  const std::optional<Stretch>& baseline() const { return baseline_; }
  void pinBaseline() {
    if (!history_.current().frames.empty()) baseline_ = history_.current();
  }
  void clearBaseline() { baseline_.reset(); }

 private:
  FrameHistory history_;
  std::optional<Stretch> baseline_;
  RateMeter simulationRate_;
  RateMeter pictureRate_;
  double pictures_ = 0;
  double uploadMs_ = 0;
  double drawMs_ = 0;
};

}  // namespace sphlab
