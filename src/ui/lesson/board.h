// A flat picture of cells, for the walk-through and the challenges.
#pragma once

#include <glm/common.hpp>

#include "search/hashing/cell.h"
#include "ui/widgets.h"

namespace sphlab::ui {

// Takes up `size` in the layout as one button, and clips drawing to that while it lasts.
class Board {
 public:
  // Shows at least `extent` cells around `center`, which is in cells too.
  Board(glm::vec2 size, const CellGrid& grid, glm::dvec2 center, glm::vec2 extent)
      : area_(well(size)),
        grid_(grid),
        center_(center),
        side_(std::min(area_.size.x / extent.x, area_.size.y / extent.y)) {
    ImGui::SetCursorScreenPos(toImGui(area_.origin));
    ImGui::InvisibleButton("board", toImGui(area_.size));
    ImGui::PushClipRect(toImGui(area_.origin), toImGui(area_.origin + area_.size), true);
  }
  ~Board() { ImGui::PopClipRect(); }
  Board(const Board&) = delete;
  Board& operator=(const Board&) = delete;

  float side() const { return side_; }  // Of a cell, on the screen.
  const Viewport& area() const { return area_; }

  glm::vec2 toScreen(const Point& point) const {
    return cellsToScreen(glm::vec2(point[0], point[1]) * grid_.inverseWidth());
  }
  Point toPoint(glm::vec2 screen) const {
    const glm::dvec2 point = screenToCells(screen) * static_cast<double>(grid_.width());
    return {static_cast<float>(point.x), static_cast<float>(point.y)};
  }

  Cell cellAt(glm::vec2 screen, std::int32_t layer = 0) const {
    const glm::ivec2 cell(glm::floor(screenToCells(screen)));
    return {cell.x, cell.y, layer};
  }
  CellRange cellsInView(std::int32_t layer) const {
    return {cellAt(area_.origin + glm::vec2(1, area_.size.y - 1), layer),
            cellAt(area_.origin + glm::vec2(area_.size.x - 1, 1), layer)};
  }
  // The top left and the bottom right.
  std::pair<glm::vec2, glm::vec2> cornersOf(const Cell& cell) const {
    const glm::dvec2 low(cell[0], cell[1]);
    return {glm::round(cellsToScreen(low + glm::dvec2(0, 1))),
            glm::round(cellsToScreen(low + glm::dvec2(1, 0)))};
  }

  // Leaves a line between cells that are large enough.
  void fill(const Cell& cell, Rgb rgb, float opacity) const {
    const auto [min, max] = cornersOf(cell);
    ImGui::GetWindowDrawList()->AddRectFilled(toImGui(min + (side_ > 5 ? 1.0F : 0.0F)),
                                              toImGui(glm::max(max, min + 1.0F)),
                                              packed(rgb, opacity));
  }
  void outline(const Cell& cell, Rgb rgb, float thickness) const {
    const auto [min, max] = cornersOf(cell);
    ImGui::GetWindowDrawList()->AddRect(toImGui(min), toImGui(max + 1.0F), packed(rgb), 0, 0,
                                        thickness);
  }

 private:
  glm::vec2 cellsToScreen(glm::dvec2 cells) const {
    return area_.origin + area_.size / 2.0F + glm::vec2(cells - center_) * glm::vec2(side_, -side_);
  }
  glm::dvec2 screenToCells(glm::vec2 screen) const {
    return center_ +
           glm::dvec2((screen - area_.origin - area_.size / 2.0F) / glm::vec2(side_, -side_));
  }

  Viewport area_;
  CellGrid grid_;
  glm::dvec2 center_;
  float side_;
};

}  // namespace sphlab::ui
