#include "render/color_scale.h"

#include <algorithm>
#include <cmath>

namespace sphlab {
namespace {

constexpr std::array<Rgb, 6> kWater{0x1A5FD0, 0x1F86E8, 0x2FB0F2, 0x62D6F5, 0xB0EFFA, 0xFFFFFF};
constexpr std::array<Rgb, 6> kWaterOnLight{0x46A4F2, 0x2A84E6, 0x2362D0,
                                           0x3342B0, 0x44237F, 0x260A3C};
// Both of these get steadily lighter, so they read without telling hues apart.
constexpr std::array<Rgb, 6> kWarm{0x46309A, 0x8A3AA0, 0xC84D86, 0xEE7560, 0xFBAC4C, 0xF9EC8C};
constexpr std::array<Rgb, 6> kCool{0x4B3A96, 0x3B64A8, 0x2A8FA0, 0x35B88A, 0x8DD65C, 0xF4E94E};
// Either way from a dull middle, which shows on both themes.
constexpr std::array<Rgb, 5> kTwoWays{0x7FE0FF, 0x2F86E0, 0x4A5266, 0xE0702A, 0xFFD860};
// Up through the warm colors and down through the cool ones, so no two differ in red and green
// alone.
constexpr std::array<Rgb, 9> kWheel{0xD2502A, 0xF5A623, 0xF5E663, 0xC5EBD0, 0x5FD0F0,
                                    0x3A8CF0, 0x5A48D8, 0x96407A, 0xD2502A};

constexpr std::array kMarkingCounterparts{Counterpart{colorOf(Role::kNone), 0xB4C0D2},
                                          Counterpart{colorOf(Role::kSelected), 0x10151C},
                                          Counterpart{colorOf(Role::kNeighbor), 0x00A080},
                                          Counterpart{colorOf(Role::kTooFar), 0x4A55E8},
                                          Counterpart{kCollisionColor, 0xE0400A},
                                          Counterpart{kDimmedCellColor, 0xD5DCE6}};

float roundedUp(double value) {
  const double step = tickStep(value, 8);
  return static_cast<float>(step * std::ceil(value / step));
}

}  // namespace

Rgb ColorScale::at(float share) const {
  const float place = std::clamp(share, 0.0F, 1.0F) * static_cast<float>(stops.size() - 1);
  const std::size_t below = std::min(static_cast<std::size_t>(place), stops.size() - 2);
  Rgb color = 0;
  for (const unsigned shift : {0U, 8U, 16U}) {
    const auto channel = [&](Rgb stop) { return static_cast<float>(stop >> shift & 255U); };
    const float mixed = std::lerp(channel(stops[below]), channel(stops[below + 1]),
                                  place - static_cast<float>(below));
    color |= static_cast<Rgb>(std::lround(mixed)) << shift;
  }
  return color;
}

ColorScale occupancyScale(const Snapshot& snapshot) {
  // Up to twice what a cell of still water holds.
  const float atRest = std::pow(snapshot.layout.grid.width() / snapshot.spacing,
                                static_cast<float>(snapshot.dimensions));
  return {kWarm, 0, std::max(std::round((snapshot.water ? 2 : 4) * atRest), 2.0F), "in a cell"};
}

Rgb colorOfSlot(std::uint32_t slot) {
  return ColorScale{kWheel, 0, 1, ""}.at(hueOfSlot(slot));
}

Rgb inTheme(Rgb dark, Theme theme) {
  const auto* const row = std::ranges::find(kMarkingCounterparts, dark, &Counterpart::dark);
  return theme == Theme::kLight && row != kMarkingCounterparts.end() ? row->light : dark;
}

ColorScale colorScaleOf(const Snapshot& snapshot, Theme theme) {
  const auto& water = theme == Theme::kLight ? kWaterOnLight : kWater;
  switch (snapshot.colorBy) {
    case ColorBy::kDensity:
      return {kWarm, 700, 1100, "kg/m³"};
    case ColorBy::kNeighbors:
      return {kCool, 0, !snapshot.water ? 60.0F : snapshot.dimensions == 2 ? 16.0F : 40.0F, ""};
    case ColorBy::kSlot:
      return {kWheel, 0, 1, ""};
    case ColorBy::kHeight:
      return {water, snapshot.tank.min[snapshot.upAxis], snapshot.tank.max[snapshot.upAxis],
              snapshot.water ? "m" : ""};
    case ColorBy::kPressure:  // Under water as deep as any can fall.
      return {kCool, 0, roundedUp(kRestDensity * std::pow(snapshot.water->waveSpeed, 2)), "Pa"};
    case ColorBy::kVorticity: {
      // The strongest eddies are a few spacings across.
      const float most = roundedUp(snapshot.water->waveSpeed / (4 * snapshot.spacing));
      if (snapshot.dimensions == 2) return {kTwoWays, -most, most, "1/s"};
      return {kWarm, 0, most, "1/s"};
    }
    case ColorBy::kSpeed:
      break;
  }
  const double step = tickStep(snapshot.water->waveSpeed, 8);
  return {water, 0, static_cast<float>(step * std::ceil(1.2 * snapshot.water->waveSpeed / step)),
          "m/s"};
}

}  // namespace sphlab
