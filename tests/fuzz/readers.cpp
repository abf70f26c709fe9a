// A libFuzzer target. Each input goes to every reader, which may take it or refuse it, and no more.
#include <unistd.h>

#include <fstream>

#include "analysis/report_files.h"
#include "core/error.h"
#include "io/point_file.h"
#include "io/preferences.h"
#include "io/scene_file.h"
#include "sim/simulation.h"

namespace sphlab::test {
namespace {

void mayRefuse(FunctionRef<void()> read) {
  try {
    read();
  } catch (const InputError&) {
    return;
  }
}

// A few coarse steps, since a scene that is accepted must also run.
void startScene(const std::string& text) {
  Scene scene = parseScene(text, "fuzz");
  scene.settings.search = {};
  scene.settings.fluid.particles = 20;
  Simulation simulation(scene);
  if (scene.settings.fluid.viscosity > 100 * simulation.spacing() * simulation.spacing()) return;
  for (int step = 0; step < 6; ++step) simulation.step();
}

void readEveryWay(const std::string& text) {
  static const std::filesystem::path path =
      std::filesystem::temp_directory_path() / ("sphlab-fuzz-" + std::to_string(getpid()) + ".csv");
  static const auto companion = std::filesystem::path(path).replace_extension(".json");
  // A form feed parts a recording from its JSON file.
  const std::size_t split = text.find('\f');
  std::ofstream(path, std::ios::binary) << text;
  mayRefuse([] { readPointFile(path); });
  readPreferences(path);
  if (split != std::string::npos) {
    std::ofstream(path, std::ios::binary) << text.substr(0, split);
    std::ofstream(companion, std::ios::binary) << text.substr(split + 1);
  }
  mayRefuse([] {
    const Report report = reportOn({readRecording(path)});
    htmlOf(report);
    chromeTraceOf(report);
  });
  std::filesystem::remove(path);
  std::filesystem::remove(companion);

  mayRefuse([&] { startScene(text); });
  mayRefuse([&] { parseAssignment(text); });
  mayRefuse([&] { parseSweepAxis(text); });
}

}  // namespace
}  // namespace sphlab::test

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chooses the name.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  sphlab::test::readEveryWay({data, size});
  return 0;
}
