#include "world/settings.h"

#include <array>
#include <functional>
#include <type_traits>
#include <vector>

#include "core/error.h"
#include "core/text.h"
#include "search/hashing/hash_functions.h"
#include "search/search_domains.h"
#include "search/search_method.h"
#include "sph/step.h"

namespace sphlab {
namespace {

using SettingKind = Setting::Kind;

// The setting stored at `settings.*Path...`.
template <auto... Path>
Setting at(SettingKind kind, const SettingInfo& info) {
  return {info, kind,
          [](const Settings& settings) { return static_cast<double>((settings.*....*Path)); },
          [](Settings& settings, double value) {
            auto& field = (settings.*....*Path);
            field = static_cast<std::remove_reference_t<decltype(field)>>(value);
          }};
}

// The same for one of the two ways to give the resolution. Setting it clears the other.
template <auto Field>
Setting resolution(const SettingInfo& info) {
  Setting setting = at<&Settings::fluid, Field>(SettingKind::kResolution, info);
  setting.set = [](Settings& settings, double value) {
    settings.fluid.particles = 0;
    settings.fluid.spacing = 0;
    auto& field = settings.fluid.*Field;
    field = static_cast<std::remove_reference_t<decltype(field)>>(value);
  };
  return setting;
}

std::vector<Setting> makeTable() {
  constexpr auto kSearch = &Settings::search;
  constexpr auto kCustom = &SearchSettings::custom;
  constexpr auto kFluid = &Settings::fluid;
  return {
      at<kSearch, &SearchSettings::method>(
          SettingKind::kSearch, {"search.method", "Method", "",
                                 "How neighbors are found. Every method finds the same ones.",
                                 Domain::oneOf(searchMethods())}),
      at<kSearch, &SearchSettings::hash>(
          SettingKind::kSearch,
          {"search.hash", "Hash", "", "The function that takes a cell to a slot of the table.",
           Domain::oneOf(kHashFunctions)}),
      at<kSearch, kCustom, &Multipliers::x>(
          SettingKind::kSearch,
          {"search.multiplier_x", "x times", "", "For custom: what a cell's x is multiplied by.",
           multiplierDomain()}),
      at<kSearch, kCustom, &Multipliers::y>(
          SettingKind::kSearch,
          {"search.multiplier_y", "y times", "", "For custom: what a cell's y is multiplied by.",
           multiplierDomain()}),
      at<kSearch, kCustom, &Multipliers::z>(
          SettingKind::kSearch,
          {"search.multiplier_z", "z times", "", "For custom: what a cell's z is multiplied by.",
           multiplierDomain()}),
      at<kSearch, kCustom, &Multipliers::combine>(
          SettingKind::kSearch,
          {"search.combine", "Combine", "", "For custom: how the three products become one hash.",
           combineDomain()}),
      at<kSearch, &SearchSettings::cellSize>(
          SettingKind::kSearch,
          {"search.cell_size", "Cell size", "radii",
           "The width of a cell. Small cells mean more of them to visit; large ones bring in more "
           "candidates that are too far away. auto chooses by the density of the points.",
           cellSizeDomain()}),
      at<kSearch, &SearchSettings::tableSize>(
          SettingKind::kSearch,
          {"search.table_size", "Table size", "slots",
           "In a small table distant cells collide; a large one takes long to clear. auto is the "
           "particle count rounded up to a power of two.",
           tableSizeDomain()}),
      at<kFluid, &FluidSettings::solver>(
          SettingKind::kPhysics,
          {"fluid.solver", "Solver", "", "How the water is kept from compressing.",
           Domain::oneOf(kSolvers)}),
      resolution<&FluidSettings::particles>(
          {"fluid.particles", "Particles", "",
           "How many particles the scene's water is cut into. Finer water also needs more steps a "
           "frame.",
           Domain{.min = 1, .max = kMaxParticles, .whole = true}}),
      resolution<&FluidSettings::spacing>(
          {"fluid.spacing", "Spacing", "m",
           "The distance between particles at rest, instead of their count. The interaction radius "
           "is two spacings.",
           Domain{.min = 0.0001, .max = 1000}}),
      at<kFluid, &FluidSettings::gravity>(
          SettingKind::kPhysics,
          {"fluid.gravity", "Gravity", "m/s²",
           "Downward acceleration. Earth has 9.81, the Moon 1.62.", Domain{.min = -30, .max = 30}}),
      at<kFluid, &FluidSettings::tilt>(
          SettingKind::kPhysics,
          {"fluid.tilt", "Tilt", "°", "How far the tank is turned, counterclockwise.",
           Domain{.min = -180, .max = 180}}),
      at<kFluid, &FluidSettings::viscosity>(
          SettingKind::kPhysics,
          {"fluid.viscosity", "Viscosity", "m²/s",
           "Kinematic viscosity. auto looks like water at any scale: it stands in for the eddies "
           "smaller than a particle, from real water's 0.000001 at a centimeter to 0.001 at a few "
           "meters. In a tank of meters, 0.5 looks like honey.",
           Domain{.min = 0, .max = 1, .hasAuto = true}}),
      at<kFluid, &FluidSettings::surfaceTension>(
          SettingKind::kPhysics,
          {"fluid.surface_tension", "Tension", "N/m",
           "Surface tension. Water has 0.072, which shows in drops of millimeters; drops of a "
           "meter need about 50.",
           Domain{.min = 0, .max = 1000}}),
      at<kFluid, &FluidSettings::pbfSteps>(
          SettingKind::kPhysics,
          {"fluid.pbf_steps", "Steps", "a frame",
           "For pbf: with fewer, the water is cheaper, softer and rougher. auto "
           "keeps the compression under 1%.",
           Domain{.min = 1, .max = 1000, .whole = true, .hasAuto = true}}),
      at<kFluid, &FluidSettings::densityError>(
          SettingKind::kPhysics, {"fluid.density_error", "Density error", "%",
                                  "For dfsph: the mean compression that a step may leave.",
                                  Domain{.min = 0.005, .max = 1}}),
      at<kFluid, &FluidSettings::divergenceError>(
          SettingKind::kPhysics,
          {"fluid.divergence_error", "Divergence error", "%",
           "For dfsph: the mean gain of density in one step that the velocities may be left with.",
           Domain{.min = 0.005, .max = 1}}),
      at<&Settings::threads>(SettingKind::kThreads,
                             {"threads", "Threads", "",
                              "Threads for the search and the solver. The default is one a usable "
                              "core, or OMP_NUM_THREADS.",
                              Domain{.min = 1, .max = kMaxThreads, .whole = true}}),
  };
}

}  // namespace

bool Setting::isInForce(const Settings& settings) const {
  return get(settings) >= domain.min || domain.hasAuto;
}

std::span<const Setting> settingsTable() {
  static const std::vector<Setting> table = makeTable();
  return table;
}

const Setting& radiusSetting() {
  static const Setting setting = at<&Settings::radius>(
      SettingKind::kRadius,
      {"radius", "Radius", "", "Points closer than this are neighbors. In the file's own units.",
       radiusDomain()});
  return setting;
}

const Setting& findSetting(std::string_view key) {
  const std::string wanted = lowercase(trimmed(key));
  for (const Setting& setting : settingsTable()) {
    if (setting.key == wanted) return setting;
  }
  std::vector<std::string_view> keys;
  for (const Setting& setting : settingsTable()) keys.push_back(setting.key);
  throw InputError("unknown setting " + inQuotes(key) + "; use " +
                   listAlternatives(keys, std::identity()) + suggestionFor(key, keys));
}

Assignment parseAssignment(std::string_view text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos) {
    throw InputError("a setting is given as KEY=VALUE, such as search.cell_size=2, not " +
                     inQuotes(text));
  }
  const Setting& setting = findSetting(text.substr(0, equals));
  return {&setting, setting.parse(text.substr(equals + 1))};
}

Settings withAssignments(Settings settings, std::span<const Assignment> assignments) {
  for (const auto& [setting, value] : assignments) setting->set(settings, value);
  return settings;
}

std::vector<Assignment> assignmentsBetween(const Settings& from, const Settings& to) {
  std::vector<Assignment> assignments;
  for (const Setting& setting : settingsTable()) {
    if (setting.isInForce(to) && setting.get(to) != setting.get(from))
      assignments.push_back({&setting, setting.get(to)});
  }
  return assignments;
}

std::optional<Assignment> assignmentBack(const Settings& from, const Settings& to,
                                         const Setting& setting) {
  for (const Assignment& each : assignmentsBetween(from, to)) {
    if (each.setting == &setting || (setting.restarts() && each.setting->kind == setting.kind))
      return each;
  }
  return std::nullopt;
}

}  // namespace sphlab
