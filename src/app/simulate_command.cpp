#include <fmt/format.h>

#include "app/commands.h"
#include "app/interrupt.h"
#include "app/progress_line.h"
#include "app/report_output.h"
#include "app/result.h"
#include "core/error.h"
#include "io/media/particle_export.h"
#include "io/media/probe_table.h"
#include "io/recordings/recorder.h"
#include "io/scenes/scene_file.h"
#include "world/simulation.h"

namespace sphlab {
namespace {

std::vector<ResultObject> describeBodies(const State& state) {
  const auto numbers = [](const glm::vec3& v) { return std::vector<double>{v.x, v.y, v.z}; };
  std::vector<ResultObject> bodies;
  for (const Solid& solid : state.solids) {
    if (!solid.isBody()) continue;
    const Solid::Motion& motion = solid.lastMotion;
    const glm::vec3 arm = solid.massCenter() - solid.center;
    bodies.push_back({{"center", numbers(solid.massCenter())},
                      {"velocity", numbers(motion[0] + glm::cross(motion[1], arm))},
                      {"spin", numbers(motion[1])}});
  }
  return bodies;
}

// Probes only look, so those that a replay ends with can be read from its start.
std::vector<Probe> lastProbesOf(const Scene& scene) {
  if (!scene.script) return scene.probes;
  SetUp setUp = static_cast<const SetUp&>(scene);
  for (const TimedCommand& each : scene.script->commands) {
    if (const auto* edit = std::get_if<Edit>(&each.command)) setUp = edited(setUp, *edit);
  }
  return setUp.probes;
}

}  // namespace

void runSimulate(const Options& options) {
  Scene scene = loadScene(options.input);
  scene.settings = withAssignments(scene.settings, options.assignments);
  const std::uint64_t wanted = options.frames.value_or(scene.script ? scene.script->frames : 0);
  if (wanted == 0) throw InputError("simulate needs --frames N or --seconds S");
  Outputs outputs = outputsOf(options);
  outputs.claimRecording(options.record);
  outputs.claim("--probes", options.probes, OutputKind::kProbes);
  const bool readsProbes = !options.probes.empty();
  const std::vector<Probe> probes = lastProbesOf(scene);
  if (readsProbes && probes.empty())
    throw InputError(fmt::format("--probes needs a [[probe]], and {} has none", scene.name));
  std::string readings = probeTableHeader(probes);
  std::optional<ParticleExport> exported;
  if (!options.exportPath.empty())
    exported.emplace(options.exportPath, options.exportEvery, wanted, outputs);
  Simulation simulation(scene);
  std::optional<Recorder> recorder;
  if (!options.record.empty())
    recorder.emplace(options.record,
                     Recorder::Subject{scene.name, scene.dimensions, simulation.settings()}, "",
                     options.label, outputs);

  const double seconds = static_cast<double>(wanted) * kFrameSeconds;
  const std::atomic<bool>& interrupted = catchInterrupts();
  double compression = 0;
  std::optional<std::string> replayEnd;
  bool replayMatches = false;
  const Stopwatch wall;
  withThreads(scene.settings.threads, [&] {
    ProgressLine progress;
    if (exported) exported->addIfDue(simulation);
    while (simulation.lastFrame().frame < wanted && !interrupted) {
      progress.show("Simulating", simulation.seconds() / seconds);
      if (!simulation.step(interrupted)) continue;
      compression += simulation.lastFrame().meanCompression;
      if (scene.script && scene.script->frames == simulation.lastFrame().frame) {
        replayEnd = simulation.describeReplayEnd();
        replayMatches = simulation.checksum() == scene.script->checksum;
        simulation.apply(Release{});
      }
      if (recorder) recorder->add(simulation.lastFrame(), scene.name);
      if (readsProbes)
        readings +=
            probeTableRow(simulation.lastFrame().frame, readProbes(probes, simulation.fields()));
      if (exported) exported->addIfDue(simulation);
    }
  });

  const double wallSeconds = wall.elapsedSeconds();
  if (readsProbes && simulation.lastFrame().frame > 0)
    outputs.write(options.probes, OutputKind::kProbes, readings);
  if (exported) {
    if (interrupted) simulation.observe();
    exported->finish(simulation);
  }
  const std::uint64_t frames = simulation.lastFrame().frame;
  if (frames < wanted)
    throw std::runtime_error(
        fmt::format("interrupted after {} frames; any files are whole up to there", frames));
  const State& state = simulation.state();
  ResultObject result{{"scene", scene.name},
                      {"particles", std::uint64_t{state.particles.count()}},
                      {"spacing", simulation.spacing(), "m"},
                      {"threads", static_cast<std::uint64_t>(simulation.settings().threads)},
                      {"frames", frames},
                      {"steps", simulation.state().time.steps},
                      {"simulated_s", seconds},
                      {"wall_s", wallSeconds},
                      {"checksum", simulation.checksum(), "of the final water"},
                      {"mean_compression", compression / static_cast<double>(frames),
                       "over particles and frames; 0.01 is 1%"},
                      {"max_speed", simulation.lastFrame().maxSpeed, "m/s, at the end"},
                      {"memory_bytes", std::uint64_t{simulation.memoryBytes()}}};
  if (options.json) result.push_back({"bodies", describeBodies(state)});
  if (replayEnd) {
    fmt::print(stderr, "sphlab: {}\n", *replayEnd);
    result.push_back({"replay_matches", replayMatches});
  }
  printResult(result, options.json);
}

}  // namespace sphlab
