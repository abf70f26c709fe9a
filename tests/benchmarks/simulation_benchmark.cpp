// Whole steps, the solvers' passes one by one, and what the window adds to a frame.
#include "benchmarks.h"
#include "io/scenes/scene_file.h"
#include "session/snapshot.h"
#include "sph/dfsph/dfsph_passes.h"
#include "sph/forces/viscosity.h"
#include "sph/pbf/pbf_passes.h"
#include "sph/step.h"

namespace sphlab::test {
namespace {

using Words = std::vector<std::string>;

Scene sceneOf(const std::string& name, const Words& assignments) {
  Scene scene = loadScene(name);
  scene.settings.threads = kThreads;
  for (const std::string& text : assignments)
    scene.settings = withAssignments(scene.settings, std::array{parseAssignment(text)});
  return scene;
}

// The third frame, again and again, so that every repeat is the same work. In the second, dfsph is
// still finding its number of iterations.
void frame(benchmark::State& state, const std::string& name, const Words& assignments) {
  const Scene scene = sceneOf(name, assignments);
  FrameRecord sum;
  withThreads(scene.settings.threads, [&] {
    Simulation start(scene);
    start.runFrame();
    start.runFrame();
    while (state.KeepRunning()) {
      state.PauseTiming();
      Simulation simulation(start);
      simulation.observe();
      state.ResumeTiming();
      const FrameRecord& record = simulation.runFrame();
      sum.steps += record.steps;
      sum.iterations += record.iterations;
      for (const auto time : {&FrameRecord::frameMs, &FrameRecord::buildMs, &FrameRecord::queryMs,
                              &FrameRecord::orderMs})
        sum.*time += record.*time;
      state.counters["bytes_each"] =
          simulation.state().particles.meanOf(static_cast<double>(simulation.memoryBytes()));
    }
    state.counters["ns_each_step"] = start.state().particles.meanOf(1e6 * sum.frameMs / sum.steps);
  });
  state.counters["iterations_a_step"] = static_cast<double>(sum.iterations) / sum.steps;
  state.counters["search_%"] = 100 * (sum.buildMs + sum.queryMs) / sum.frameMs;
  state.counters["order_%"] = 100 * sum.orderMs / sum.frameMs;
}

struct Bench {
  Simulation& simulation;
  State water;
  TimeStep step{{.viscosity = 1e-6F}, 1e-3F, 1};
  Scratch scratch = {};
  NeighborPacks packs = {};
  Snapshot snapshot = {};
};

void pass(benchmark::State& state, const std::string& name, void (*run)(Bench&)) {
  withThreads(kThreads, [&] {
    Simulation simulation(sceneOf(name, {"fluid.particles=100000"}));
    for (int k = 0; k < 10; ++k) simulation.runFrame();
    simulation.observe();
    Bench bench{simulation, simulation.state()};
    // A step of each solver sizes and fills the scratch.
    NeighborSearch near;
    ParticleSearch search(near, {}, kNeverCancel);
    for (const Solver& solver : kSolvers) solver.step(bench.water, bench.scratch, search);
    while (state.KeepRunning()) run(bench);
  });
}

}  // namespace

void addSimulationBenchmarks() {
  for (const std::string solver : {"pbf", "dfsph"}) {
    for (const std::string change :
         {"fluid.particles=100000", "fluid.particles=1000000", "threads=1", "threads=16"}) {
      add(("frame/" + solver).append("/").append(change), &frame, "dam-break-3d",
          Words{"fluid.particles=100000", "fluid.solver=" + solver, change});
    }
  }
  for (const std::string change : {"threads=1", "threads=2", "search.cell_size=0.5",
                                   "search.cell_size=1.01", "search.cell_size=2"}) {
    add("frame/100k/" + change, &frame, "100k", Words{change});
  }
  using Pass = std::pair<const char*, void (*)(Bench&)>;
  for (const std::string scene : {"100k", "dam-break-3d"}) {
    for (const auto& [name, run] : std::initializer_list<Pass>{
             {"sort_lists",
              [](Bench& b) {
                b.packs.assign(b.simulation.search().lists(), b.water.particles.filler());
              }},
             {"density",
              [](Bench& b) {
                pbf::computeMultipliers(b.water, b.scratch, {b.step.dt, 1});
              }},
             {"pressure",
              [](Bench& b) {
                dfsph::pushApart(b.water, b.scratch, {b.step, dfsph::Goal::kDensity, true});
              }},
             {"viscosity", [](Bench& b) { applyViscosity(b.water, b.scratch, b.step); }},
             {"state_for_the_timeline",
              [](Bench& b) {
                State copy = b.water;
                benchmark::DoNotOptimize(copy);
              }},
             {"snapshot", [](Bench& b) { capture(b.simulation, Interest{}, b.snapshot); }},
             {"snapshot_with_cells",
              [](Bench& b) {
                capture(b.simulation, Interest{.cells = true, .selected = {}}, b.snapshot);
              }},
             {"statistics", [](Bench& b) { describeSearch(b.simulation.search()); }}}) {
      add(("pass/" + scene).append("/").append(name), &pass, scene, run);
    }
  }
}

}  // namespace sphlab::test
