#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/parallel.h"
#include "core/setting_info.h"
#include "search/search_settings.h"
#include "sph/fluid_settings.h"
#include "sph/kernel.h"

namespace sphlab {

struct Settings {
  SearchSettings search;
  FluidSettings fluid;
  double radius = 0;  // Only for points from a file, which have no spacing. See radiusSetting().
  int threads = defaultThreadCount();

  bool operator==(const Settings&) const = default;
};

struct Setting : SettingInfo {
  enum class Kind {
    kSearch,      // Applies at the next search, and never changes the water.
    kThreads,     // Likewise.
    kPhysics,     // A command to the running water.
    kResolution,  // Starts the scene again.
    kRadius,      // The same for points.
  };

  Kind kind;
  double (*get)(const Settings&);
  void (*set)(Settings&, double);

  bool steersWater() const { return kind == Kind::kPhysics; }
  bool changesWater() const { return kind == Kind::kPhysics || kind == Kind::kResolution; }
  bool restarts() const { return kind == Kind::kResolution || kind == Kind::kRadius; }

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

// Those that turn `from` into `to`, in the table's order. The radius is not among them.
std::vector<Assignment> assignmentsBetween(const Settings& from, const Settings& to);

// The one of those that is to `setting`, or else to the other way of giving the resolution.
std::optional<Assignment> assignmentBack(const Settings& from, const Settings& to,
                                         const Setting& setting);

}  // namespace sphlab
