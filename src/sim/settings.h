#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "core/parallel.h"
#include "core/setting_info.h"
#include "fluid/kernel.h"
#include "search/search_settings.h"

namespace sphlab {

struct FluidSettings {
  std::size_t solver = 0;
  // One of these two sets the resolution, and the other is 0.
  std::size_t particles = 6000;
  double spacing = 0;            // m
  double gravity = 9.81;         // m/s², downwards
  double tilt = 0;               // Degrees that the tank is turned, counterclockwise.
  double viscosity = 0.001;      // m²/s
  double surfaceTension = 0;     // N/m
  int pbfSteps = 0;              // A frame; 0 for auto.
  double densityError = 0.05;    // %
  double divergenceError = 0.1;  // %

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

  // Whether changing it is a command to the running water.
  bool steersWater() const { return key.starts_with("fluid.") && !restarts; }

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
