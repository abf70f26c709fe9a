#pragma once

#include <atomic>

namespace sphlab {

// From now on, the first Ctrl-C or termination request only sets this flag, so that the command can
// finish its files. A second ends the program at once.
const std::atomic<bool>& catchInterrupts();

}  // namespace sphlab
