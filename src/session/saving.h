#pragma once

#include <deque>
#include <future>

#include "session/notices.h"
#include "session/workload_thread.h"

namespace sphlab {

// Saves replays and scenes in the background, each of the water as it was when it was asked for.
class Saving {
 public:
  Saving(WorkloadThread& thread, Notices& notices) : thread_(thread), notices_(notices) {}

  void saveReplay();
  void saveSetUp();
  void saveWithWater();

  // Tells of the saves that are done. `finish` waits for them all.
  void update();
  void finish();
  bool isBusy() const { return !saves_.empty(); }

 private:
  void start(std::string (*save)(Simulation&));

  WorkloadThread& thread_;
  Notices& notices_;
  std::deque<std::shared_future<std::string>> saves_;  // Each gives its message.
};

}  // namespace sphlab
