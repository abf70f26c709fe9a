#pragma once

#include <array>
#include <glm/vec3.hpp>
#include <string>
#include <string_view>

namespace sphlab {

// An instrument in the tank. It only looks, and never changes the water.
struct Probe {
  enum class Kind { kHeight, kPressure, kSpeed, kFlow };

  std::string name;
  Kind kind = Kind::kHeight;
  glm::vec3 at{0};  // m. For a flow, where its gate starts,
  glm::vec3 to{0};  // and where that ends.

  bool operator==(const Probe&) const = default;
};

struct ProbeKind {
  std::string_view name;
  std::string_view help;
  std::array<std::string_view, 2> units;  // In 2D and in 3D.
};

// In the order of Probe::Kind.
inline constexpr std::array kProbeKinds{
    ProbeKind{"height", "How much of an upright line is under water.", {"m", "m"}},
    ProbeKind{"pressure", "At a point, above that of the air.", {"Pa", "Pa"}},
    ProbeKind{"speed", "Of the water at a point.", {"m/s", "m/s"}},
    ProbeKind{"flow", "The volume that passes a gate each second.", {"m²/s", "m³/s"}}};

constexpr const ProbeKind& infoOf(Probe::Kind kind) {
  return kProbeKinds[static_cast<std::size_t>(kind)];
}

// What a flow probe counts the water through. In 2D it is a line. In 3D it is a rectangle between
// two opposite corners: a level one if they are equally high, and else an upright one.
struct Gate {
  Gate(const Probe& probe, int dimensions);

  bool hasArea() const { return normal != glm::vec3(0); }

  glm::vec3 corner;
  std::array<glm::vec3, 2> sides;  // From the corner. In 2D the second is 0.
  // Where flow counts as positive. Seen from the front, it is to the right of the way from the
  // gate's start to its end.
  glm::vec3 normal{0};
};

}  // namespace sphlab
