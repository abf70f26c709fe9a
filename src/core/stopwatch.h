#pragma once

#include <chrono>

namespace sphlab {

using Clock = std::chrono::steady_clock;

class Stopwatch {
 public:
  double elapsedMs() const { return millisecondsUntil(Clock::now()); }
  double elapsedSeconds() const { return elapsedMs() / 1000; }

  // Returns the elapsed time and starts again from zero.
  double lapMs() {
    const Clock::time_point now = Clock::now();
    const double lap = millisecondsUntil(now);
    start_ = now;
    return lap;
  }

 private:
  double millisecondsUntil(Clock::time_point end) const {
    return std::chrono::duration<double, std::milli>(end - start_).count();
  }

  Clock::time_point start_ = Clock::now();
};

}  // namespace sphlab
