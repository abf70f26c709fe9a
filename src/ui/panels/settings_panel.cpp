#include <algorithm>
#include <future>
#include <glm/geometric.hpp>
#include <thread>

#include "core/error.h"
#include "core/text.h"
#include "core/vector.h"
#include "ui/panels/hash_rows.h"
#include "ui/panels/panels.h"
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

void sceneRow(const Snapshot& snapshot, Playback& playback, SceneList& scenes) {
  constexpr std::string_view kHelp =
      "Starts another scene, with its own physics. Your search settings stay, and your walls are "
      "kept at the top of this list. You can also drop a scene or a file of points on the window.";
  const std::vector<SceneList::Entry> entries = scenes.entries();
  std::vector<Choice> choices;
  std::size_t current = 0;
  for (const SceneList::Entry& entry : entries) {
    if (entry.source == snapshot.status.name) current = choices.size();
    choices.push_back({entry.label, {}});
  }
  choices[current].help = snapshot.status.description;
  const float restoreWidth = scaled(64);
  const float width = rowLabel("Scene", kHelp) - restoreWidth - ImGui::GetStyle().ItemSpacing.x;
  if (const auto row = combo("##scene", choices, current, width, kHelp))
    scenes.open(entries[*row].source, entries[*row].columns);
  ImGui::SameLine();
  ImGui::BeginDisabled(!snapshot.water);
  if (button("Restore",
             "Goes back to the scene as it was designed: its solids, physics and particles. Key: D",
             restoreWidth))
    playback.restoreDesign();
  ImGui::EndDisabled();
}

void markSettingsWithoutRows(const SettingEditor& editor) {
  for (const std::string_view key :
       {"fluid.tilt", "fluid.pbf_steps", "fluid.density_error", "fluid.divergence_error"})
    markIfChanged(editor, findSetting(key));
}

void drawPointRows(const Snapshot& snapshot, const SettingEditor& editor) {
  const double span = glm::distance(toVector(snapshot.tank.min), toVector(snapshot.tank.max));
  numberRow(editor, radiusSetting(),
            {Kind::kLogarithmic, std::max(span / 1e4, 2 * kMinRadius),
             std::clamp(span / 10, 4 * kMinRadius, kMaxRadius / 2)});
  readout("Points", withThousands(snapshot.particles.size()),
          "In the file. Drop another on the window to open it.");
}

void drawWaterRows(const Snapshot& snapshot, const SettingEditor& editor) {
  const Status& status = snapshot.status;
  numberRow(editor, findSetting("fluid.particles"), {Kind::kLogarithmic, 1, 2e6},
            static_cast<double>(snapshot.particles.size()));
  ImGui::BeginDisabled(status.isPlayingReplay);
  choiceRow(editor, "fluid.solver");
  numberRow(editor, findSetting("fluid.gravity"), {Kind::kLinear, -30, 30, 1});
  const double thickest = std::min(1.0, roundToDigits(0.95 * status.maxViscosity, 2));
  numberRow(editor, findSetting("fluid.viscosity"), {Kind::kLogarithmic, 1e-7, thickest},
            roundToDigits(status.autoViscosity, 2));
  numberRow(editor, findSetting("fluid.surface_tension"), {Kind::kLogarithmic, 0.1, 1000});
  ImGui::EndDisabled();
}

}  // namespace

void drawSettingsPanel(const Snapshot& snapshot, Playback& playback, SceneList& scenes,
                       Preferences& preferences) {
  const Status& status = snapshot.status;
  const SettingEditor editor = editorOf(status, playback);
  const double cores = std::max(std::thread::hardware_concurrency(), 2U);
  const bool isWater = status.settings.radius == 0;
  heading(isWater ? "Water" : "Points", [&] {
    if (isWater) markSettingsWithoutRows(editor);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 0});
    const float width = scaled(180);
    const float right =
        std::max(ImGui::GetContentRegionMax().x, ImGui::GetItemRectMax().x + width + scaled(6));
    ImGui::SameLine(right - width);
    preferences.hidesPhysics ^=
        tab("Fold", "Hides the rows below the scene, to leave more room for the search.",
            preferences.hidesPhysics, scaled(44));
    drawLookButtons(preferences, right);
    ImGui::PopStyleVar();
  });
  sceneRow(snapshot, playback, scenes);
  if (!preferences.hidesPhysics) {
    (isWater ? drawWaterRows : drawPointRows)(snapshot, editor);
    numberRow(editor, findSetting("threads"),
              {Kind::kLinear, 1, std::min<double>(2 * cores, kMaxThreads), 1});
  }

  heading("Neighbor search");
  choiceRow(editor, "search.method", whyMethodCannotRun);
  const SearchMethodInfo& method = searchMethods()[status.settings.search.method];
  const PointCloud cloud = snapshot.cloud();
  ImGui::BeginDisabled(!method.hasHash);
  choiceRow(editor, "search.hash");
  if (status.settings.search.hash == kCustomHash) multiplierRows(editor, cloud);
  ImGui::EndDisabled();
  ImGui::BeginDisabled(!method.hasCells);
  cellSizeRow(editor, snapshot.layout, snapshot.search ? cloud.radius : 0);
  ImGui::EndDisabled();
  ImGui::BeginDisabled(!method.hasTable);
  tableSizeRows(editor, cloud);
  ImGui::EndDisabled();
}

}  // namespace sphlab::ui
