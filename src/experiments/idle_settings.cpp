#include "experiments/idle_settings.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "search/search_method.h"

namespace sphlab {
namespace {

// A setting that only some choices of another one read.
struct Dependency {
  std::string_view key;
  std::string_view chooser;
  std::string_view lack;  // What the other choices do not use.
  bool (*isRead)(const Settings&);
};

template <bool SearchMethodInfo::*Part>
bool methodHas(const Settings& settings) {
  return searchMethods()[settings.search.method].*Part;
}

bool usesCustomHash(const Settings& settings) {
  return settings.search.hash == kCustomHash;
}

bool usesPbf(const Settings& settings) {
  return settings.fluid.solver == 0;
}

bool usesDfsph(const Settings& settings) {
  return !usesPbf(settings);
}

constexpr std::array kDependencies{
    Dependency{"search.hash", "search.method", "hash", methodHas<&SearchMethodInfo::hasHash>},
    Dependency{"search.multiplier_x", "search.hash", "multipliers of yours", usesCustomHash},
    Dependency{"search.multiplier_y", "search.hash", "multipliers of yours", usesCustomHash},
    Dependency{"search.multiplier_z", "search.hash", "multipliers of yours", usesCustomHash},
    Dependency{"search.combine", "search.hash", "multipliers of yours", usesCustomHash},
    Dependency{"search.cell_size", "search.method", "cells",
               methodHas<&SearchMethodInfo::hasCells>},
    Dependency{"search.table_size", "search.method", "table of a fixed size",
               methodHas<&SearchMethodInfo::hasTable>},
    Dependency{"fluid.pbf_steps", "fluid.solver", "fixed number of steps", usesPbf},
    Dependency{"fluid.density_error", "fluid.solver", "tolerance", usesDfsph},
    Dependency{"fluid.divergence_error", "fluid.solver", "tolerance", usesDfsph},
};

bool isIdle(const Dependency& dependency, const Settings& settings, const Workload& workload) {
  // A replay may switch to the solver that does read it.
  const Script* const script =
      workload.water() != nullptr ? workload.water()->scene().script.get() : nullptr;
  const auto switchesChoice = [&](const TimedCommand& timed) {
    return timed.assigns(findSetting(dependency.chooser));
  };
  return !dependency.isRead(settings) &&
         (script == nullptr || std::ranges::none_of(script->commands, switchesChoice));
}

}  // namespace

Settings withoutIdleSettings(Settings settings, const Workload& workload) {
  const Settings defaults;
  for (const Dependency& dependency : kDependencies) {
    const Setting& setting = findSetting(dependency.key);
    if (isIdle(dependency, settings, workload)) setting.set(settings, setting.get(defaults));
  }
  return settings;
}

bool isOfCustomHash(const Setting& setting) {
  return std::ranges::any_of(kDependencies, [&](const Dependency& dependency) {
    return dependency.key == setting.key && dependency.isRead == usesCustomHash;
  });
}

std::vector<std::string> idleSettingNotes(std::span<const Settings> tried,
                                          const Workload& workload) {
  const Settings defaults;
  std::vector<std::string> notes;
  for (const Dependency& dependency : kDependencies) {
    const Setting& setting = findSetting(dependency.key);
    const Setting& chooser = findSetting(dependency.chooser);
    if (std::ranges::all_of(tried, [&](const Settings& settings) {
          return setting.get(settings) == setting.get(defaults);
        }))
      continue;
    for (const Settings& settings : tried) {
      if (!isIdle(dependency, settings, workload)) continue;
      std::string note =
          fmt::format("{} has no effect with {}={}, which uses no {}.", setting.key, chooser.key,
                      chooser.format(chooser.get(settings)), dependency.lack);
      if (std::ranges::count(notes, note) == 0) notes.push_back(std::move(note));
    }
  }
  return notes;
}

}  // namespace sphlab
