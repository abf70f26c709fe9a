#include "ui/water_view.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "fluid/vector.h"
#include "render/picking.h"
#include "ui/widgets.h"

namespace sphlab::ui {

void WaterView::update(Session& session, const Viewport& area) {
  const Snapshot& snapshot = session.snapshot();
  camera_.setViewport(area);
  if (snapshot.particles.empty()) return;
  if (framed_ != snapshot.tank) camera_.frame(snapshot.tank, snapshot.dimensions);
  framed_ = snapshot.tank;

  // As a button, the water only hears of drags that start on it, and of their end anywhere.
  ImGui::SetCursorScreenPos(toImGui(area.origin));
  ImGui::InvisibleButton("water", toImGui(area.size),
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                             ImGuiButtonFlags_MouseButtonMiddle);
  moveCamera(snapshot.dimensions);
  stir(session);
  if (brushDepth_ || (ImGui::IsItemHovered() && !ImGui::IsItemActive())) drawBrush(snapshot);
}

void WaterView::resizeBrush(float notches) {
  brushShare_ = std::clamp(brushShare_ * std::pow(1.15F, notches), 0.02F, 0.5F);
}

void WaterView::moveCamera(int dimensions) {
  const ImGuiIO& io = ImGui::GetIO();
  if (ImGui::IsItemHovered() && io.MouseWheel != 0 && !brushDepth_ && !io.KeyShift) {
    camera_.zoom(std::pow(1.2F, io.MouseWheel), toGlm(io.MousePos));
  } else if (ImGui::IsItemHovered()) {
    resizeBrush(io.MouseWheel);
  }
  if (!ImGui::IsItemActive() || ImGui::IsItemActivated()) return;
  if (io.MouseDown[ImGuiMouseButton_Right] && dimensions == 3 && !io.KeyShift) {
    camera_.orbit(toGlm(io.MouseDelta));
  } else if (io.MouseDown[ImGuiMouseButton_Right] || io.MouseDown[ImGuiMouseButton_Middle]) {
    camera_.pan(toGlm(io.MouseDelta));
  }
}

void WaterView::stir(Session& session) {
  if (!ImGui::IsItemActive() || !ImGui::IsMouseDown(ImGuiMouseButton_Left) ||
      !ImGui::IsMousePosValid()) {
    if (brushDepth_) session.send(StopStirring{});
    brushDepth_.reset();
    brush_ = {};
    return;
  }
  const Snapshot& snapshot = session.snapshot();
  if (!brushDepth_) brushDepth_ = grabDepth(snapshot);
  const glm::vec3 center = camera_.toWorld(toGlm(ImGui::GetMousePos()), *brushDepth_);
  const float radius = brushShare_ * camera_.viewport().size.y / camera_.scaleAt(*brushDepth_);
  brush_ = {center, radius};
  session.send(Stir{center, radius});
}

// In 3D the brush moves across the view, at the depth of the water that was pressed on.
float WaterView::grabDepth(const Snapshot& snapshot) const {
  const glm::vec3 middle = (toVector(snapshot.tank.min) + toVector(snapshot.tank.max)) / 2.0F;
  const auto picked = pickParticle(snapshot, camera_, toGlm(ImGui::GetMousePos()), scaled(4));
  if (!picked) return std::max(camera_.depthOf(middle), camera_.nearestDepth());
  // Sunk in by most of its radius, so that it has water to hold.
  const float surface = camera_.depthOf(toVector(snapshot.particles[*picked]));
  return surface + 0.7F * brushShare_ * camera_.viewport().size.y / camera_.scaleAt(surface);
}

void WaterView::drawBrush(const Snapshot& snapshot) const {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 mouse = ImGui::GetMousePos();
  const float radius = brushShare_ * camera_.viewport().size.y;
  list.AddCircle(mouse, radius, packed(0xFFFFFF, brushDepth_ ? 0.9F : 0.3F), 64, scaled(2));
  if (!brushDepth_ || snapshot.dimensions == 2) return;

  // A plumb line shows how deep in the scene the brush is.
  if (const auto foot = camera_.toScreen({brush_.x, snapshot.tank.min[1], brush_.z})) {
    list.AddLine(mouse, toImGui(*foot), packed(0xFFFFFF, 0.5F), scaled(1));
    list.AddCircleFilled(toImGui(*foot), scaled(3), packed(0xFFFFFF, 0.8F));
  }
}

}  // namespace sphlab::ui
