#include <cstdio>

#include "app/commands.h"
#include "core/error.h"
#include "core/system/system.h"
#include "gl/window.h"
#include "gpu/gpu_search.h"

int main(int argc, char** argv) {
  sphlab::ignoreWriteSignals();
  sphlab::enableGpuSearch();
  bool isInteractive = false;
  try {
    if (const auto options = sphlab::parseOptions(argc, argv)) {
      isInteractive = options->run == sphlab::runWindow && !options->frames;
      options->run(*options);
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
