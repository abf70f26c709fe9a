#include <cstdio>

#include "app/commands.h"
#include "core/error.h"
#include "core/system/system.h"
#include "gl/message_box.h"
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
  bool isInteractive = false;
  try {
    if (const auto options = sphlab::parseOptions(argc, argv)) {
      isInteractive = options->command == sphlab::Options::Command::kWindow && !options->frames;
      sphlab::run(*options);
    }
    return 0;
  } catch (const std::exception& failure) {
    const std::string message = sphlab::describe(failure);
    std::fprintf(stderr, "sphlab: %s\n", message.c_str());
    if (isInteractive && sphlab::isStartedFromDesktop()) {
      sphlab::runDetached([&] { sphlab::gl::showErrorBox(message); });
    }
    return dynamic_cast<const sphlab::InputError*>(&failure) != nullptr ? 2 : 1;
  }
}
