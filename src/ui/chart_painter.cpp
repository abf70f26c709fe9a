#include "ui/chart_painter.h"

#include "ui/widgets.h"

namespace sphlab::ui {
namespace {

class WindowCanvas final : public sphlab::Canvas {
 public:
  WindowCanvas(glm::vec2 origin, float scale) : origin_(origin), scale_(scale) {}

  void line(std::span<const glm::vec2> points, Rgb color, float width) override {
    for (const glm::vec2 point : points)
      ImGui::GetWindowDrawList()->PathLineTo(toImGui(place(point) + 0.5F));
    ImGui::GetWindowDrawList()->PathStroke(packed(color), 0, scaled(width));
  }
  void rectangle(glm::vec2 min, glm::vec2 max, Rgb color) override {
    ImGui::GetWindowDrawList()->AddRectFilled(toImGui(place(min)), toImGui(place(max)),
                                              packed(color));
  }
  void text(const std::string& words, glm::vec2 at, glm::vec2 anchor, Rgb color) override {
    annotate(words, place(at), anchor, color);
  }

 private:
  glm::vec2 place(glm::vec2 point) const { return origin_ + scale_ * point; }

  glm::vec2 origin_;
  float scale_;
};

}  // namespace

void drawChart(const Chart& chart, glm::vec2 size) {
  const Viewport area = well(size);
  if (!ImGui::IsItemVisible()) return;
  const float scale = scaled(1000) / 1000;
  WindowCanvas canvas(area.origin, scale);
  paintChart(chart, area.size / scale, canvas);
}

}  // namespace sphlab::ui
