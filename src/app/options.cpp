#include "app/options.h"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <cmath>

#include "core/error.h"
#include "core/text.h"
#include "io/scene_file.h"
#include "sim/frame_record.h"

namespace sphlab {
namespace {

// Numbers go through SettingInfo, so that options and settings report a bad value alike.
template <class Number>
CLI::Option* addNumber(CLI::App& command, const char* name, std::optional<Number>& value,
                       const Domain& domain, const char* help) {
  const auto store = [&value,
                      info = SettingInfo{name, "", "", "", domain}](const std::string& text) {
    value = static_cast<Number>(info.parse(text));
  };
  return command.add_option_function<std::string>(name, store, help)
      ->type_name(domain.whole ? "N" : "NUMBER");
}

CLI::Option* addFrames(CLI::App& command, Options& options, const char* help) {
  return addNumber(command, "--frames", options.frames, {.min = 1, .max = 1e9, .whole = true},
                   help);
}

void addSet(CLI::App& command, Options& options) {
  const auto store = [&options](const std::vector<std::string>& texts) {
    for (const std::string& text : texts) options.assignments.push_back(parseAssignment(text));
  };
  command.add_option_function<std::vector<std::string>>("--set", store, "Change a setting")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false);
}

void addRecord(CLI::App& command, Options& options) {
  command.add_option("--record", options.record, "Write a row a frame; never overwrites")
      ->type_name("FILE.csv");
}

void addRadius(CLI::App& command, Options& options) {
  addNumber(command, "--radius", options.radius, radiusSetting().domain,
            "For a point file; by default one that gives about 30 neighbors");
}

void addJson(CLI::App& command, Options& options) {
  command.add_flag("--json", options.json, "Print one JSON object");
}

std::string sceneHelp() {
  return "A TOML file, or " +
         listAlternatives(builtInSceneNames(), [](const std::string& name) { return name; });
}

std::string footer() {
  std::string text = "Settings:\n";
  const Settings defaults;
  for (const Setting& setting : settingsTable()) {
    text += fmt::format("  {:<20}{}", setting.key, setting.allowedValues());
    if (setting.isInForce(defaults)) text += "; default " + setting.format(setting.get(defaults));
    text += '\n';
  }
  return text + R"(
Examples:
  sphlab dam-break-3d --set fluid.particles=20000
  sphlab simulate pool --seconds 5 --set search.table_size=64 --record small-table.csv
  sphlab neighbors points.xyz --radius 0.1 --json)";
}

void defineWindow(CLI::App& app, Options& options) {
  app.add_option("SCENE", options.input, sceneHelp() + "; or a point file")->type_name("");
  addSet(app, options);
  addRadius(app, options);
  addFrames(app, options, "Close after this many simulated frames");
  addRecord(app, options);
  app.add_option("--screenshot", options.screenshot, "Save the window's last picture")
      ->type_name("FILE.png");
  addNumber(app, "--ui-scale", options.uiScale, {.min = 0.5, .max = 4},
            "Size of text and panels; by default the display's");
}

void defineSimulate(CLI::App& app, Options& options, std::optional<double>& seconds) {
  CLI::App& command = *app.add_subcommand("simulate", "Run a scene without a window");
  command.add_option("SCENE", options.input, sceneHelp())->type_name("")->required();
  addSet(command, options);
  addFrames(command, options, "Frames to run, each 1/60 s")
      ->excludes(addNumber(command, "--seconds", seconds, {.min = 0.001, .max = 1e7},
                           "Simulated time to run, rounded up to whole frames"));
  addRecord(command, options);
  addJson(command, options);
  command.callback([&] {
    options.command = Options::Command::kSimulate;
    if (seconds)
      options.frames = static_cast<std::uint64_t>(std::ceil(*seconds / kFrameSeconds - 1e-6));
    if (!options.frames) throw InputError("simulate needs --frames N or --seconds S");
  });
}

void defineNeighbors(CLI::App& app, Options& options) {
  CLI::App& command = *app.add_subcommand("neighbors", "Time the search on a file of points");
  command.add_option("POINTS", options.input, "XYZ or CSV text, PLY or legacy VTK")
      ->type_name("")
      ->required();
  addSet(command, options);
  addRadius(command, options);
  addNumber(command, "--repeat", options.repeats, {.min = 1, .max = 1e6, .whole = true},
            "Timed runs; by default up to 15 or one second's worth");
  addJson(command, options);
  command.callback([&] { options.command = Options::Command::kNeighbors; });
}

// Says what `command` takes, since the user has just typed something else.
std::string usageOf(const CLI::App& command) {
  std::vector<std::string> names;
  for (const CLI::App* child : command.get_subcommands([](const CLI::App*) { return true; })) {
    names.push_back(child->get_name());
  }
  for (const CLI::Option* option : command.get_options()) names.push_back(option->get_name());
  return fmt::format("{} takes {}", command.get_name(),
                     listAlternatives(names, [](const std::string& name) { return name; }));
}

}  // namespace

std::optional<Options> parseOptions(int argc, const char* const* argv) {
  Options options;
  options.input = builtInSceneNames().front();
  std::optional<double> seconds;

  CLI::App app(
      "A real-time SPH fluid and spatial-hashing laboratory. With no command, opens the "
      "window.",
      "sphlab");
  app.set_version_flag("--version", "sphlab " SPHLAB_VERSION);
  app.footer(footer());
  app.require_subcommand(0, 1);
  defineWindow(app, options);
  defineSimulate(app, options, seconds);
  defineNeighbors(app, options);

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    const std::vector<CLI::App*> chosen = app.get_subcommands();
    throw InputError(
        fmt::format("{}; {}", error.what(), usageOf(chosen.empty() ? app : *chosen[0])));
  }
  if (!app.get_subcommands().empty() && !app.parse_order().empty()) {
    throw InputError(fmt::format("{} must come first, before any option or scene",
                                 app.get_subcommands().front()->get_name()));
  }
  if (options.radius) options.assignments.push_back({&radiusSetting(), *options.radius});
  return options;
}

}  // namespace sphlab
