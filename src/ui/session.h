#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "analysis/frame_history.h"
#include "analysis/rate_meter.h"
#include "io/recorder.h"
#include "sim/simulation_thread.h"

namespace sphlab::ui {

struct Notice {
  std::string text;
  bool isError = false;
  Stopwatch age;
};

// All that panels may read and ask for: the running simulation, its timings and its recording. It
// knows nothing of windows.
class Session {
 public:
  struct Start {
    std::unique_ptr<Simulation> simulation;
    std::vector<Assignment> assignments;  // Already applied; they also hold for later scenes.
    std::optional<std::uint64_t> frameLimit;
    std::string renderer;
    std::function<void()> onNews;  // Called from another thread.
  };
  explicit Session(Start start);

  // Takes in what the simulation has produced. True if there is a new snapshot.
  bool update();

  const Scene& scene() const { return scene_; }
  const std::vector<std::string>& sceneNames() const { return sceneNames_; }
  const Snapshot& snapshot() const { return snapshot_; }
  void openScene(const std::string& nameOrPath);
  void assign(const Assignment& assignment);
  void reset();
  void send(const Command& command) { thread_.send(command); }

  bool isPaused() const { return paused_; }
  bool isHalted() const { return halted_; }
  bool isFinished() const { return framesReceived_ >= controls_.frameLimit; }
  void setPaused(bool paused);
  // Pauses too, but leaves isPaused() alone. A session starts hidden.
  void setHidden(bool hidden);
  void stepOneFrame();

  ColorBy colorBy() const { return controls_.colorBy; }
  void setColorBy(ColorBy colorBy);

  const FrameHistory& history() const { return history_; }
  const std::optional<Stretch>& baseline() const { return baseline_; }
  void pinBaseline();
  void clearBaseline() { baseline_.reset(); }
  // Simulated seconds a second, and pictures a second.
  std::optional<double> simulationRate() const { return simulationRate_.rate(); }
  std::optional<double> pictureRate() const { return pictureRate_.rate(); }
  void pictureDrawn(double uploadMs, double drawMs);

  const std::optional<Recorder>& recorder() const { return recorder_; }
  void toggleRecording();
  // Unlike the other members, this throws when it fails.
  void recordTo(const std::filesystem::path& path);
  // Why a recording was cut short, if one was.
  const std::optional<std::string>& recordingFailure() const { return recordingFailure_; }

  const Notice& notice() const { return notice_; }
  void tell(std::string text) { notice_ = {std::move(text), false, {}}; }
  // Runs `action`, turning a failure into a notice. True if it worked.
  bool attempt(FunctionRef<void()> action);

 private:
  void sendControls();
  void receive(News::Frame& frame);

  Scene scene_;
  std::vector<std::string> sceneNames_;
  std::vector<Assignment> assignments_;
  std::string renderer_;
  Controls controls_;
  bool paused_ = false;
  bool hidden_ = true;
  bool halted_ = false;

  Snapshot snapshot_;
  FrameHistory history_;
  std::optional<Stretch> baseline_;
  std::uint64_t framesReceived_ = 0;
  RateMeter simulationRate_;
  RateMeter pictureRate_;
  double picturesDrawn_ = 0;
  double uploadMs_ = 0;
  double drawMs_ = 0;

  std::optional<Recorder> recorder_;
  std::optional<std::string> recordingFailure_;
  Notice notice_;

  SimulationThread thread_;
};

}  // namespace sphlab::ui
