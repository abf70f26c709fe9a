#pragma once

#include <string>

#include "core/error.h"
#include "core/function_ref.h"
#include "core/stopwatch.h"

namespace sphlab {

struct Notice {
  std::string text;
  bool isError = false;
  Stopwatch age;
};

// The latest thing that the window has to say.
class Notices {
 public:
  const Notice& latest() const { return latest_; }
  void tell(std::string text) { latest_ = {std::move(text), false, {}}; }
  void fail(std::string text) { latest_ = {std::move(text), true, {}}; }

  // Runs `action`, turning a failure into a notice. True if it worked.
  bool attempt(FunctionRef<void()> action) {
    try {
      action();
      return true;
    } catch (const std::exception& failure) {
      fail(describe(failure));
      return false;
    }
  }

 private:
  Notice latest_;
};

}  // namespace sphlab
