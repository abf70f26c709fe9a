#pragma once

#include <atomic>
#include <thread>
#include <utility>

namespace sphlab {

// One T for each thread that asks. Unlike a thread_local, it belongs to an object and ends with it.
template <class T>
class PerThread {
 public:
  PerThread() = default;
  PerThread(const PerThread&) = delete;
  PerThread& operator=(const PerThread&) = delete;
  ~PerThread() {
    for (const Entry* entry = first_; entry != nullptr;) delete std::exchange(entry, entry->next);
  }

  // After a thread's first call this writes nothing, so threads do not slow each other.
  T& mine() {
    const std::thread::id self = std::this_thread::get_id();
    for (Entry* entry = first_; entry != nullptr; entry = entry->next) {
      if (entry->owner == self) return entry->value;
    }
    auto* const entry = new Entry{self, first_, {}};
    while (!first_.compare_exchange_weak(entry->next, entry)) {
    }
    return entry->value;
  }

 private:
  struct Entry {
    std::thread::id owner;
    Entry* next;
    T value;
  };

  std::atomic<Entry*> first_ = nullptr;
};

}  // namespace sphlab
