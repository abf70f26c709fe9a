// What the user does to the water and the solids. A tool is a row of one table.
#pragma once

#include <span>
#include <string_view>

#include "sph/particle_search.h"

namespace sphlab {

struct ToolInfo {
  enum class Kind {
    kSteersWater,   // Changes velocities, so its own speed is limited.
    kChangesWater,  // Adds, removes or paints particles.
    kEditsSolids,   // In 2D, along the whole path of its targets.
    kCarriesSolid,  // Chosen by pressing on a solid, so it has no button.
    kTiltsTank,     // Changes a setting, and is never sent as a UseTool.
  };

  std::string_view name;  // As replays spell it.
  const char* label;
  Kind kind;
  std::string_view help;
  std::string_view hint;  // What a drag does.
  float size = 1;         // Its radius, as a share of the brush's.
  bool takesDye = false;
  bool picksUpSolids = false;

  // Its work, each optional: on a new target; in a step, before and after the search; at the end.
  void (*onAim)(State&) = nullptr;
  void (*onMove)(State&) = nullptr;
  void (*onWater)(State&, ParticleSearch&, const TimeStep&) = nullptr;
  void (*onRelease)(State&) = nullptr;
};

// In the order of Tool.
std::span<const ToolInfo> toolTable();
inline const ToolInfo& infoOf(Tool tool) {
  return toolTable()[static_cast<std::size_t>(tool)];
}

// Between frames. The first takes up a tool, or gives it a new target.
void aimTool(State& state, UseTool use);
void releaseTool(State& state);
// Jumps to the target, and does a frame's work there.
void applyToolAtOnce(State& state, Scratch& scratch, ParticleSearch& search);

// Within a step, before and after its search. Without a tool they do nothing.
void moveTool(State& state, const TimeStep& step);
void applyTool(State& state, ParticleSearch& search, const TimeStep& step);

}  // namespace sphlab
