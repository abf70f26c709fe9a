#include "ui/panels/setting_row.h"

#include <fmt/format.h>

#include <array>

#include "ui/widgets.h"

namespace sphlab::ui {
namespace {

// Typed text takes effect on Enter or on leaving the field. A bad value is refused with a notice.
void field(Playback& playback, const Setting& setting, double value, float width) {
  static std::string edited;
  std::array<char, 64> shown{};
  setting.format(value).copy(shown.data(), shown.size() - 1);
  ImGui::SetNextItemWidth(width);
  if (ImGui::InputText("##field", shown.data(), shown.size(), ImGuiInputTextFlags_AutoSelectAll)) {
    edited = shown.data();
  }
  if (ImGui::IsItemDeactivatedAfterEdit()) {
    playback.assignTyped(setting, edited);
  }
}

void revertOnRightClick(Playback& playback, const Setting& setting) {
  if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) playback.revert(setting);
}

// Says how to get the scene's own value back. Nothing if the setting has it.
std::optional<std::string> wayBack(const Status& status, const Setting& setting) {
  const auto own = assignmentBack(status.settings, status.designed, setting);
  if (!own) return std::nullopt;
  return fmt::format("The scene has {} = {}. Right-click to go back to that.", own->setting->key,
                     own->setting->format(own->value));
}

float settingLabel(const Status& status, Playback& playback, const Setting& setting,
                   std::string_view help) {
  const std::optional<std::string> back = wayBack(status, setting);
  if (!back) return rowLabel(setting.label, help);
  const float width = rowLabel(fmt::format("{} •", setting.label),
                               fmt::format("{}\n{}", help, *back), color::kWarning);
  revertOnRightClick(playback, setting);
  return width;
}

}  // namespace

float rowLabel(std::string_view label, std::string_view help, Rgb rgb) {
  ImGui::AlignTextToFramePadding();
  text(label, rgb);
  tooltip(help);
  ImGui::SameLine(scaled(86));
  return ImGui::GetContentRegionAvail().x;
}

void markIfChanged(const Status& status, Playback& playback, const Setting& setting) {
  const std::optional<std::string> back = wayBack(status, setting);
  if (!back) return;
  ImGui::SameLine();
  text(fmt::format("{} •", setting.label), color::kWarning, Font::kSmall);
  tooltip(fmt::format("{}\nIt is now {}. {}", setting.help,
                      setting.format(setting.get(status.settings)), *back));
  revertOnRightClick(playback, setting);
}

void choiceRow(const Status& status, Playback& playback, std::string_view key,
               const std::function<std::string(std::size_t)>& whyDisabled) {
  const Setting& setting = findSetting(key);
  const auto current = static_cast<std::size_t>(setting.get(status.settings));
  const float width = settingLabel(status, playback, setting, setting.help);
  if (const auto row = combo(fmt::format("##{}", key).c_str(), setting.domain.choices, current,
                             width, setting.help, whyDisabled)) {
    playback.assign({&setting, static_cast<double>(*row)});
  }
  revertOnRightClick(playback, setting);
}

void numberRow(const Status& status, Playback& playback, const Setting& setting,
               const SliderScale& scale, double implied) {
  const std::string_view key = setting.key;
  const double stored = setting.get(status.settings);
  const bool isImplied = stored < setting.domain.min;
  const double value = isImplied ? implied : stored;
  const std::string help =
      fmt::format("{}\nDrag, or type {}. Right-click the slider for the scene's own value.",
                  setting.help, setting.allowedValues());
  const float gap = ImGui::GetStyle().ItemSpacing.x;
  const float fieldWidth = scaled(78);
  const float unitWidth = scaled(30);

  ImGui::PushID(key.data(), key.data() + key.size());
  float sliderWidth =
      settingLabel(status, playback, setting, help) - fieldWidth - unitWidth - 2 * gap;
  if (setting.domain.hasAuto) {
    const float autoWidth = scaled(42);
    if (button("auto", "Choose by the scene. The field shows what that comes to.", autoWidth,
               isImplied ? std::optional(color::kAccent) : std::nullopt)) {
      playback.assign({&setting, isImplied ? std::min(implied, setting.domain.max)
                                           : setting.domain.autoValue()});
    }
    ImGui::SameLine();
    sliderWidth -= autoWidth + gap;
  }

  std::optional<double> held = slider(scale, value, sliderWidth);
  // A logarithmic scale cannot reach 0, so its left end stands for that.
  if (held && *held <= scale.min && setting.domain.min == 0) held = 0;
  if (held && setting.domain.whole) held = std::round(*held);
  if (held && *held != stored && (!setting.restarts() || ImGui::IsItemDeactivated()))
    playback.assign({&setting, *held});
  revertOnRightClick(playback, setting);
  tooltip(help);

  ImGui::SameLine();
  field(playback, setting, held.value_or(value), fieldWidth);
  tooltip(help);
  ImGui::SameLine();
  text(setting.unit, color::kDim);
  ImGui::PopID();
}

}  // namespace sphlab::ui
