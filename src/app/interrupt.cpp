#include "app/interrupt.h"

#include <csignal>

namespace sphlab {

const std::atomic<bool>& catchInterrupts() {
  static std::atomic<bool> interrupted = false;
  for (const int which : {SIGINT, SIGTERM}) {
    std::signal(which, [](int number) {
      interrupted = true;
      std::signal(number, SIG_DFL);
    });
  }
  return interrupted;
}

}  // namespace sphlab
