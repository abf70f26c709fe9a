// A frame runs hundreds of loops of a few microseconds each. An `omp for` ends in a barrier that
// waits for every thread, even one that the system has descheduled in favor of the window. So one
// OpenMP region spans all the loops, and a loop waits only for the threads that took part in it.
#include "core/parallel.h"

#include <hwy/cache_control.h>
#include <omp.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <condition_variable>
#include <cstdint>
#include <cstdlib>
#include <exception>
#include <mutex>
#include <span>
#include <thread>
#include <utility>

#include "core/array.h"
#include "core/stopwatch.h"
#include "core/system/cgroup.h"
#include "core/system/system.h"

namespace sphlab {
namespace {

struct Loop {
  std::size_t count;
  std::size_t grain;
  FunctionRef<void(Range, int)> body;

  void runBlock(std::size_t block, int worker) const {
    body({block * grain, std::min(count, (block + 1) * grain)}, worker);
  }
};

// Waits a moment for `ready`, offering the core to other threads in between. False on giving up.
bool spinUntil(FunctionRef<bool()> ready) {
  constexpr int kSpinsPerYield = 128;
  constexpr double kPatienceMs = 0.2;
  const Stopwatch waited;
  while (waited.elapsedMs() < kPatienceMs) {
    for (int spin = 0; spin < kSpinsPerYield; ++spin) {
      if (ready()) return true;
      hwy::Pause();
    }
    std::this_thread::yield();
  }
  return false;
}

class Team {
 public:
  // Before the first loop.
  void setSize(int size) { shares_ = {allShares_.data(), static_cast<std::size_t>(size)}; }
  int size() const { return static_cast<int>(shares_.size()); }

  void lead(const Loop& loop) {
    const std::size_t blocks = blockCount(loop.count, loop.grain);
    for (std::size_t worker = 0; worker < shares_.size(); ++worker) {
      shares_[worker].next.store(blocks * worker / shares_.size(), std::memory_order_relaxed);
      shares_[worker].end = blocks * (worker + 1) / shares_.size();
    }
    loop_ = &loop;
    announce();
    work(loop, 0);
    loop_ = nullptr;
    while (!spinUntil([&] { return busyHelpers_ == 0; })) {
    }
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
  }

  void help(int worker) {
    for (std::uint64_t seen = 0; !dismissed_;) {
      awaitAnnouncementAfter(seen);
      seen = announcements_;
      // Count as busy before reading loop_, so that the leader cannot return while we use its loop.
      ++busyHelpers_;
      if (const Loop* loop = loop_) work(*loop, worker);
      --busyHelpers_;
    }
  }

  void dismiss() {
    dismissed_ = true;
    announce();
  }

 private:
  // Each worker starts on the same stretch of every loop, which is then still in its cache.
  struct alignas(kCacheLine) Share {
    std::atomic<std::size_t> next = 0;
    std::size_t end = 0;
  };

  void work(const Loop& loop, int worker) {
    try {
      for (int offset = 0; offset < size(); ++offset) {
        Share& share = shares_[static_cast<std::size_t>((worker + offset) % size())];
        while (share.next.load(std::memory_order_relaxed) < share.end) {
          const std::size_t block = share.next.fetch_add(1, std::memory_order_relaxed);
          if (block < share.end) loop.runBlock(block, worker);
        }
      }
    } catch (...) {
      const std::lock_guard lock(mutex_);
      failure_ = std::current_exception();
    }
  }

  void announce() {
    ++announcements_;
    if (sleepers_ == 0) return;
    const std::lock_guard lock(mutex_);
    wake_.notify_all();
  }

  void awaitAnnouncementAfter(std::uint64_t seen) {
    const auto announced = [&] { return announcements_ != seen || dismissed_; };
    if (spinUntil(announced)) return;
    std::unique_lock lock(mutex_);
    ++sleepers_;
    wake_.wait(lock, announced);
    --sleepers_;
  }

  std::array<Share, kMaxThreads> allShares_;
  std::span<Share> shares_;
  std::atomic<const Loop*> loop_ = nullptr;
  std::atomic<std::uint64_t> announcements_ = 0;
  std::atomic<int> busyHelpers_ = 0;
  std::atomic<int> sleepers_ = 0;
  std::atomic<bool> dismissed_ = false;
  std::mutex mutex_;
  std::condition_variable wake_;
  std::exception_ptr failure_;
};

thread_local Team* ledTeam = nullptr;

// A child process has none of its parent's idle threads, yet GCC's OpenMP would wait for them. So
// they are ended before a fork, and each process starts new ones when it next needs them.
[[maybe_unused]] const bool kEndsIdleThreadsBeforeFork = [] {
  callBeforeEachFork([] { omp_pause_resource_all(omp_pause_soft); });
  return true;
}();

}  // namespace

int defaultThreadCount() {
  // OpenMP knows which cores we may run on, but not for what share of the time.
  static const double quota = std::ceil(readCgroupLimits().cores);
  const int offered = grantedThreads(omp_get_max_threads());
  const bool isUsersChoice = std::getenv("OMP_NUM_THREADS") != nullptr;
  return isUsersChoice || offered <= quota ? offered : static_cast<int>(quota);
}

int grantedThreads(int asked) {
  if (omp_get_max_active_levels() == 0) return 1;
  return std::min({asked, omp_get_thread_limit(), kMaxThreads});
}

void withThreads(int count, FunctionRef<void()> body) {
  Team team;
  std::exception_ptr failure;
  // With OMP_DYNAMIC, the team's size would follow the machine's load.
  const int wasDynamic = omp_get_dynamic();
  omp_set_dynamic(0);
#pragma omp parallel num_threads(grantedThreads(count)) default(none) shared(team, failure, body)
  if (const int worker = omp_get_thread_num(); worker > 0) {
    team.help(worker);
  } else {
    team.setSize(omp_get_num_threads());
    Team* const outer = std::exchange(ledTeam, &team);
    try {
      body();
    } catch (...) {
      failure = std::current_exception();
    }
    ledTeam = outer;
    team.dismiss();
  }
  omp_set_dynamic(wasDynamic);
  if (failure) std::rethrow_exception(failure);
}

int threadCount() {
  return ledTeam != nullptr ? ledTeam->size() : 1;
}

void parallelFor(std::size_t count, std::size_t grain, FunctionRef<void(Range, int)> body) {
  const Loop loop{count, grain, body};
  if (threadCount() > 1 && count > grain) {
    ledTeam->lead(loop);
    return;
  }
  for (std::size_t block = 0; block < blockCount(count, grain); ++block) loop.runBlock(block, 0);
}

}  // namespace sphlab
