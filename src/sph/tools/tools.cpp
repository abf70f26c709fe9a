#include "sph/tools/tools.h"

#include <algorithm>
#include <array>

#include "core/vector.h"
#include "sph/tools/solid_tools.h"
#include "sph/tools/water_tools.h"

namespace sphlab {
namespace {

using ToolKind = ToolInfo::Kind;

constexpr std::array kTools{
    ToolInfo{.name = "stir",
             .label = "Stir",
             .kind = ToolKind::kSteersWater,
             .help = "Drags the water along. On an obstacle or a body, carries that.",
             .hint = "stir, or carry a solid",
             .picksUpSolids = true,
             .onWater = stirWater},
    ToolInfo{.name = "grab",
             .label = "Grab",
             .kind = ToolKind::kSteersWater,
             .help = "Lifts a handful of water. Let go while moving to throw it.",
             .hint = "grab and throw",
             .picksUpSolids = true,
             .onWater = grabWater},
    ToolInfo{.name = "push",
             .label = "Push",
             .kind = ToolKind::kSteersWater,
             .help = "Drives the water away on all sides.",
             .hint = "push",
             .onWater = pushWater},
    ToolInfo{.name = "pour",
             .label = "Pour",
             .kind = ToolKind::kChangesWater,
             .help = "Adds water of the chosen color. Under water, it pumps.",
             .hint = "pour",
             .takesDye = true,
             .onWater = pourWater},
    ToolInfo{.name = "drain",
             .label = "Drain",
             .kind = ToolKind::kChangesWater,
             .help = "Takes water away.",
             .hint = "drain",
             .onWater = drainWater},
    ToolInfo{.name = "dye",
             .label = "Dye",
             .kind = ToolKind::kChangesWater,
             .help = "Paints the water in the chosen color.",
             .hint = "dye",
             .size = 0.6F,
             .takesDye = true,
             .onWater = dyeWater},
    ToolInfo{.name = "tilt",
             .label = "Tilt",
             .kind = ToolKind::kTiltsTank,
             .help = "Drag sideways to turn the tank. A click levels it again.",
             .hint = "tilt the tank"},
    ToolInfo{.name = "wall",
             .label = "Wall",
             .kind = ToolKind::kEditsSolids,
             .help = "Draws a wall, in 2D.",
             .hint = "draw a wall",
             .onAim = continueWall,
             .onRelease = finishWall},
    ToolInfo{.name = "erase",
             .label = "Erase",
             .kind = ToolKind::kEditsSolids,
             .help = "Rubs out walls, obstacles and bodies, in 2D.",
             .hint = "erase solids",
             .size = 0.3F,
             .onAim = eraseSolids},
    ToolInfo{.name = "carry",
             .label = "",
             .kind = ToolKind::kCarriesSolid,
             .help = "",
             .hint = "",
             .onMove = carrySolid,
             .onRelease = putSolidDown},
};
static_assert(kTools.size() == static_cast<std::size_t>(Tool::kCarry) + 1);

}  // namespace

std::span<const ToolInfo> toolTable() {
  return kTools;
}

void aimTool(State& state, UseTool use) {
  if (state.dimensions == 2) use.target.z = 0;
  if (state.tool && (state.tool->use.tool != use.tool || state.tool->use.item != use.item))
    releaseTool(state);
  if (!state.tool) {
    state.tool = {use, use.target, use.target};
    if (const Solid* solid = carriedSolid(state)) state.tool->anchor = solid->center - use.target;
  }
  state.tool->use = use;
  if (const auto onAim = infoOf(use.tool).onAim) onAim(state);
}

void releaseTool(State& state) {
  if (!state.tool) return;
  if (const auto onRelease = infoOf(state.tool->use.tool).onRelease) onRelease(state);
  state.tool.reset();
}

void moveTool(State& state, const TimeStep& step) {
  if (!state.tool) return;
  ActiveTool& tool = *state.tool;
  const ToolInfo& info = infoOf(tool.use.tool);
  tool.velocity = (tool.use.target - tool.center) / std::max(kToolLagSeconds, step.dt);
  if (info.kind == ToolKind::kSteersWater)
    tool.velocity = noLongerThan(step.maxToolSpeed(), tool.velocity);
  tool.center += tool.velocity * step.dt;
  if (info.onMove != nullptr) info.onMove(state);
}

void applyTool(State& state, ParticleSearch& search, const TimeStep& step) {
  if (!state.tool) return;
  if (const auto onWater = infoOf(state.tool->use.tool).onWater) onWater(state, search, step);
}

void applyToolAtOnce(State& state, Scratch& scratch, ParticleSearch& search) {
  const TimeStep step{state.conditions, static_cast<float>(kFrameSeconds)};
  moveTool(state, step);
  state.tool->center = state.tool->use.target;
  state.tool->nozzle.headStart = state.spacing;  // A layer is due, however coarse the water.
  if (Solid* solid = carriedSolid(state)) solid->center = *solid->target;

  addAndRemoveParticles(state);
  if (infoOf(state.tool->use.tool).onWater != nullptr) search.findNeighbors(state, scratch);
  applyTool(state, search, step);
  addAndRemoveParticles(state);
}

}  // namespace sphlab
