#pragma once

#include <vector>

#include "sph/measurements.h"
#include "sph/particle_search.h"
#include "sph/probes/readings.h"
#include "world/editing.h"
#include "world/filling.h"
#include "world/workload.h"

namespace sphlab {

// A scene in motion: its State, and the commands that steer it. It never looks at the time of day,
// so the water depends only on the scene and on which commands came before which frame.
class Simulation final : public Workload {
 public:
  // Both throw InputError when the settings do not suit the scene.
  explicit Simulation(const Scene& scene) : Simulation(scene, scene.settings) {}
  Simulation(Scene scene, const Settings& settings);
  Simulation(const Simulation& other);

  std::unique_ptr<Workload> copy() const override;
  std::unique_ptr<Workload> restarted(const Settings& settings) const override;
  using Workload::observe;
  using Workload::step;
  // It always takes the step. If the chosen search fails, it throws after that.
  bool step(const std::atomic<bool>& cancel) override;
  bool observe(const std::atomic<bool>& cancel) override;  // And measurements().
  void comeToRest() override;
  void assign(const Assignment& assignment) override { apply(assignment); }
  const Simulation* water() const override { return this; }
  PointCloud cloud() const override { return state_.cloud(); }
  bool isBetweenFrames() const override { return state_.time.isBetweenFrames(); }
  std::string checksum() const override;

  const State& state() const { return state_; }
  const std::vector<TimedCommand>& log() const { return log_; }  // The commands that led to it.
  // Goes to a state that it had between two frames. `log` is its own, from then or from later.
  void restore(const State& state, std::vector<TimedCommand> log);

  // A command takes effect when the next frame starts. While a script plays, those that would
  // change the water are ignored. Throws as `assign`. An edit must lead to a suitable set-up.
  void apply(const Command& command);
  bool hasPendingCommands() const { return !pending_.empty(); }
  // Between frames: now instead, as on paused water. Call `observe` afterward.
  void executePendingCommands();

  bool isPlayingScript() const {
    return scene_.script && state_.time.frames < scene_.script->frames;
  }
  void dropScript() { scene_.script.reset(); }
  // Call when the script has just ended: says whether the water is as it was when that was saved.
  std::string describeReplayEnd() const;

  // As it started.
  const Scene& scene() const { return scene_; }
  // The same with all that was done to it since. Call it between frames.
  Scene asReplay() const;
  // With the user's edits, pending ones too, walls drawn, solids erased, and carried ones where
  // they were put down. An Edit counts its places in this.
  SetUp setUp() const;
  // With the present settings and that set-up. Other blocks or another tank keep the spacing
  // instead of the count of particles, and start from the blocks instead of saved water.
  Scene sceneWith(SetUp setUp) const;
  Scene editedScene() const { return sceneWith(setUp()); }
  // Throws InputError if this water could not be given the set-up, or not start again from it.
  void requireSuitable(const SetUp& setUp) const;
  // The same, but with every solid where it now is, and without saved water.
  Scene presentSetUp() const;

  // Of the last frame's end. `measure` brings them up to date after a step within a frame.
  const Measurements& measurements() const { return measurements_; }
  void measure() { measurements_.update(state_, scratch_); }
  WaterFields fields() const { return {state_, scratch_, scratchDt_}; }
  const std::vector<Probe>& probes() const { return state_.design->setUp.probes; }
  std::vector<float> readProbes() const { return sphlab::readProbes(probes(), fields()); }

  double spacing() const { return spacing_; }  // m, before rounding to float.
  double seconds() const { return state_.time.seconds(); }
  std::size_t memoryBytes() const;

 private:
  void beginFrame();
  void finishFrame();
  void playScriptOf(std::uint64_t frame);
  void execute(const Command& command);
  State partsAfterPending() const;
  ParticleSearch searchFor(const std::atomic<bool>& cancel) {
    return {search_, settings_.search, cancel};
  }

  Scene scene_;
  double spacing_ = 0;
  State state_;
  std::vector<Command> pending_;
  std::vector<TimedCommand> log_;

  Scratch scratch_;
  float scratchDt_ = 0;  // s. Of the step that left the scratch, or 0 if none led to this state.
  Measurements measurements_;
};

}  // namespace sphlab
