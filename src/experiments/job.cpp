#include "experiments/job.h"

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "core/stopwatch.h"

namespace sphlab {
namespace {

class WallTimer final : public Timer {
 public:
  double seconds() const override { return sinceStart_.elapsedSeconds(); }

  void limit(double allowed, const std::atomic<bool>& cancel, Work work) override {
    constexpr double kCancelSeconds = 0.05;  // Between looks at `cancel`.
    const double end = seconds() + allowed;
    std::atomic<bool> isOver = false;
    const std::jthread watcher([&](const std::stop_token& finished) {
      std::mutex mutex;
      std::unique_lock lock(mutex);
      std::condition_variable_any sleeper;
      while (seconds() < end && !cancel) {
        const std::chrono::duration<double> nap(std::min(end - seconds(), kCancelSeconds));
        if (sleeper.wait_for(lock, finished, nap, [&] { return finished.stop_requested(); }))
          return;
      }
      isOver = true;
    });
    work(isOver);
  }

 private:
  Stopwatch sinceStart_;
};

}  // namespace

Timer& wallTimer() {
  static WallTimer timer;
  return timer;
}

}  // namespace sphlab
