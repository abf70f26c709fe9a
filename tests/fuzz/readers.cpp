// A libFuzzer target for the reader that SPHLAB_READER names. It may take an input or refuse it,
// and no more.
#include <unistd.h>

#include <cstdlib>
#include <fstream>
#include <map>

#include "core/error.h"
#include "experiments/reports/report_files.h"
#include "io/points/point_file.h"
#include "io/preferences.h"
#include "io/scenes/challenge_file.h"
#include "io/scenes/scene_file.h"
#include "io/scenes/scene_writer.h"
#include "world/simulation.h"

namespace sphlab::test {
namespace {

void mayRefuse(FunctionRef<void()> read) {
  try {
    read();
  } catch (const InputError&) {
    return;
  }
}

class ScratchFile {
 public:
  ScratchFile(const std::string& extension, const std::string& text)
      : path(std::filesystem::temp_directory_path() /
             ("sphlab-fuzz-" + std::to_string(getpid()) + extension)) {
    std::ofstream(path, std::ios::binary) << text;
  }
  ~ScratchFile() { std::filesystem::remove(path); }

  const std::filesystem::path path;
};

// What is accepted must also be saved in a form that opens.
void readScene(const std::string& text) {
  std::optional<Scene> scene;
  mayRefuse([&] { scene = parseScene(text, "fuzz"); });
  if (!scene) return;
  const ScratchFile file(".toml", "");
  std::filesystem::remove(file.path);
  saveScene(file.path, *scene);
  loadScene(file.path.string());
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

// A form feed parts a recording from its JSON file.
void reportOnRecording(const std::string& text) {
  const std::size_t split = text.find('\f');
  const ScratchFile table(".csv", text.substr(0, split));
  std::optional<ScratchFile> companion;
  if (split != std::string::npos) companion.emplace(".json", text.substr(split + 1));
  const Report report = reportOn({readRecording(table.path)});
  htmlOf(report);
  chromeTraceOf(report);
}

using Reader = void (*)(const std::string&);

Reader chosenReader() {
  const std::map<std::string, Reader> readers{
      {"points",
       [](const std::string& text) {
         const ScratchFile file(".csv", text);
         for (const char* columns : {"", "2,1,4", "x,id"}) {
           mayRefuse([&] { requirePrecision(readPointFile(file.path, columns), 0.5); });
         }
         mayRefuse([&] { readPointFile(file.path, "", {.extraColumn = "4"}); });
       }},
      {"scene", readScene},
      {"water", [](const std::string& text) { mayRefuse([&] { startScene(text); }); }},
      {"challenge",
       [](const std::string& text) { mayRefuse([&] { parseChallenge(text, "fuzz"); }); }},
      {"recording", [](const std::string& text) { mayRefuse([&] { reportOnRecording(text); }); }},
      {"window", [](const std::string& text) { readPreferences(ScratchFile(".toml", text).path); }},
      {"arguments", [](const std::string& text) {
         mayRefuse([&] { parseAssignment(text); });
         mayRefuse([&] { parseSweepAxis(text); });
       }}};
  const char* const name = std::getenv("SPHLAB_READER");
  return readers.at(name != nullptr ? name : "");
}

}  // namespace
}  // namespace sphlab::test

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chooses the name.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  static const auto read = sphlab::test::chosenReader();
  read({data, size});
  return 0;
}
