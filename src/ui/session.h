#pragma once

#include <functional>
#include <future>
#include <optional>
#include <string>
#include <vector>

#include "analysis/frame_history.h"
#include "analysis/rate_meter.h"
#include "sim/simulation_thread.h"
#include "ui/capture.h"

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
  // A scene or a point file. It is read in the background, while the water runs on.
  void open(const std::string& nameOrPath);
  void assign(const Assignment& assignment);
  // Unlike an assignment, it does not hold for later scenes.
  void tilt(double degrees);
  void reset();
  void send(const Command& command) { thread_.send(command); }

  bool isPaused() const { return paused_; }
  bool isHalted() const { return halted_; }
  bool isFinished() const { return framesReceived_ >= controls_.frameLimit; }
  void setPaused(bool paused);
  // Pauses too, but leaves isPaused() alone. A session starts hidden.
  void setHidden(bool hidden);
  void stepOneFrame();
  void holdAfterNextFrame(bool holds);
  bool isHeld() const { return framesReceived_ >= controls_.framesAllowed; }

  void setColorBy(ColorBy colorBy);
  void showCells(bool shown);  // Whether snapshots list the occupied cells.
  std::optional<std::uint32_t> selected() const { return controls_.interest.selected; }
  void select(std::optional<std::uint32_t> id);
  void verify() { thread_.verify(); }  // The result comes as a notice.

  const FrameHistory& history() const { return history_; }
  const std::optional<Stretch>& baseline() const { return baseline_; }
  void pinBaseline();
  void clearBaseline() { baseline_.reset(); }
  // Simulated seconds a second, and pictures a second.
  std::optional<double> simulationRate() const { return simulationRate_.rate(); }
  std::optional<double> pictureRate() const { return pictureRate_.rate(); }
  void pictureDrawn(double uploadMs, double drawMs);

  Capture& capture() { return capture_; }

  // A copy of the simulation comes a moment after it is asked for, and is handed out once.
  void requestCopy() { thread_.requestCopy(); }
  decltype(News::copy) takeCopy() { return std::exchange(copy_, std::nullopt); }
  const std::string& renderer() const { return renderer_; }
  // Under the present settings; infinite while no frame has finished under them.
  double recentFrameMs() const;
  bool isPlayingReplay() const { return scene_.script && snapshot_.frame < scene_.script->frames; }

  std::string label;  // The user's own name for recordings and reports.

  const Notice& notice() const { return notice_; }
  void tell(std::string text) { notice_ = {std::move(text), false, {}}; }
  // Runs `action`, turning a failure into a notice. True if it worked.
  bool attempt(FunctionRef<void()> action);

 private:
  void sendControls();
  void finishOpening();
  void carryOnWith(Scene kept);
  void recoverFromHalt();
  void steerLike(FluidSettings fluid);
  void receive(News::Frame& frame);

  Scene scene_;
  std::vector<std::string> sceneNames_;
  std::vector<Assignment> assignments_;
  std::string renderer_;
  std::function<void()> onNews_;
  Controls controls_;
  SearchSettings workingSearch_;  // The last that was seen to work.
  double workingRadius_ = 0;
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

  Capture capture_{*this};
  Notice notice_;
  decltype(News::copy) copy_;
  FluidSettings firstFluid_;  // A replay starts again with these.

  SimulationThread thread_;
  std::future<Scene> opened_;
  std::jthread opener_;
};

}  // namespace sphlab::ui
