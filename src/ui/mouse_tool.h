#pragma once

#include <glm/vec4.hpp>
#include <optional>

#include "render/camera.h"
#include "ui/session.h"
#include "ui/toolbox.h"

namespace sphlab::ui {

// Whether the left button has moved too far for a click.
bool hasDragged();

// Turns the left button over the water into commands.
class MouseTool {
 public:
  // The water is the last ImGui item.
  void update(Session& session, Toolbox& toolbox, const Camera& camera);
  void drawCursor(const Snapshot& snapshot, const Toolbox& toolbox, const Camera& camera) const;
  void release(Session& session);

  void resize(float notches);

  bool isInUse() const { return drag_.has_value(); }
  // Center and radius while it works on the water, or else all zero.
  glm::vec4 brush() const;
  // The one that is carried, or would be.
  std::optional<std::size_t> solid() const { return solid_; }

 private:
  struct Drag {
    std::optional<UseTool> use;  // Nothing while tilting.
    float depth = 0;             // In 3D the tool moves across the view, this far from the camera.
    double firstTilt = 0;
    bool hasTilted = false;
  };

  Drag beginDrag(const Session& session, Toolbox& toolbox, const Camera& camera) const;

  float share_ = 0.11F;  // Its radius, as a share of the view's height.
  std::optional<Drag> drag_;
  std::optional<std::size_t> solid_;
  float solidDepth_ = 0;
};

}  // namespace sphlab::ui
