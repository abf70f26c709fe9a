#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "render/color_scale.h"
#include "ui/lesson/lesson.h"
#include "ui/widgets.h"

namespace sphlab::ui {
namespace {

struct Entry {
  std::int64_t value = 0;
  std::optional<std::uint32_t> slot = std::nullopt;  // Tints it.
  bool marked = false;
};

// Without a name, the row is one of indices, under the title `help`.
void arrayRow(std::string_view name, std::string_view help, std::size_t length,
              FunctionRef<Entry(std::uint32_t)> entryAt) {
  const bool isIndex = name.empty();
  const float labelWidth = scaled(58);
  const float room = ImGui::GetContentRegionAvail().x;
  const glm::vec2 size(std::floor((room - labelWidth) / 20), scaled(isIndex ? 14 : 20));
  const glm::vec2 origin = toGlm(ImGui::GetCursorScreenPos());
  ImGui::Dummy({room, size.y});
  if (!isIndex) tooltip(help);
  annotate(isIndex ? help : name, origin + glm::vec2(0, size.y / 2), {0, 0.5},
           isIndex ? color::kDim : color::kText);

  ImDrawList& list = *ImGui::GetWindowDrawList();
  for (std::uint32_t k = 0; k < length; ++k) {
    const Entry entry = entryAt(k);
    const glm::vec2 min = origin + glm::vec2(labelWidth + size.x * static_cast<float>(k), 0);
    const glm::vec2 max = min + size - glm::vec2(scaled(2), 0);
    if (!isIndex) {
      list.AddRectFilled(
          toImGui(min), toImGui(max),
          entry.slot ? packed(colorOfSlot(*entry.slot), 0.35F) : packed(color::kControl),
          scaled(3));
    }
    if (entry.marked)
      list.AddRect(toImGui(min), toImGui(max), packed(0xFFFFFF), scaled(3), 0, scaled(2));
    annotate(std::to_string(entry.value), (min + max) / 2.0F, {0.5, 0.5},
             isIndex ? color::kDim : color::kText);
  }
}

void indexRow(std::string_view title, std::size_t length) {
  ImGui::Dummy({0, scaled(2)});
  arrayRow("", title, length, [](std::uint32_t k) { return Entry{k}; });
}

void drawArrays(const Lesson& lesson) {
  const Walkthrough::Arrays& arrays = lesson.arrays;
  const std::uint32_t ownSlot = arrays.slots[lesson.selected];
  const auto isRead = [&](std::uint32_t slot) {
    if (lesson.step < Lesson::kQuery) return slot == ownSlot;
    return std::ranges::count(lesson.query.visits, slot, &Walkthrough::Visit::slot) > 0;
  };
  const std::size_t points = arrays.cells.size();

  indexRow("particle", points);
  for (const std::size_t axis : {0, 1}) {
    arrayRow(axis == 0 ? "cell x" : "cell y", "Each particle's cell.", points,
             [&](std::uint32_t i) {
               return Entry{arrays.cells[i][axis], std::nullopt, i == lesson.selected};
             });
  }
  if (lesson.step < Lesson::kHash) return;
  arrayRow("slot", "Each particle's slot.", points, [&](std::uint32_t i) {
    return Entry{arrays.slots[i], arrays.slots[i], i == lesson.selected};
  });
  if (lesson.step < Lesson::kCount) return;
  indexRow("slot", arrays.counts.size() + (lesson.step < Lesson::kPrefixSum ? 0 : 1));
  arrayRow(
      "count", "How many particles each slot has.", arrays.counts.size(), [&](std::uint32_t slot) {
        return Entry{arrays.counts[slot], slot, lesson.step < Lesson::kQuery && slot == ownSlot};
      });
  if (lesson.step < Lesson::kPrefixSum) return;
  arrayRow("start", "The sum of all counts to the left.", arrays.starts.size(),
           [&](std::uint32_t slot) {
             return Entry{arrays.starts[slot],
                          slot < arrays.counts.size() ? std::optional(slot) : std::nullopt,
                          isRead(slot)};
           });
  if (lesson.step < Lesson::kScatter) return;
  indexRow("place", points);
  arrayRow("order", "The particles, sorted by slot.", points, [&](std::uint32_t place) {
    const std::uint32_t point = arrays.order[place];
    return Entry{
        point, arrays.slots[point],
        lesson.step < Lesson::kQuery ? point == lesson.selected : isRead(arrays.slots[point])};
  });
}

// The step, worked through for the selected particle.
std::string workedExample(const Lesson& lesson) {
  const Walkthrough::Arrays& arrays = lesson.arrays;
  const std::uint32_t i = lesson.selected;
  const Point& at = lesson.model.points[i];
  const Cell& cell = arrays.cells[i];
  const std::uint32_t slot = arrays.slots[i];
  const HashFunction& hash = kHashFunctions[arrays.layout.hash];
  switch (lesson.step) {
    case Lesson::kCell:
      return fmt::format("Particle {} is at ({:.2f}, {:.2f}), so its cell is ({}, {}).", i, at[0],
                         at[1], cell[0], cell[1]);
    case Lesson::kHash:
      return fmt::format("In a table of {}, {} takes cell ({}, {}) to slot {}.\n\n{}: {}",
                         arrays.counts.size(), hash.name, cell[0], cell[1], slot, hash.name,
                         hash.help);
    case Lesson::kCount:
      return fmt::format("Particle {} adds 1 to count[{}], which ends at {}.", i, slot,
                         arrays.counts[slot]);
    case Lesson::kPrefixSum:
      return fmt::format("The slots before {0} hold {1} particles, so start[{0}] = {1}.", slot,
                         arrays.starts[slot]);
    default:
      return fmt::format("Slot {} owns places {} to {} of order, and particle {} takes place {}.",
                         slot, arrays.starts[slot], arrays.starts[slot + 1] - 1, i,
                         std::ranges::find(arrays.order, i) - arrays.order.begin());
  }
}

void drawVisits(const Lesson& lesson) {
  const bool buggy = lesson.step == Lesson::kBug;
  const Walkthrough::Arrays& arrays = lesson.arrays;
  for (const auto& [cell, slot, isRepeat] : lesson.query.visits) {
    const Rgb rgb = isRepeat ? color::kWarning : color::kText;
    text(fmt::format("cell ({}, {})", cell[0], cell[1]), color::kDim);
    ImGui::SameLine(scaled(90));
    swatch(colorOfSlot(slot));
    text(fmt::format("slot {}", slot), rgb);
    ImGui::SameLine(scaled(170));
    const auto held = std::span(arrays.order).subspan(arrays.starts[slot], arrays.counts[slot]);
    const std::string contents =
        held.empty()
            ? "empty"
            : fmt::format("particle{} {}", held.size() > 1 ? "s" : "", fmt::join(held, ", "));
    text(!isRepeat ? contents : buggy ? contents + ", read again" : "already read: skipped", rgb);
  }
}

void drawOutcome(const Lesson& lesson) {
  std::vector<std::uint32_t> found = lesson.query.neighbors;
  std::ranges::sort(found);
  const bool wrong = lesson.query.hasDuplicates();
  const char* const verdict = lesson.step < Lesson::kBug ? ""
                              : wrong
                                  ? ".  Wrong: some are counted more than once."
                                  : ".  Right by luck; try another particle or a smaller table.";
  ImGui::Dummy({0, scaled(4)});
  wrappedText(
      fmt::format("Neighbors of {}:  {}{}", lesson.selected,
                  found.empty() ? "none" : fmt::format("{}", fmt::join(found, ", ")), verdict),
      wrong ? color::kWarning : colorOf(Role::kNeighbor));
  for (const auto& [role, name] :
       {std::pair(Role::kNeighbor, "neighbor"), std::pair(Role::kTooFar, "too far"),
        std::pair(Role::kCollision, "brought in by a collision")}) {
    swatch(colorOf(role));
    text(name, color::kDim);
    ImGui::SameLine(0, scaled(16));
  }
  ImGui::NewLine();
}

}  // namespace

void drawLessonArrays(const Lesson& lesson) {
  drawArrays(lesson);
  ImGui::Dummy({0, scaled(10)});
  if (lesson.step < Lesson::kQuery) return wrappedText(workedExample(lesson), color::kAccent);
  drawVisits(lesson);
  drawOutcome(lesson);
}

}  // namespace sphlab::ui
