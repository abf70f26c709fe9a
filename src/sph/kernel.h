// The smoothing kernels, in terms of q = distance / radius.
#pragma once

#include <cstddef>
#include <numbers>

#include "core/constants.h"

namespace sphlab {

inline constexpr std::size_t kMaxParticles = 20'000'000;

// A step corrects at most this much compression, so that overlapping particles part gently.
inline constexpr float kMaxExcess = 0.1F;

constexpr float particleVolumeInRadii(int dimensions) {
  constexpr float kSide = 1 / kRadiusInSpacings;
  return kSide * kSide * (dimensions == 3 ? kSide : 1);
}

// The solver's kernel is the cubic spline, 2 (1 - q)³ - 8 (1/2 - q)³ with negative brackets taken
// as 0, together with its true gradient. The usual poly6 density with a spiky gradient never comes
// to rest. Summed over neighbors and scaled by this, it gives density / rest density.
constexpr float cubicSplineScale(int dimensions) {
  constexpr float kPi = std::numbers::pi_v<float>;
  return (dimensions == 3 ? 8 / kPi : 40 / (7 * kPi)) * particleVolumeInRadii(dimensions);
}

// The same for poly6, (1 - q²)³, from Müller et al. 2003. It is only shown, never solved for.
constexpr float poly6Scale(int dimensions) {
  constexpr float kPi = std::numbers::pi_v<float>;
  return (dimensions == 3 ? 315 / (64 * kPi) : 4 / kPi) * particleVolumeInRadii(dimensions);
}

}  // namespace sphlab
