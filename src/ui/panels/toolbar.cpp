#include <fmt/format.h>

#include "render/color_scale.h"
#include "ui/panels/pace_words.h"
#include "ui/panels/panels.h"
#include "ui/widgets.h"

namespace sphlab::ui {
namespace {

void drawSlotLegend(std::uint32_t tableSize, float width) {
  ImGui::Dummy({width, ImGui::GetFrameHeight()});
  const glm::vec2 origin = toGlm(ImGui::GetItemRectMin());
  constexpr std::uint32_t kShown = 8;
  const glm::vec2 size(width / (kShown + 1), scaled(8));
  for (std::uint32_t slot = 0; slot < std::min(tableSize, kShown + 1); ++slot) {
    const glm::vec2 min = origin + glm::vec2(size.x * static_cast<float>(slot), 0);
    annotate(slot < kShown ? std::to_string(slot) : "…", min + glm::vec2(size.x / 2, scaled(10)),
             {0.5, 0});
    if (slot == kShown) break;
    ImGui::GetWindowDrawList()->AddRectFilled(toImGui(min), toImGui(min + size - glm::vec2(2, 0)),
                                              packed(colorOfSlot(slot)));
  }
}

void drawColoring(const Snapshot& snapshot, Inspector& inspector, float legendWidth) {
  std::vector<Choice> names;
  std::vector<ColorBy> modes;
  std::size_t current = 0;
  for (std::size_t row = 0; row < kColorModes.size(); ++row) {
    const auto mode = static_cast<ColorBy>(row);
    if (!snapshot.water && !suitsPoints(mode)) continue;
    if (mode == snapshot.colorBy) current = modes.size();
    names.push_back({kColorModes[row].name, kColorModes[row].help});
    modes.push_back(mode);
  }
  if (const auto row =
          combo("##color", names, current, std::min(legendWidth + scaled(6), scaled(110)),
                "What the particles' colors show. Key: K")) {
    inspector.setColorBy(modes[*row]);
  }
  if (!snapshot.exists()) return;

  ImGui::SameLine(0, scaled(10));
  if (snapshot.colorBy == ColorBy::kSlot) {
    drawSlotLegend(snapshot.layout.tableSize, legendWidth);
  } else {
    legend(colorScaleOf(snapshot, currentTheme()), legendWidth);
  }
  tooltip(names[current].help);
}

void drawStatus(const Snapshot& snapshot, const Timings& timings, bool isPaused) {
  const auto [pace, rgb] =
      describePace(snapshot, isPaused, timings.simulationRate(), timings.pictureRate());
  std::string figures = snapshot.water ? fmt::format("{:.1f} s", snapshot.water->seconds) : "";
  if (const auto rate = timings.simulationRate(); rate && !isPaused && snapshot.water) {
    figures += fmt::format("  ·  sim {:.{}f} Hz  ·  {:.0f} fps", *rate / kFrameSeconds,
                           *rate < 0.1 ? 2 : 0, timings.pictureRate().value_or(0));
  }
  const glm::vec2 corner =
      toGlm(ImGui::GetCursorScreenPos()) + glm::vec2(ImGui::GetContentRegionAvail().x, scaled(11));
  annotate(pace, corner, {1, 1}, rgb);
  annotate(figures, corner + glm::vec2(0, scaled(1)), {1, 0});
  ImGui::Dummy({std::max(ImGui::GetContentRegionAvail().x, 1.0F), ImGui::GetFrameHeight()});
  tooltip(
      "Simulated time, simulated frames a second (60 is real time) and pictures drawn a second. "
      "When the solver cannot keep up, the water slows down; its steps never get longer.");
}

}  // namespace

void drawLookButtons(Preferences& preferences, float right) {
  const float light = scaled(48);
  const float large = scaled(78);
  ImGui::SameLine(right - light - large - scaled(2));
  preferences.lightTheme ^=
      tab("Light", "Dark on white, for a projector. Key: I", preferences.lightTheme, light);
  ImGui::SameLine(0, scaled(2));
  preferences.largeText ^=
      tab("Large text", "Up to half as large again, as far as the window has room. Key: A",
          preferences.largeText, large);
}

void drawToolbar(const Snapshot& snapshot, const Timings& timings, Playback& playback,
                 Inspector& inspector, ViewRequests& requests) {
  const bool isRoomy = ImGui::GetContentRegionAvail().x > scaled(790);
  const bool paused = playback.isPaused();
  if (button(paused ? "Play###pause" : "Pause###pause", "Pauses or resumes the water. Key: Space",
             scaled(58), paused ? std::optional(color::kWarning) : std::nullopt)) {
    playback.setPaused(!paused);
  }
  ImGui::SameLine();
  if (button("Step", "Pauses, then advances by one frame of 1/60 s at a time. Key: N")) {
    playback.stepOneFrame();
  }
  ImGui::SameLine();
  if (button("Reset",
             "Starts the scene again with the present settings, your walls and the solids that you "
             "moved. Key: R"))
    playback.reset();
  ImGui::SameLine(0, scaled(16));
  requests.fitView |= button("Fit", "Shows the whole tank again. Key: F");
  if (isRoomy) {
    ImGui::SameLine();
    requests.screenshot |=
        button("Screenshot", "Saves the window as a PNG in the folder screenshots. Key: P");
    ImGui::SameLine();
    requests.saveReplay |= button(
        "Save replay", "Saves the play since the scene started, into the folder replays. Key: S");
  }
  ImGui::SameLine(0, scaled(16));
  drawColoring(snapshot, inspector, scaled(isRoomy ? 130 : 90));
  ImGui::SameLine();
  drawStatus(snapshot, timings, paused);
}

}  // namespace sphlab::ui
