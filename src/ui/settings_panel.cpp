#include <algorithm>
#include <thread>

#include "ui/panels.h"
#include "ui/setting_row.h"
#include "ui/widgets.h"

namespace sphlab::ui {
namespace {

using Kind = SliderScale::Kind;

void sceneRow(Session& session) {
  constexpr std::string_view kHelp = "Starts another scene. Settings that you have changed stay.";
  const std::vector<std::string>& names = session.sceneNames();
  std::vector<Choice> choices;
  std::size_t current = 0;
  for (const std::string& name : names) {
    if (name == session.scene().name) current = choices.size();
    choices.push_back({name, {}});
  }
  choices[current].help = session.scene().description;
  if (const auto row = combo("##scene", choices, current, rowLabel("Scene", kHelp), kHelp)) {
    session.openScene(names[*row]);
  }
}

}  // namespace

void drawSettingsPanel(Session& session) {
  const std::size_t particles = session.snapshot().particles.size();
  const double cores = std::max(std::thread::hardware_concurrency(), 2U);

  heading("Water");
  sceneRow(session);
  numberRow(session, "fluid.particles", {Kind::kLogarithmic, 1, 2e6},
            static_cast<double>(particles));
  numberRow(session, "fluid.gravity", {Kind::kLinear, -30, 30, 1});
  numberRow(session, "fluid.viscosity", {Kind::kLogarithmic, 1e-4, 1});
  numberRow(session, "threads", {Kind::kLinear, 1, std::min<double>(2 * cores, kMaxThreads), 1});

  heading("Neighbor search");
  const SearchSettings search = session.scene().settings.search;
  choiceRow(session, "search.method");
  ImGui::BeginDisabled(!searchMethods()[search.method].hasTable);
  choiceRow(session, "search.hash");
  numberRow(session, "search.cell_size", {Kind::kLogarithmic, 0.25, 8});
  numberRow(session, "search.table_size", {Kind::kPowersOfTwo, 1, kMaxTableSize},
            search.tableSizeFor(particles));
  ImGui::EndDisabled();
}

}  // namespace sphlab::ui
