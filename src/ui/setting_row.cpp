#include "ui/setting_row.h"

#include <fmt/format.h>

#include <array>

#include "ui/widgets.h"

namespace sphlab::ui {
namespace {

// Typed text takes effect on Enter or on leaving the field. A bad value is refused with a notice.
void field(Session& session, const Setting& setting, double value, float width) {
  static std::string edited;
  std::array<char, 64> shown{};
  setting.format(value).copy(shown.data(), shown.size() - 1);
  ImGui::SetNextItemWidth(width);
  if (ImGui::InputText("##field", shown.data(), shown.size(), ImGuiInputTextFlags_AutoSelectAll)) {
    edited = shown.data();
  }
  if (ImGui::IsItemDeactivatedAfterEdit()) {
    session.attempt([&] { session.assign({&setting, setting.parse(edited)}); });
  }
}

}  // namespace

float rowLabel(std::string_view label, std::string_view help) {
  ImGui::AlignTextToFramePadding();
  text(label, color::kDim);
  tooltip(help);
  ImGui::SameLine(scaled(86));
  return ImGui::GetContentRegionAvail().x;
}

void choiceRow(Session& session, std::string_view key,
               const std::function<std::string(std::size_t)>& whyDisabled) {
  const Setting& setting = findSetting(key);
  const auto current = static_cast<std::size_t>(setting.get(session.scene().settings));
  const float width = rowLabel(setting.label, setting.help);
  if (const auto row = combo(fmt::format("##{}", key).c_str(), setting.domain.choices, current,
                             width, setting.help, whyDisabled)) {
    session.assign({&setting, static_cast<double>(*row)});
  }
}

void numberRow(Session& session, const Setting& setting, const SliderScale& scale, double implied) {
  const std::string_view key = setting.key;
  const double stored = setting.get(session.scene().settings);
  const bool isImplied = stored < setting.domain.min;
  const double value = isImplied ? implied : stored;
  const std::string help =
      fmt::format("{}\nDrag, or type {}. Right-click the slider for the default.", setting.help,
                  setting.allowedValues());
  const float gap = ImGui::GetStyle().ItemSpacing.x;
  const float fieldWidth = scaled(78);
  const float unitWidth = scaled(30);

  ImGui::PushID(key.data(), key.data() + key.size());
  float sliderWidth = rowLabel(setting.label, help) - fieldWidth - unitWidth - 2 * gap;
  if (setting.domain.hasAuto) {
    const float autoWidth = scaled(42);
    if (button("auto", "Choose by the number of particles.", autoWidth,
               isImplied ? std::optional(color::kAccent) : std::nullopt)) {
      session.assign({&setting, isImplied ? implied : 0});
    }
    ImGui::SameLine();
    sliderWidth -= autoWidth + gap;
  }

  std::optional<double> held = slider(scale, value, sliderWidth);
  // A logarithmic scale cannot reach 0, so its left end stands for that.
  if (held && *held <= scale.min && setting.domain.min == 0) held = 0;
  if (held && setting.domain.whole) held = std::round(*held);
  if (held && (!setting.restarts || ImGui::IsItemDeactivated())) session.assign({&setting, *held});
  if (ImGui::IsItemClicked(ImGuiMouseButton_Right) && setting.isInForce({})) {
    session.assign({&setting, setting.get({})});
  }
  tooltip(help);

  ImGui::SameLine();
  field(session, setting, held.value_or(value), fieldWidth);
  tooltip(help);
  ImGui::SameLine();
  text(setting.unit, color::kDim);
  ImGui::PopID();
}

}  // namespace sphlab::ui
