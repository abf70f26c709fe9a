#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <limits>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "search/verification.h"
#include "sim/pacer.h"
#include "sim/simulation.h"
#include "sim/snapshot.h"

namespace sphlab {

// How to run and show a simulation. Nothing here can change the water.
struct Controls {
  SearchSettings search;
  int threads = 1;
  Interest interest = {};
  bool paused = false;
  std::uint64_t frameLimit = std::numeric_limits<std::uint64_t>::max();  // Over all runs.
  std::uint64_t framesAllowed =
      std::numeric_limits<std::uint64_t>::max();  // The same, but only for now.

  bool operator==(const Controls&) const = default;
};

// What the thread has produced since it was last asked.
struct News {
  struct Frame {
    FrameRecord record;
    std::string scene;
  };
  std::vector<Frame> frames;       // Every one, in order.
  std::optional<Scene> keptScene;  // A restart failed, and this scene carries on.
  std::optional<Verification> verification;
  std::optional<std::string> replayEnd;
  std::optional<std::shared_ptr<Simulation>> copy;  // Null if memory ran out.
  std::optional<std::string> error;
  bool halted = false;  // A step failed. Nothing runs until the controls change or a restart.
};

// Runs a simulation in real time, or as fast as it can if that is slower. No member waits for a
// step, however long that takes.
class SimulationThread {
 public:
  // `onNews` is called from the thread, and must only wake the owner.
  SimulationThread(std::unique_ptr<Simulation> simulation, const Controls& controls,
                   std::function<void()> onNews);
  ~SimulationThread();
  SimulationThread(const SimulationThread&) = delete;
  SimulationThread& operator=(const SimulationThread&) = delete;

  void setControls(const Controls& controls);
  void send(const Command& command);
  void restart(Scene scene);
  void stepOneFrame();  // While paused.
  void verify();        // Checks the search against brute force, and reports in the news.

  void requestCopy();  // Of the simulation, which comes in the news.

  News takeNews();
  // Swaps in the latest snapshot. False when there has been none since the last call.
  bool takeSnapshot(Snapshot& snapshot);

 private:
  struct Inbox {
    Controls controls;
    std::vector<Command> commands;
    std::optional<Scene> scene;
    int framesToStep = 0;
    bool verify = false;
    bool copy = false;
    bool quit = false;
    bool unread = false;
  };

  void post(FunctionRef<void(Inbox&)> write);

  // On the thread.
  void serve();
  void readInbox();
  void replaceSimulation(const Scene& scene);
  bool wantsStep() const;
  void work();
  void advance();
  void publish(bool searched);
  void report(FunctionRef<void(News&)> write);

  // Shared, under the mutex.
  std::mutex mutex_;
  std::condition_variable posted_;
  Inbox inbox_;
  News news_;
  Snapshot published_;
  bool hasSnapshot_ = false;
  std::atomic<bool> cancel_ = false;

  // The thread's own.
  std::unique_ptr<Simulation> simulation_;
  std::function<void()> onNews_;
  Controls controls_;
  Pacer pacer_;
  Snapshot draft_;
  std::optional<SearchStatistics> statistics_;
  std::optional<std::size_t> movedPoints_;  // In the last real step.
  Clock::time_point statisticsDue_;
  Stopwatch sinceFrameStart_;
  Stopwatch sincePublishing_;
  std::uint64_t run_ = 0;
  std::uint64_t framesDone_ = 0;
  int framesToStep_ = 0;
  bool outOfDate_ = true;  // The published snapshot does not show the present controls.
  bool toVerify_ = false;
  bool halted_ = false;
  bool quit_ = false;

  std::thread thread_;
};

}  // namespace sphlab
