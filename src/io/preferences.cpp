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
    Length{"width", &Preferences::width, 960}, Length{"height", &Preferences::height, 540},
    Length{"side_width", &Preferences::sideWidth, kLeastSideWidth},
    Length{"timings_height", &Preferences::timingsHeight, kLeastTimingsHeight}};

}  // namespace

Preferences readPreferences(const std::filesystem::path& path) {
  Preferences preferences;
  try {
    const toml::table table = parseToml(readFile(path, 4096), path.string());
    for (const auto& [key, member, least] : kLengths) {
      if (const double value = table[key].value_or(0.0); value >= least && value <= 16384)
        preferences.*member = value;
    }
    preferences.inspecting = table["inspecting"].value_or(false);
  } catch (const InputError&) {
    return {};
  }
  return preferences;
}

void writePreferences(const std::filesystem::path& path, const Preferences& preferences) {
  std::string text = fmt::format("format = 1\ninspecting = {}\n", preferences.inspecting);
  for (const Length& length : kLengths)
    text += fmt::format("{} = {:.0f}\n", length.key, preferences.*length.member);
  writeWhole(path, text, File::Mode::kReplace);
}

}  // namespace sphlab
