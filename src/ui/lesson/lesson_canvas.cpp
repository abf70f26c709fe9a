#include <fmt/format.h>

#include <algorithm>
#include <glm/common.hpp>

#include "render/color_scale.h"
#include "ui/lesson/lesson.h"
#include "ui/widgets.h"

namespace sphlab::ui {
namespace {

class Board {
 public:
  Board(const Viewport& area, float side) : origin_(area.origin), side_(side) {}

  glm::vec2 toScreen(float x, float y) const {
    return origin_ + side_ * glm::vec2(x - kArea.min[0], kArea.max[1] - y);
  }

  Point toPoint(glm::vec2 screen) const {
    constexpr float kInset = 0.02F;
    const glm::vec2 cells = (screen - origin_) / side_;
    return {std::clamp(kArea.min[0] + cells.x, kArea.min[0] + kInset, kArea.max[0] - kInset),
            std::clamp(kArea.max[1] - cells.y, kArea.min[1] + kInset, kArea.max[1] - kInset)};
  }

  void drawCell(const Lesson& lesson, const Cell& cell) const {
    const glm::vec2 min = toScreen(static_cast<float>(cell[0]), static_cast<float>(cell[1] + 1));
    const glm::vec2 max = min + side_;
    const std::uint32_t slot = lesson.arrays.layout.slotOf(cell);
    const auto& visits = lesson.query.visits;
    const bool querying = lesson.step >= Lesson::kQuery;
    const bool searched = std::ranges::count(visits, cell, &Walkthrough::Visit::cell) > 0;
    const auto visitsOfSlot = std::ranges::count(visits, slot, &Walkthrough::Visit::slot);
    const Cell& home = lesson.arrays.cells[lesson.selected];

    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRect(toImGui(min), toImGui(max + 1.0F), packed(color::kLine));
    if (lesson.step >= Lesson::kHash) {
      const bool lit = querying ? visitsOfSlot > 0 : slot == lesson.arrays.slots[lesson.selected];
      list.AddRectFilled(toImGui(min + 1.0F), toImGui(max),
                         packed(colorOfSlot(slot), lit        ? 0.3F
                                                   : querying ? 0
                                                              : 0.11F));
      annotate(fmt::format("slot {}", slot), max - scaled(4), {1, 1},
               lit ? color::kText : color::kDim);
    }
    annotate(fmt::format("{}, {}", cell[0], cell[1]), min + scaled(4), {0, 0});
    if (querying ? searched : cell == home) {
      const bool doubled = lesson.step == Lesson::kBug && visitsOfSlot > 1;
      list.AddRect(toImGui(min + 1.0F), toImGui(max),
                   packed(doubled ? color::kWarning : color::kText, doubled ? 1 : 0.7F), 0, 0,
                   scaled(doubled ? 3 : 1));
    }
  }

 private:
  static constexpr Box kArea = Walkthrough::kArea;

  glm::vec2 origin_;
  float side_;
};

Rgb colorInLesson(const Lesson& lesson, std::uint32_t point) {
  if (point == lesson.selected) return colorOf(Role::kSelected);
  if (lesson.step < Lesson::kQuery) return 0x8FB4E0;
  if (lesson.query.timesFound(point) > 1) return color::kWarning;
  if (lesson.query.timesFound(point) == 1) return colorOf(Role::kNeighbor);
  if (lesson.query.timesTested[point] == 0) return 0x5A6A82;
  const bool searched = std::ranges::count(lesson.query.visits, lesson.arrays.cells[point],
                                           &Walkthrough::Visit::cell) > 0;
  return colorOf(searched ? Role::kTooFar : Role::kCollision);
}

}  // namespace

void drawLessonCanvas(Lesson& lesson, float side) {
  const Board canvas(well(side * glm::vec2(6, 5)), side);
  const ImVec2 below = ImGui::GetCursorScreenPos();
  CellRange{{-3, -2, 0}, {2, 2, 0}}.forEachCell(
      [&](const Cell& cell) { canvas.drawCell(lesson, cell); });

  ImDrawList& list = *ImGui::GetWindowDrawList();
  std::vector<Point>& points = lesson.model.points;
  const auto placeOf = [&](std::uint32_t i) { return canvas.toScreen(points[i][0], points[i][1]); };
  list.PushClipRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
  list.AddCircle(toImGui(placeOf(lesson.selected)), side, packed(0xFFFFFF, 0.8F), 64, scaled(2));
  list.PopClipRect();

  const float radius = scaled(11);
  for (std::uint32_t i = 0; i < points.size(); ++i) {
    const glm::vec2 place = placeOf(i);
    ImGui::SetCursorScreenPos(toImGui(place - radius));
    ImGui::InvisibleButton(fmt::format("particle {}", i).c_str(), {2 * radius, 2 * radius});
    list.AddCircleFilled(toImGui(place), radius + (ImGui::IsItemHovered() ? scaled(2) : 0),
                         packed(colorInLesson(lesson, i)));
    annotate(std::to_string(i), place, {0.5, 0.5}, color::kWell);
    if (lesson.query.timesFound(i) > 1) {
      annotate(fmt::format("×{}", lesson.query.timesFound(i)),
               place + glm::vec2(radius + scaled(2), 0), {0, 0.5}, color::kWarning);
    }
    if (ImGui::IsItemActive()) lesson.selected = i;
    // The last move can come in the same frame as the release.
    if ((ImGui::IsItemActive() || ImGui::IsItemDeactivated()) &&
        toGlm(ImGui::GetMouseDragDelta(ImGuiMouseButton_Left, 2)) != glm::vec2(0)) {
      points[i] = canvas.toPoint(toGlm(ImGui::GetMousePos()));
    }
  }
  ImGui::SetCursorScreenPos(below);
}

}  // namespace sphlab::ui
