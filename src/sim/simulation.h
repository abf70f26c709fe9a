#pragma once

#include <atomic>
#include <vector>

#include "fluid/measurements.h"
#include "search/neighbor_search.h"
#include "search/spatial_order.h"
#include "sim/command.h"
#include "sim/filling.h"
#include "sim/frame_record.h"
#include "sim/water.h"

namespace sphlab {

// A scene in motion. It owns no thread and never looks at the time of day: the water depends only
// on the scene and on which commands came before which frame. Loops run on the caller's team.
// For still points, a frame is one search and nothing else.
class Simulation {
 public:
  enum class Progress { kCancelled, kStepDone, kFrameDone };

  // Throws InputError when the resolution does not suit the scene.
  explicit Simulation(const Scene& scene) : Simulation(scene, fillBlocks(scene)) {}
  Simulation(Scene scene, const Filling& filling);

  // The same water, with no commands pending and a search that has yet to run.
  Simulation(const Simulation& other);
  Simulation& operator=(const Simulation&) = delete;

  // Takes effect when the next frame starts. Ignored while a script is playing.
  void apply(const Command& command);

  bool isPlayingScript() const { return scene_.script && lastFrame_.frame < scene_.script->frames; }
  void dropScript() { scene_.script.reset(); }

  // The scene as it started, with all that was done to it since. Call it between frames.
  Scene asReplay() const;

  // The scene with its solids where they now are, and the settings now in force.
  Scene presentSetUp() const;

  // Of the water, in hexadecimal.
  std::string checksum() const;

  // Call when the script has just ended: says whether the water is as it was when that was saved.
  std::string describeReplayEnd() const;

  // Takes effect at the next search, even within a frame.
  void setSearch(const SearchSettings& search) { scene_.settings.search = search; }

  // Runs one solver step. Another thread may set `cancel` to abandon a slow search, which the next
  // call then does again, with no trace in the water.
  Progress step(const std::atomic<bool>& cancel = kNeverCancel);

  const FrameRecord& runFrame();

  // Brings search() and measurements() up to date without moving the water. False if cancelled.
  bool observe(const std::atomic<bool>& cancel = kNeverCancel);

  // The same for measurements() alone, after a step within a frame.
  void measure() {
    if (!scene_.isStill()) measurements_.update(water_.fluid);
  }

  // With the settings now in force.
  const Scene& scene() const { return scene_; }
  const Fluid& fluid() const { return water_.fluid; }
  const NeighborSearch& search() const { return search_; }
  const Measurements& measurements() const { return measurements_; }
  const FrameRecord& lastFrame() const { return lastFrame_; }

  bool isBetweenFrames() const { return frame_.steps == 0 && !predicted_; }
  std::uint64_t stepCount() const { return stepCount_; }
  double spacing() const { return spacing_; }  // m, before rounding to float.
  double seconds() const;                      // Simulated.

  // The speed of a long wave on the scene's deepest water: the scale of its motion. m/s.
  double typicalSpeed() const { return water_.conditions().waveSpeed; }

  std::size_t memoryBytes() const;

 private:
  PointCloud cloud() const;
  void beginFrame();
  void execute(const Command& command);
  void sortParticles();
  void predict();
  void correct();
  void endFrame();

  Scene scene_;
  FluidSettings firstFluid_;
  double spacing_;
  Water water_;
  SpatialOrder spatialOrder_;
  NeighborSearch search_;
  Measurements measurements_;
  std::vector<Command> pending_;
  std::vector<TimedCommand> log_;

  bool predicted_ = false;  // The step under way has moved the particles and awaits their search.
  std::uint64_t stepCount_ = 0;
  FrameRecord frame_;  // Under way.
  FrameRecord lastFrame_;
};

}  // namespace sphlab
