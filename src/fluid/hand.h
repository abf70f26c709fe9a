#pragma once

#include <array>
#include <glm/vec3.hpp>

#include "core/setting_info.h"
#include "fluid/flow.h"

namespace sphlab {

enum class Tool { kStir, kGrab, kPush, kPour, kDrain, kDye, kWall, kErase, kCarry };

// In the order of Tool, as replays spell them.
inline constexpr std::array<std::string_view, 9> kToolNames{
    "stir", "grab", "push", "pour", "drain", "dye", "wall", "erase", "carry"};

// Where a tool is wanted.
struct UseTool {
  Tool tool;
  glm::vec3 target;       // m
  float radius;           // m
  std::uint8_t item = 0;  // The dye to pour or paint, or the solid to carry.

  bool operator==(const UseTool&) const = default;
};

// A tool in use: a soft ball that chases its target.
class Hand {
 public:
  Hand(const UseTool& use, Fluid& fluid);

  bool holds(const UseTool& use) const { return use.tool == use_.tool && use.item == use_.item; }
  void aim(const UseTool& use, Fluid& fluid);

  // Before a step's search: moves, and works on the solids.
  void move(Fluid& fluid, const StepParameters& step);
  // After it: works on the water.
  void touch(Fluid& fluid, NeighborSearch& search, Flow& flow, const StepParameters& step);

  void letGo(Fluid& fluid);

 private:
  void steerWater(Fluid& fluid, std::span<const std::uint32_t> inside,
                  const StepParameters& step) const;
  void extendWall(Fluid& fluid, const glm::vec3& end);
  Solid* carried(Fluid& fluid) const;

  UseTool use_;
  glm::vec3 center_;       // m
  glm::vec3 velocity_{0};  // m/s
  glm::vec3 anchor_;       // The end of the wall so far, or from the hand to the solid's center.
  Emitter nozzle_;
};

}  // namespace sphlab
