#include <fmt/format.h>

#include "ui/panels/panels.h"
#include "ui/widgets.h"
#include "world/dyes.h"

namespace sphlab::ui {
namespace {

std::optional<Rgb> litIf(bool isOn, Rgb light = color::kAccent) {
  return isOn ? std::optional(light) : std::nullopt;
}

void drawDyes(Toolbox& toolbox) {
  for (std::size_t dye = 0; dye < kDyes.size(); ++dye) {
    ImGui::SameLine(0, scaled(dye == 0 ? 10 : 0));
    if (ImGui::InvisibleButton(kDyes[dye].name.data(), {scaled(19), ImGui::GetFrameHeight()}))
      toolbox.dye() = static_cast<std::uint8_t>(dye);
    tooltip(fmt::format("Dye: {}", kDyes[dye].name));
    const ImVec2 center =
        toImGui((toGlm(ImGui::GetItemRectMin()) + toGlm(ImGui::GetItemRectMax())) / 2.0F);
    ImGui::GetWindowDrawList()->AddCircleFilled(center, scaled(6), packed(kDyes[dye].color));
    if (dye == toolbox.dye())
      ImGui::GetWindowDrawList()->AddCircle(center, scaled(8.5F), packed(color::kText), 0,
                                            scaled(1.5F));
  }
}

}  // namespace

void drawToolStrip(const Snapshot& snapshot, bool showsLiquid, Toolbox& toolbox, Capture& capture,
                   ViewRequests& requests) {
  const bool isRoomy = ImGui::GetContentRegionAvail().x > scaled(860);
  for (std::size_t k = 0; k < toolTable().size(); ++k) {
    const ToolInfo& info = toolTable()[k];
    if (!hasButton(info)) continue;
    ImGui::BeginDisabled(!snapshot.water || !worksIn(info, snapshot.dimensions));
    const std::string label = isRoomy ? fmt::format("{}  {}", k + 1, info.label) : info.label;
    if (k > 0) ImGui::SameLine(0, scaled(2));
    if (button(label.c_str(), fmt::format("{} Key: {}", info.help, k + 1), 0,
               litIf(&info == &toolbox.current())))
      toolbox.tool = static_cast<Tool>(k);
    ImGui::EndDisabled();
  }
  if (toolbox.current().takesDye) drawDyes(toolbox);

  ImGui::SameLine(ImGui::GetContentRegionMax().x - scaled(isRoomy ? 212 : 120));
  ImGui::BeginDisabled(!snapshot.water);
  requests.switchView |= button("Liquid",
                                "Draws a smooth surface instead of the particles. Overlays and "
                                "inspecting bring those back. Key: G",
                                scaled(56), litIf(showsLiquid));
  if (isRoomy) {
    ImGui::SameLine(0, scaled(4));
    requests.saveScene |= button("Save scene",
                                 "Saves the solids as they now stand, the settings and the "
                                 "starting water, into the folder scenes. Key: E",
                                 scaled(88));
  }
  ImGui::EndDisabled();
  ImGui::SameLine(0, scaled(4));
  const auto& clip = capture.clip();
  const std::string label =
      clip ? fmt::format("{:.1f} s###clip",
                         static_cast<double>(clip->pictureCount()) * kFrameSeconds)
           : "Clip###clip";
  if (button(label.c_str(),
             "Captures 60 pictures for each simulated second into the folder clips: a video if "
             "ffmpeg is installed, or else PNG files. Key: X",
             scaled(60), litIf(clip.has_value(), color::kBad)))
    capture.toggleClip();
}

}  // namespace sphlab::ui
