#include <fmt/format.h>

#include "ui/panels/panels.h"
#include "ui/widgets.h"

namespace sphlab::ui {
namespace {

void drawSpeed(Playback& playback) {
  std::vector<std::string> names(kSpeeds.size());
  std::vector<Choice> choices;
  for (std::size_t row = 0; row < kSpeeds.size(); ++row) {
    names[row] = fmt::format("{:g}×", kSpeeds[row]);
    choices.push_back({names[row], ""});
  }
  if (const auto row = combo("##speed", choices, playback.speedRow(), scaled(68),
                             "Slow motion. The water is the same at any speed. Keys: Down, Up"))
    playback.setSpeedRow(static_cast<int>(*row));
}

}  // namespace

void drawTimelineStrip(const Snapshot& snapshot, Playback& playback, Saving& saving) {
  const Moments& moments = snapshot.moments;
  drawSpeed(playback);

  ImGui::SameLine();
  const SliderScale frames{.min = static_cast<double>(moments.first),
                           .max = static_cast<double>(moments.last)};
  const auto now = static_cast<double>(moments.now);
  const float label = scaled(68);
  const float save = scaled(88);
  const auto held =
      slider(frames, now, ImGui::GetContentRegionAvail().x - label - save - scaled(12));
  if (held && *held != now) playback.seek(static_cast<std::int64_t>(*held));
  if (!held)
    tooltip(
        "Goes back through the last 30 s. Playing on repeats what you did; using a tool or "
        "changing "
        "the physics there starts a new future. Keys: Left, Right, Home, and Backspace for a "
        "frame");

  ImGui::SameLine();
  const double behind = (frames.max - held.value_or(now)) * kFrameSeconds;
  const std::string text = behind > 0 ? fmt::format("-{:.2f} s###now", behind) : "Now###now";
  if (button(text.c_str(), "How far back the water is. Returns to the latest moment. Key: End",
             label, behind > 0 ? std::optional(color::kWarning) : std::nullopt) &&
      behind > 0)
    playback.seek(Playback::kLatest);

  ImGui::SameLine();
  if (button("Save water",
             "Saves a scene that goes on from this moment, into the folder scenes. Key: U", save))
    saving.saveWithWater();
}

}  // namespace sphlab::ui
