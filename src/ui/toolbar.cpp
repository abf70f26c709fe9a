#include <fmt/core.h>

#include "render/color_scale.h"
#include "ui/panels.h"
#include "ui/widgets.h"

namespace sphlab::ui {
namespace {

void drawRamp(const ColorScale& scale, const Viewport& bar) {
  const auto edge = [&](std::size_t stop) {
    return bar.origin.x +
           bar.size.x * static_cast<float>(stop) / static_cast<float>(scale.stops.size() - 1);
  };
  const float bottom = bar.origin.y + bar.size.y;
  for (std::size_t stop = 0; stop + 1 < scale.stops.size(); ++stop) {
    const ImU32 left = packed(scale.stops[stop]);
    const ImU32 right = packed(scale.stops[stop + 1]);
    ImGui::GetWindowDrawList()->AddRectFilledMultiColor(
        {edge(stop), bar.origin.y}, {edge(stop + 1), bottom}, left, right, right, left);
  }
  annotate(fmt::format("{:g}", scale.min), {bar.origin.x, bottom + scaled(2)}, {0, 0});
  annotate(scale.unit, {bar.origin.x + bar.size.x / 2, bottom + scaled(2)}, {0.5, 0});
  annotate(fmt::format("{:g}", scale.max), {bar.origin.x + bar.size.x, bottom + scaled(2)}, {1, 0});
}

void drawFirstSlots(const ColorScale& scale, const Viewport& bar, std::uint32_t tableSize) {
  constexpr std::uint32_t kShown = 8;
  const float width = bar.size.x / (kShown + 1);
  const float bottom = bar.origin.y + bar.size.y;
  for (std::uint32_t slot = 0; slot < std::min(tableSize, kShown + 1); ++slot) {
    const float left = bar.origin.x + width * static_cast<float>(slot);
    annotate(slot < kShown ? std::to_string(slot) : "…", {left + width / 2, bottom + scaled(2)},
             {0.5, 0});
    if (slot == kShown) break;
    ImGui::GetWindowDrawList()->AddRectFilled({left + 1, bar.origin.y}, {left + width - 1, bottom},
                                              packed(scale.at(hueOfSlot(slot))));
  }
}

void drawColoring(Session& session) {
  std::vector<Choice> modes;
  modes.reserve(kColorModes.size());
  for (const ColorMode& mode : kColorModes) modes.push_back({mode.name, mode.help});
  const auto current = static_cast<std::size_t>(session.colorBy());
  if (const auto row = combo("##color", modes, current, scaled(110),
                             "What the particles' colors show. Keys: 1 to 4")) {
    session.setColorBy(static_cast<ColorBy>(*row));
  }

  ImGui::SameLine(0, scaled(10));
  ImGui::Dummy({scaled(130), ImGui::GetFrameHeight()});
  tooltip(modes[current].help);
  const Viewport bar{toGlm(ImGui::GetItemRectMin()), {ImGui::GetItemRectSize().x, scaled(8)}};
  const Snapshot& snapshot = session.snapshot();
  if (snapshot.colorBy == ColorBy::kSlot) {
    drawFirstSlots(colorScaleOf(snapshot), bar,
                   session.scene().settings.search.tableSizeFor(snapshot.particles.size()));
  } else if (!snapshot.particles.empty()) {
    drawRamp(colorScaleOf(snapshot), bar);
  }
}

std::pair<std::string, Rgb> paceOf(const Session& session) {
  if (session.isHalted()) return {"Stopped", color::kBad};
  if (session.isPaused()) return {"Paused", color::kWarning};
  const std::optional<double> rate = session.simulationRate();
  if (!rate) return {"Running", color::kDim};
  if (*rate > 0.95) return {"Real time", color::kGood};
  return {fmt::format("Slow motion {:.2g}×", *rate), color::kWarning};
}

void drawStatus(const Session& session) {
  const auto [pace, rgb] = paceOf(session);
  std::string figures = fmt::format("{:.1f} s", session.snapshot().seconds);
  if (const auto rate = session.simulationRate(); rate && !session.isPaused()) {
    figures += fmt::format("  ·  sim {:.{}f} Hz  ·  {:.0f} fps", *rate / kFrameSeconds,
                           *rate < 0.1 ? 2 : 0, session.pictureRate().value_or(0));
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

void drawToolbar(Session& session, ViewRequests& requests) {
  const bool paused = session.isPaused();
  if (button(paused ? "Play###pause" : "Pause###pause", "Pauses or resumes the water. Key: Space",
             scaled(58), paused ? std::optional(color::kWarning) : std::nullopt)) {
    session.setPaused(!paused);
  }
  ImGui::SameLine();
  if (button("Step", "Pauses, then advances by one frame of 1/60 s at a time. Key: N")) {
    session.stepOneFrame();
  }
  ImGui::SameLine();
  if (button("Reset", "Starts the scene again with the present settings. Key: R")) session.reset();
  ImGui::SameLine(0, scaled(16));
  requests.fitView |= button("Fit", "Shows the whole tank again. Key: F");
  ImGui::SameLine();
  requests.screenshot |=
      button("Screenshot", "Saves the window as a PNG in the folder screenshots. Key: P");
  ImGui::SameLine(0, scaled(16));
  drawColoring(session);
  ImGui::SameLine();
  drawStatus(session);
}

}  // namespace sphlab::ui
