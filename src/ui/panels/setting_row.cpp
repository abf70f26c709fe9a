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

float settingLabel(const Status& status, Playback& playback, const Setting& setting,
                   std::string_view help) {
  // The scene may give its resolution by the other of the two settings.
  const auto isThis = [&](const Assignment& each) {
    return each.setting == &setting || (setting.restarts() && each.setting->kind == setting.kind);
  };
  const std::vector<Assignment> changes = assignmentsBetween(status.settings, status.designed);
  const auto own = std::ranges::find_if(changes, isThis);
  if (own == changes.end()) return rowLabel(setting.label, help);
  const float width =
      rowLabel(fmt::format("{} •", setting.label),
               fmt::format("{}\nThe scene has {} = {}. Right-click to go back to that.", help,
                           own->setting->key, own->setting->format(own->value)),
               color::kWarning);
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
    if (button("auto", "Choose by the number of particles.", autoWidth,
               isImplied ? std::optional(color::kAccent) : std::nullopt)) {
      playback.assign({&setting, isImplied ? implied : 0});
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
