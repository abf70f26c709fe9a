#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "core/parallel.h"
#include "core/setting_info.h"
#include "search/search_settings.h"

namespace sphlab {

inline constexpr std::size_t kMaxParticles = 20'000'000;

struct FluidSettings {
  std::size_t solver = 0;
  // One of these two sets the resolution, and the other is 0.
  std::size_t particles = 6000;
  double spacing = 0;        // m
  double gravity = 9.81;     // m/s², downwards
  double viscosity = 0.001;  // m²/s

  bool operator==(const FluidSettings&) const = default;
};

struct Settings {
  SearchSettings search;
  FluidSettings fluid;
  double radius = 0;  // Only for still points, which have no spacing. See radiusSetting().
  int threads = defaultThreadCount();

  bool operator==(const Settings&) const = default;
};

struct Setting : SettingInfo {
  double (*get)(const Settings&);
  void (*set)(Settings&, double);
  bool restarts = false;  // Changing it starts the scene again.

  // False for whichever of fluid.particles and fluid.spacing follows from the other.
  bool isInForce(const Settings& settings) const;
};

// The one table behind the panels, --set, --help, scene files and recordings.
std::span<const Setting> settingsTable();

// Edited like a setting, but given as --radius, and only for point files.
const Setting& radiusSetting();

// Throws InputError, listing the keys, when there is no such setting. Letter case is ignored.
const Setting& findSetting(std::string_view key);

struct Assignment {
  const Setting* setting;
  double value;
};

// Reads "key=value". Throws InputError.
Assignment parseAssignment(std::string_view text);

// In order, so that the last assignment to a setting wins.
Settings withAssignments(Settings settings, std::span<const Assignment> assignments);

}  // namespace sphlab
