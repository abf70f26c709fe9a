#include <algorithm>
#include <future>
#include <glm/geometric.hpp>
#include <thread>

#include "core/error.h"
#include "core/text.h"
#include "fluid/vector.h"
#include "ui/panels.h"
#include "ui/setting_row.h"
#include "ui/widgets.h"

namespace sphlab::ui {
namespace {

using Kind = SliderScale::Kind;

// Each is tried once, on another thread, since this one has the window's OpenGL context.
std::string whyMethodCannotRun(std::size_t method) {
  static const std::vector<std::string> reasons =
      std::async(std::launch::async, [] {
        std::vector<std::string> all;
        for (const SearchMethodInfo& info : searchMethods()) {
          try {
            info.create();
            all.emplace_back();
          } catch (const std::exception& failure) {
            all.push_back("Disabled: " + describe(failure));
          }
        }
        return all;
      }).get();
  return reasons[method];
}

void sceneRow(Session& session) {
  constexpr std::string_view kHelp =
      "Starts another scene. Settings that you have changed stay. You can also drop a scene or a "
      "file of points on the window.";
  const std::vector<std::string>& names = session.sceneNames();
  std::vector<Choice> choices;
  std::size_t current = 0;
  for (const std::string& name : names) {
    if (name == session.scene().name) current = choices.size();
    choices.push_back({std::string_view(name).substr(name.find_last_of('/') + 1), {}});
  }
  choices[current].help = session.scene().description;
  if (const auto row = combo("##scene", choices, current, rowLabel("Scene", kHelp), kHelp)) {
    session.open(names[*row]);
  }
}

}  // namespace

void drawSettingsPanel(Session& session) {
  const std::size_t particles = session.snapshot().particles.size();
  const double cores = std::max(std::thread::hardware_concurrency(), 2U);

  const Scene& scene = session.scene();
  heading(scene.isStill() ? "Points" : "Water");
  sceneRow(session);
  if (scene.isStill()) {
    const double span = glm::distance(toVector(scene.tank.min), toVector(scene.tank.max));
    numberRow(session, radiusSetting(),
              {Kind::kLogarithmic, std::max(span / 1e4, 2 * kMinRadius),
               std::clamp(span / 10, 4 * kMinRadius, kMaxRadius / 2)});
    readout("Points", withThousands(particles),
            "In the file. Drop another on the window to open it.");
  } else {
    numberRow(session, findSetting("fluid.particles"), {Kind::kLogarithmic, 1, 2e6},
              static_cast<double>(particles));
    ImGui::BeginDisabled(session.isPlayingReplay());
    choiceRow(session, "fluid.solver");
    numberRow(session, findSetting("fluid.gravity"), {Kind::kLinear, -30, 30, 1});
    numberRow(session, findSetting("fluid.viscosity"), {Kind::kLogarithmic, 1e-4, 1});
    numberRow(session, findSetting("fluid.surface_tension"), {Kind::kLogarithmic, 0.1, 1000});
    ImGui::EndDisabled();
  }
  numberRow(session, findSetting("threads"),
            {Kind::kLinear, 1, std::min<double>(2 * cores, kMaxThreads), 1});

  heading("Neighbor search");
  const SearchSettings search = scene.settings.search;
  const SearchMethodInfo& method = searchMethods()[search.method];
  choiceRow(session, "search.method", whyMethodCannotRun);
  ImGui::BeginDisabled(!method.hasHash);
  choiceRow(session, "search.hash");
  ImGui::EndDisabled();
  ImGui::BeginDisabled(!method.hasCells);
  numberRow(session, findSetting("search.cell_size"), {Kind::kLogarithmic, 0.25, 8});
  ImGui::EndDisabled();
  ImGui::BeginDisabled(!method.hasTable);
  numberRow(session, findSetting("search.table_size"), {Kind::kPowersOfTwo, 1, kMaxTableSize},
            search.tableSizeFor(particles));
  ImGui::EndDisabled();
}

}  // namespace sphlab::ui
