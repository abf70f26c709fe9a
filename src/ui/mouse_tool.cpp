#include "ui/mouse_tool.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "fluid/vector.h"
#include "render/picking.h"
#include "ui/widgets.h"

namespace sphlab::ui {
namespace {

// Tools that work on a finer scale than the brush.
float reachOfTool(std::optional<Tool> tool) {
  return tool == Tool::kErase ? 0.3F : tool == Tool::kDye ? 0.6F : 1;
}

}  // namespace

bool hasDragged() {
  return toGlm(ImGui::GetMouseDragDelta(ImGuiMouseButton_Left, scaled(4))) != glm::vec2(0);
}

void MouseTool::update(Session& session, Toolbox& toolbox, const Camera& camera) {
  const Snapshot& snapshot = session.snapshot();
  if (toolbox.current().needsFlat && snapshot.dimensions == 3) toolbox.choice = 0;
  const std::optional<Tool> tool = toolbox.current().tool;
  const glm::vec2 mouse = toGlm(ImGui::GetMousePos());
  const bool isDown = ImGui::IsItemActive() && ImGui::IsMouseDown(ImGuiMouseButton_Left) &&
                      ImGui::IsMousePosValid();
  if (!isDown && drag_ && drag_->use && ImGui::IsMousePosValid()) {
    drag_->use->target = camera.toWorld(mouse, drag_->depth);
    session.send(*drag_->use);
  }
  if (!isDown) release(session);
  if (!isDown || ImGui::IsItemActivated()) {
    const bool carries = ImGui::IsItemHovered() && (tool == Tool::kStir || tool == Tool::kGrab);
    const auto hit = carries ? pickSolid(snapshot, camera, mouse) : std::nullopt;
    solid_ = hit ? std::optional(hit->index) : std::nullopt;
    solidDepth_ = hit ? hit->depth : 0;
  }
  if (!isDown || snapshot.isStill) return;

  // With the first tool, a short click selects a particle instead.
  const bool mayBeClick = tool == Tool::kStir && !hasDragged() &&
                          ImGui::GetIO().MouseDownDuration[ImGuiMouseButton_Left] < 0.35F;
  if (!drag_ && mayBeClick) return;
  if (!drag_) {
    drag_ = beginDrag(session, toolbox, camera);
    if (drag_->use) session.send(*drag_->use);
  }
  if (drag_->use) {
    drag_->use->target = camera.toWorld(mouse, drag_->depth);
    drag_->use->radius =
        reachOfTool(tool) * share_ * camera.viewport().size.y / camera.scaleAt(drag_->depth);
    session.send(*drag_->use);
    if (tool == Tool::kWall && snapshot.solids.size() == kMaxSolids)
      session.tell("There is no room for more walls; erase some");
  } else {
    const double turn =
        90 * ImGui::GetMouseDragDelta(ImGuiMouseButton_Left, 0).x / camera.viewport().size.x;
    const double degrees = std::round(10 * std::clamp(drag_->firstTilt - turn, -60.0, 60.0)) / 10;
    drag_->hasTilted |= hasDragged();
    if (drag_->hasTilted) session.tilt(degrees);
  }
}

void MouseTool::release(Session& session) {
  if (drag_ && drag_->use) session.send(Release{});
  if (drag_ && !drag_->use && !drag_->hasTilted) session.tilt(0);
  drag_.reset();
}

MouseTool::Drag MouseTool::beginDrag(const Session& session, Toolbox& toolbox,
                                     const Camera& camera) const {
  const std::optional<Tool> tool = toolbox.current().tool;
  if (!tool) return {std::nullopt, 0, session.scene().settings.fluid.tilt};

  const Snapshot& snapshot = session.snapshot();
  const glm::vec2 pressed = toGlm(ImGui::GetIO().MouseClickedPos[ImGuiMouseButton_Left]);
  const auto radiusAt = [&](float depth) {
    return reachOfTool(tool) * share_ * camera.viewport().size.y / camera.scaleAt(depth);
  };
  float depth = solid_ ? solidDepth_ : depthThroughTank(snapshot, camera, pressed);
  if (const auto picked = solid_ || tool == Tool::kPour
                              ? std::nullopt
                              : pickParticle(snapshot, camera, pressed, scaled(4))) {
    // Sunk in by most of its radius, so that it has water to hold.
    depth = camera.depthOf(toVector(snapshot.particles[*picked]));
    depth += 0.7F * radiusAt(depth);
  }
  const std::size_t item =
      solid_.value_or(tool == Tool::kPour || tool == Tool::kDye ? toolbox.dye() : 0);
  return {UseTool{solid_ ? Tool::kCarry : *tool, camera.toWorld(pressed, depth), radiusAt(depth),
                  static_cast<std::uint8_t>(item)},
          depth};
}

void MouseTool::resize(float notches) {
  share_ = std::clamp(share_ * std::pow(1.15F, notches), 0.02F, 0.5F);
}

glm::vec4 MouseTool::brush() const {
  const bool steers = drag_ && drag_->use && drag_->use->tool <= Tool::kPush;
  return steers ? glm::vec4(drag_->use->target, drag_->use->radius) : glm::vec4(0);
}

void MouseTool::drawCursor(const Snapshot& snapshot, const Toolbox& toolbox,
                           const Camera& camera) const {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const glm::vec2 mouse = toGlm(ImGui::GetMousePos());
  const std::optional<Tool> tool = toolbox.current().tool;
  const float radius = reachOfTool(tool) * share_ * camera.viewport().size.y;
  const ImU32 ink = packed(0xFFFFFF, drag_ ? 0.9F : 0.3F);
  if (!tool) {
    annotate(fmt::format("{:.1f}°", glm::degrees(snapshot.tilt)), mouse - glm::vec2(0, scaled(6)),
             {0.5, 1}, color::kText);
  } else if (tool == Tool::kPour) {
    list.AddLine(toImGui(mouse - glm::vec2(radius / 2, 0)),
                 toImGui(mouse + glm::vec2(radius / 2, 0)), ink, scaled(4));
  } else if (!solid_) {
    list.AddCircle(toImGui(mouse), tool == Tool::kWall ? 0.12F * radius : radius, ink, 64,
                   scaled(2));
  }
  if (!drag_ || !drag_->use || snapshot.dimensions == 2) return;

  // A plumb line shows how deep in the scene the tool is.
  if (const auto foot =
          camera.toScreen({drag_->use->target.x, snapshot.tank.min[1], drag_->use->target.z})) {
    list.AddLine(toImGui(mouse), toImGui(*foot), packed(0xFFFFFF, 0.5F), scaled(1));
    list.AddCircleFilled(toImGui(*foot), scaled(3), packed(0xFFFFFF, 0.8F));
  }
}

}  // namespace sphlab::ui
