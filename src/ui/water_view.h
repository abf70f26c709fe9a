#pragma once

#include <glm/vec4.hpp>
#include <optional>

#include "render/camera.h"
#include "ui/lens.h"
#include "ui/session.h"

namespace sphlab::ui {

// The mouse over the water: the brush, the camera and picking.
class WaterView {
 public:
  // Fills the current ImGui window, which lies over `area`.
  void update(Session& session, const Viewport& area, Lens& lens);

  void fit() { framed_.reset(); }
  void resizeBrush(float notches);

  const Camera& camera() const { return camera_; }
  // Center and radius while stirring, or else all zero.
  glm::vec4 brush() const { return brush_; }

 private:
  void moveCamera(const Snapshot& snapshot);
  void stir(Session& session);
  void selectOnClick(Session& session) const;
  std::optional<Cell> cellUnderMouse(const Snapshot& snapshot, const Overlay& overlay) const;
  float grabDepth(const Snapshot& snapshot) const;
  void drawBrush(const Snapshot& snapshot) const;

  Camera camera_;
  std::optional<Box> framed_;
  float brushShare_ = 0.11F;         // Its radius, as a share of the view's height.
  std::optional<float> brushDepth_;  // Set while stirring.
  glm::vec4 brush_{0};
};

}  // namespace sphlab::ui
