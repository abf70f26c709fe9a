// How a long experiment tells the time, reports its progress and is stopped.
#pragma once

#include <atomic>
#include <functional>
#include <stdexcept>

#include "core/function_ref.h"

namespace sphlab {

// Tests bring their own.
class Timer {
 public:
  using Work = FunctionRef<void(const std::atomic<bool>& stop)>;

  virtual ~Timer() = default;

  virtual double seconds() const = 0;  // Since some fixed moment.
  // Runs `work` on this thread, and sets its flag after so many seconds, or once `cancel` is set.
  virtual void limit(double seconds, const std::atomic<bool>& cancel, Work work) = 0;
};

Timer& wallTimer();

struct Job {
  const std::atomic<bool>& cancel;
  std::function<void(double)> onProgress = [](double) {};  // 0 to 1.
  Timer& timer = wallTimer();

  // The stretch of this job from `from` to `to`.
  Job part(double from, double to) const {
    return {cancel, [*this, from, to](double done) { onProgress(from + done * (to - from)); },
            timer};
  }
  // Number `k`, from 0, of `count` equal parts.
  Job nthPart(std::size_t k, std::size_t count) const {
    const double share = 1 / static_cast<double>(count);
    return part(share * static_cast<double>(k), share * static_cast<double>(k + 1));
  }
};

// Thrown by whatever takes a Job, once that is cancelled.
struct Cancelled : std::runtime_error {
  Cancelled() : std::runtime_error("cancelled") {}
};

}  // namespace sphlab
