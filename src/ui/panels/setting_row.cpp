#include "ui/panels/setting_row.h"

#include <fmt/format.h>

#include <array>

#include "ui/widgets.h"

namespace sphlab::ui {
namespace {

void revertOnRightClick(const SettingEditor& editor, const Setting& setting) {
  if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) editor.revert(setting);
}

// Says how to get the scene's own value back. Nothing if the setting has it.
std::optional<std::string> wayBack(const SettingEditor& editor, const Setting& setting) {
  const auto own = assignmentBack(editor.settings, editor.designed, setting);
  if (!own) return std::nullopt;
  return fmt::format("The scene has {} = {}. Right-click to go back to that.", own->setting->key,
                     own->setting->format(own->value));
}

float settingLabel(const SettingEditor& editor, const Setting& setting, std::string_view help) {
  const std::optional<std::string> back = wayBack(editor, setting);
  if (!back) return rowLabel(setting.label, help);
  const float width = rowLabel(fmt::format("{} •", setting.label),
                               fmt::format("{}\n{}", help, *back), color::kWarning);
  revertOnRightClick(editor, setting);
  return width;
}

}  // namespace

SettingEditor editorOf(const Status& status, Playback& playback) {
  return {status.settings, status.designed, std::bind_front(&Playback::assign, &playback),
          std::bind_front(&Playback::assignTyped, &playback),
          std::bind_front(&Playback::revert, &playback)};
}

SettingEditor editorOf(Settings& settings, const Settings& start, Notices& notices) {
  return {settings, settings,
          [&](const Assignment& change) { change.setting->set(settings, change.value); },
          [&](const Setting& setting, const std::string& text) {
            notices.attempt([&] { setting.set(settings, setting.parse(text)); });
          },
          [&](const Setting& setting) { setting.set(settings, setting.get(start)); }};
}

float rowLabel(std::string_view label, std::string_view help, Rgb rgb) {
  ImGui::AlignTextToFramePadding();
  text(label, rgb);
  tooltip(help);
  ImGui::SameLine(scaled(86));
  return ImGui::GetContentRegionAvail().x;
}

void markIfChanged(const SettingEditor& editor, const Setting& setting) {
  const std::optional<std::string> back = wayBack(editor, setting);
  if (!back) return;
  ImGui::SameLine();
  text(fmt::format("{} •", setting.label), color::kWarning, Font::kSmall);
  tooltip(fmt::format("{}\nIt is now {}. {}", setting.help,
                      setting.format(setting.get(editor.settings)), *back));
  revertOnRightClick(editor, setting);
}

void choiceRow(const SettingEditor& editor, std::string_view key,
               const std::function<std::string(std::size_t)>& whyDisabled) {
  const Setting& setting = findSetting(key);
  const auto current = static_cast<std::size_t>(setting.get(editor.settings));
  const float width = settingLabel(editor, setting, setting.help);
  if (const auto row = combo(fmt::format("##{}", key).c_str(), setting.domain.choices, current,
                             width, setting.help, whyDisabled)) {
    editor.assign({&setting, static_cast<double>(*row)});
  }
  revertOnRightClick(editor, setting);
}

void numberField(const SettingEditor& editor, const Setting& setting, double value, float width) {
  static std::string edited;
  std::array<char, 64> shown{};
  setting.format(value).copy(shown.data(), shown.size() - 1);
  ImGui::SetNextItemWidth(width);
  if (ImGui::InputText(fmt::format("##{}", setting.key).c_str(), shown.data(), shown.size(),
                       ImGuiInputTextFlags_AutoSelectAll)) {
    edited = shown.data();
  }
  if (ImGui::IsItemDeactivatedAfterEdit()) {
    editor.assignTyped(setting, edited);
  }
}

void numberRow(const SettingEditor& editor, const Setting& setting, const SliderScale& scale,
               double implied) {
  const std::string_view key = setting.key;
  const double stored = setting.get(editor.settings);
  const bool isImplied = stored < setting.domain.min;
  const double value = isImplied ? implied : stored;
  const std::string help = fmt::format("{}\nDrag, or type {}. Right-click the slider to go back.",
                                       setting.help, setting.allowedValues());
  const float gap = ImGui::GetStyle().ItemSpacing.x;
  const float fieldWidth = scaled(78);
  const float unitWidth = scaled(30);

  ImGui::PushID(key.data(), key.data() + key.size());
  float sliderWidth = settingLabel(editor, setting, help) - fieldWidth - unitWidth - 2 * gap;
  if (setting.domain.hasAuto) {
    const float autoWidth = scaled(42);
    if (button("auto", "Choose by the scene. The field shows what that comes to.", autoWidth,
               isImplied ? std::optional(color::kAccent) : std::nullopt)) {
      editor.assign({&setting, isImplied ? std::min(implied, setting.domain.max)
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
    editor.assign({&setting, *held});
  revertOnRightClick(editor, setting);
  tooltip(help);

  ImGui::SameLine();
  numberField(editor, setting, held.value_or(value), fieldWidth);
  tooltip(help);
  ImGui::SameLine();
  text(setting.unit, color::kDim);
  ImGui::PopID();
}

}  // namespace sphlab::ui
