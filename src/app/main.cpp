#include <cstdio>

#include "app/commands.h"
#include "core/error.h"
#include "core/system.h"
#include "gpu/gpu_search.h"

namespace sphlab {
namespace {

void run(const Options& options) {
  switch (options.command) {
    case Options::Command::kWindow:
      return runWindow(options);
    case Options::Command::kSimulate:
      return runSimulate(options);
    case Options::Command::kNeighbors:
      return runNeighbors(options);
    case Options::Command::kCompare:
      return runCompare(options);
    case Options::Command::kSweep:
      return runSweep(options);
    case Options::Command::kReport:
      return runReport(options);
    case Options::Command::kValidate:
      return runValidate(options);
  }
}

}  // namespace
}  // namespace sphlab

int main(int argc, char** argv) {
  sphlab::ignoreWriteSignals();
  sphlab::enableGpuSearch();
  try {
    if (const auto options = sphlab::parseOptions(argc, argv)) sphlab::run(*options);
    return 0;
  } catch (const std::exception& failure) {
    std::fprintf(stderr, "sphlab: %s\n", sphlab::describe(failure).c_str());
    return dynamic_cast<const sphlab::InputError*>(&failure) != nullptr ? 2 : 1;
  }
}
