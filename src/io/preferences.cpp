#include "io/preferences.h"

#include <fmt/format.h>

#include "core/error.h"
#include "io/file.h"
#include "io/toml_table.h"

namespace sphlab {
namespace {

struct Length {
  std::string_view key;
  double Preferences::*member;
  double least;
};

constexpr std::array kLengths{
    Length{"width", &Preferences::width, kLeastWidth},
    Length{"height", &Preferences::height, kLeastHeight},
    Length{"side_width", &Preferences::sideWidth, kLeastSideWidth},
    Length{"timings_height", &Preferences::timingsHeight, kLeastTimingsHeight}};

constexpr std::array kSwitches{std::pair{"inspecting", &Preferences::inspecting},
                               std::pair{"light_theme", &Preferences::lightTheme},
                               std::pair{"large_text", &Preferences::largeText},
                               std::pair{"hides_physics", &Preferences::hidesPhysics}};

}  // namespace

Preferences readPreferences(const std::filesystem::path& path) {
  Preferences preferences;
  try {
    const toml::table table = parseToml(readFile(path, 4096), path.string());
    for (const auto& [key, member, least] : kLengths) {
      if (const double value = table[key].value_or(0.0); value >= least && value <= 16384)
        preferences.*member = value;
    }
    for (const auto& [key, member] : kSwitches) preferences.*member = table[key].value_or(false);
  } catch (const InputError&) {
    return {};
  }
  return preferences;
}

void writePreferences(const std::filesystem::path& path, const Preferences& preferences) {
  std::string text = "format = 1\n";
  for (const auto& [key, member] : kSwitches)
    text += fmt::format("{} = {}\n", key, preferences.*member);
  for (const Length& length : kLengths)
    text += fmt::format("{} = {:.0f}\n", length.key, preferences.*length.member);
  writeWhole(path, text, File::Mode::kReplace);
}

}  // namespace sphlab
