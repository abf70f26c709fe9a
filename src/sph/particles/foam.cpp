#include "sph/particles/foam.h"

#include <algorithm>
#include <bit>

#include "sph/liquids/blend.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sph/particles/foam.cpp"
#include <hwy/foreach_target.h>

#include "core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace sphlab::HWY_NAMESPACE {

// `gains` has a value for each liquid.
void updateFoamOf(State& state, const Measurements::Densities& densities, const float* gains,
                  Range range) {
  static_assert(std::bit_cast<std::uint32_t>(Appearance{1, 2, 3}) == 0x00030201);
  Particles& particles = state.particles;
  const float perSquaredSpeed = 2 / (state.conditions.waveSpeed * state.conditions.waveSpeed);
  const auto saturated = [](Floats x) HWY_ATTR { return hn::Clamp(x, splat(0), splat(1)); };
  for (std::size_t i = range.begin; i < range.end; i += kLanes) {
    std::array<Floats, 4> velocity;
    hn::LoadInterleaved4(kF32, particles.velocity[i].data(), velocity[0], velocity[1], velocity[2],
                         velocity[3]);
    const Floats squaredSpeed =
        velocity[0] * velocity[0] + velocity[1] * velocity[1] + velocity[2] * velocity[2];
    const Floats fast = saturated(squaredSpeed * splat(perSquaredSpeed) - splat(0.1F));
    const Floats poly6 = hn::Load(kF32, &densities.poly6[i]) / splat(kRestDensity);
    const Floats density = saturated(hn::Load(kF32, &densities.spline[i]) / splat(kRestDensity));
    // A smooth surface still has about 0.8 of the rest density, and so counts for little.
    const Floats torn = saturated(splat(6) * (splat(0.83F) - density));
    // Bubbles soon leave the deep, while foam lingers on the surface and at the walls, where
    // the textbook density is low even in still water.
    const Floats kept = hn::IfThenElse(poly6 < splat(0.96F), splat(0.997F), splat(0.989F));
    const auto liquid = hn::LoadU(hn::Rebind<std::uint8_t, decltype(kF32)>(), &particles.liquid[i]);
    const Floats gain = hn::GatherIndex(kF32, gains, hn::PromoteTo(kI32, liquid)) * fast * torn;

    auto* const looks = reinterpret_cast<std::uint32_t*>(&particles.appearance[i]);
    const Uints before = hn::Load(kU32, looks);
    const Floats foam = hn::ConvertTo(kF32, hn::BitCast(kI32, hn::ShiftRight<16>(before))) * kept;
    // Walls add to the density, but must not make a drop in a corner look like a pool. The second
    // measure leaves them out, and is scaled to agree for a drop in the air.
    const Floats wanted = splat(255) * hn::Min(density, splat(1.6F) * poly6);
    // One neighbor more or less would make a drop pop in and out of the surface, so it follows
    // slowly.
    const Floats last =
        hn::ConvertTo(kF32, hn::BitCast(kI32, hn::ShiftRight<8>(before) & hn::Set(kU32, 255)));
    const Floats fullness = last + splat(0.3F) * (wanted - last) + splat(0.5F);
    const auto whole = [](Floats x) HWY_ATTR { return hn::BitCast(kU32, hn::ConvertTo(kI32, x)); };
    hn::Store((before & hn::Set(kU32, 255)) | hn::ShiftLeft<8>(whole(fullness)) |
                  hn::ShiftLeft<16>(whole(foam + (splat(65535) - foam) * gain)),
              kU32, looks);
  }
}

}  // namespace sphlab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sphlab {

HWY_EXPORT(updateFoamOf);

void updateFoam(State& state, const Measurements& measurements) {
  // Thick fluids trap no air.
  std::array<float, Particles::kMostLiquids> gains{};
  std::ranges::transform(state.particles.liquids(), gains.begin(), [&](const auto& row) {
    return 0.09F /
           (1 + 30 * viscosityOf(row.liquid, state) / (state.conditions.waveSpeed * state.spacing));
  });
  const std::size_t count = state.particles.filler();
  parallelFor(count, grainFor(count, 2048), [&](Range range, int) {
    HWY_DYNAMIC_DISPATCH(updateFoamOf)(state, measurements.densities(), gains.data(), range);
  });
}

}  // namespace sphlab
#endif
