#pragma once

#include <glm/vec4.hpp>
#include <optional>

#include "render/camera.h"
#include "session/playback.h"
#include "ui/toolbox.h"

namespace sphlab::ui {

// Whether the left button has moved too far for a click.
bool hasDragged();

// Turns the left button over the water into commands.
class MouseTool {
 public:
  // The water is the last ImGui item.
  void update(const Snapshot& snapshot, Playback& playback, Toolbox& toolbox, const Camera& camera);
  void drawCursor(const Snapshot& snapshot, const Toolbox& toolbox, const Camera& camera) const;
  void release(Playback& playback);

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

  void aim(Playback& playback, const glm::vec3& target, float radius);
  Drag beginDrag(const Snapshot& snapshot, Toolbox& toolbox, const Camera& camera) const;

  float share_ = 0.11F;  // Its radius, as a share of the view's height.
  std::optional<Drag> drag_;
  std::optional<std::size_t> solid_;
  float solidDepth_ = 0;
};

}  // namespace sphlab::ui
