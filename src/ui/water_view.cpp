#include "ui/water_view.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "fluid/vector.h"
#include "render/picking.h"
#include "ui/widgets.h"

namespace sphlab::ui {
namespace {

bool hasDragged() {
  return toGlm(ImGui::GetMouseDragDelta(ImGuiMouseButton_Left, scaled(4))) != glm::vec2(0);
}

}  // namespace

void WaterView::update(Session& session, const Viewport& area, Lens& lens) {
  const Snapshot& snapshot = session.snapshot();
  camera_.setViewport(area);
  if (snapshot.particles.empty()) return;
  if (framed_ != snapshot.tank) camera_.frame(snapshot.tank, snapshot.dimensions, snapshot.upAxis);
  framed_ = snapshot.tank;

  // As a button, the water only hears of drags that start on it, and of their end anywhere.
  ImGui::SetCursorScreenPos(toImGui(area.origin));
  ImGui::InvisibleButton("water", toImGui(area.size),
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                             ImGuiButtonFlags_MouseButtonMiddle);
  moveCamera(snapshot);
  selectOnClick(session);
  stir(session);

  const bool isPointing = ImGui::IsItemHovered() && !ImGui::IsItemActive();
  const bool findsCells = lens.isOpen && snapshot.hasCells();
  lens.hoveredCell =
      isPointing && findsCells ? cellUnderMouse(snapshot, lens.overlay) : std::nullopt;
  drawCellOutlines(snapshot, camera_, lens);
  if (brushDepth_ || (isPointing && !lens.isOpen && !snapshot.isStill)) drawBrush(snapshot);
}

void WaterView::selectOnClick(Session& session) const {
  if (!ImGui::IsItemDeactivated() || !ImGui::IsMouseReleased(ImGuiMouseButton_Left) ||
      brushDepth_ || hasDragged()) {
    return;
  }
  const Snapshot& snapshot = session.snapshot();
  const auto picked = pickParticle(snapshot, camera_, toGlm(ImGui::GetMousePos()), scaled(5));
  session.select(picked ? std::optional(snapshot.ids[*picked]) : std::nullopt);
}

std::optional<Cell> WaterView::cellUnderMouse(const Snapshot& snapshot,
                                              const Overlay& overlay) const {
  const glm::vec2 mouse = toGlm(ImGui::GetMousePos());
  const CellGrid& grid = snapshot.layout.grid;
  const glm::vec3 far = camera_.toWorld(mouse, camera_.targetDepth());
  const bool cellsAreTiny = grid.width() * camera_.scaleAt(camera_.targetDepth()) < scaled(5);
  if (snapshot.dimensions == 2 && !cellsAreTiny) return grid.cellOf(toPoint(far));
  if (snapshot.dimensions == 2 || !overlay.showsLayer(snapshot)) {
    const auto picked = pickParticle(snapshot, camera_, mouse, scaled(5));
    return picked ? std::optional(grid.cellOf(snapshot.particles[*picked])) : std::nullopt;
  }
  const glm::vec3 near = camera_.toWorld(mouse, camera_.nearestDepth());
  const auto axis = static_cast<int>(overlay.layerAxis(snapshot));
  const float share = (overlay.layerPosition(snapshot) - near[axis]) / (far[axis] - near[axis]);
  const Point hit = toPoint(near + share * (far - near));
  const bool isInside =
      share > 0 && reachOf(snapshot.tank, grid.width() / 2, 3).touches({hit, hit});
  return isInside ? std::optional(grid.cellOf(hit)) : std::nullopt;
}

void WaterView::resizeBrush(float notches) {
  brushShare_ = std::clamp(brushShare_ * std::pow(1.15F, notches), 0.02F, 0.5F);
}

void WaterView::moveCamera(const Snapshot& snapshot) {
  const ImGuiIO& io = ImGui::GetIO();
  if (ImGui::IsItemHovered() && io.MouseWheel != 0 && !brushDepth_ && !io.KeyShift) {
    camera_.zoom(std::pow(1.2F, io.MouseWheel), toGlm(io.MousePos));
  } else if (ImGui::IsItemHovered()) {
    resizeBrush(io.MouseWheel);
  }
  if (!ImGui::IsItemActive() || ImGui::IsItemActivated()) return;
  // With nothing to stir, the left button moves the camera too.
  const bool turning = io.MouseDown[ImGuiMouseButton_Right] || (snapshot.isStill && hasDragged());
  if (turning && snapshot.dimensions == 3 && !io.KeyShift) {
    camera_.orbit(toGlm(io.MouseDelta));
  } else if (turning || io.MouseDown[ImGuiMouseButton_Middle]) {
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
  // A short click selects instead.
  const bool isHeld = ImGui::GetIO().MouseDownDuration[ImGuiMouseButton_Left] > 0.35F;
  if (snapshot.isStill || !(brushDepth_ || isHeld || hasDragged())) return;
  if (!brushDepth_) brushDepth_ = grabDepth(snapshot);
  const glm::vec3 center = camera_.toWorld(toGlm(ImGui::GetMousePos()), *brushDepth_);
  const float radius = brushShare_ * camera_.viewport().size.y / camera_.scaleAt(*brushDepth_);
  brush_ = {center, radius};
  session.send(Stir{center, radius});
}

// In 3D the brush moves across the view, at the depth of the water that was pressed on.
float WaterView::grabDepth(const Snapshot& snapshot) const {
  const glm::vec3 middle = (toVector(snapshot.tank.min) + toVector(snapshot.tank.max)) / 2.0F;
  const auto picked = pickParticle(
      snapshot, camera_, toGlm(ImGui::GetIO().MouseClickedPos[ImGuiMouseButton_Left]), scaled(4));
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
