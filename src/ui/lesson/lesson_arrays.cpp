#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/text.h"
#include "ui/lesson/lesson.h"
#include "ui/widgets.h"

namespace sphlab::ui {
namespace {

struct Entry {
  std::optional<std::int64_t> value = std::nullopt;
  std::optional<std::uint32_t> slot = std::nullopt;  // Tints it.
  std::optional<Rgb> outline = std::nullopt;
};

std::optional<Rgb> markIf(bool isLit) {
  return isLit ? std::optional(color::kMark) : std::nullopt;
}

// Arrays with the same index, under one row of indices. Of long ones, the part around `lit` shows.
class ArrayGroup {
 public:
  // `widest` is the value with the most digits.
  ArrayGroup(std::string_view index, std::uint32_t length, std::uint32_t lit, std::int64_t widest,
             float height)
      : height_(height) {
    const float room = ImGui::GetContentRegionAvail().x - labelWidth_;
    const auto digits = static_cast<float>(
        std::max(std::to_string(widest).size(), std::to_string(length - 1).size()));
    const float columns =
        std::clamp(std::floor(room / scaled(7 * std::max(digits, 2.0F) + 7)), 1.0F, 20.0F);
    const std::uint32_t shown = std::min(static_cast<std::uint32_t>(columns), length);
    width_ = std::floor(room / columns);
    first_ = std::min(lit - std::min(lit, shown / 2), length - shown);
    end_ = first_ + shown;

    const glm::vec2 origin = startRow(height - scaled(3)) + glm::vec2(0, height - scaled(19));
    annotate(index, origin + glm::vec2(0, scaled(8)), {0, 0.5});
    for (std::uint32_t k = first_; k < end_; ++k)
      annotate(std::to_string(k), origin + glm::vec2(leftOf(k) + width_ / 2 - scaled(1), scaled(8)),
               {0.5, 0.5});
    tooltip(fmt::format("{} in all.", counted(length, index)));
  }

  // `entryAt` gives nothing past the array's end.
  void row(std::string_view name, std::string_view help,
           FunctionRef<std::optional<Entry>(std::uint32_t)> entryAt) const {
    const glm::vec2 origin = startRow(height_);
    tooltip(help);
    annotate(name, origin + glm::vec2(0, height_ / 2), {0, 0.5}, color::kText, Font::kBody);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (std::uint32_t k = first_; k < end_; ++k) {
      const std::optional<Entry> entry = entryAt(k);
      if (!entry) continue;
      const glm::vec2 min = origin + glm::vec2(leftOf(k), 0);
      const glm::vec2 max = min + glm::vec2(width_ - scaled(2), height_);
      const ImU32 fill = !entry->value ? packed(color::kWell)
                         : entry->slot ? packed(colorOfSlot(*entry->slot), 0.45F)
                                       : packed(color::kControl);
      list.AddRectFilled(toImGui(min), toImGui(max), fill, scaled(3));
      if (entry->outline)
        list.AddRect(toImGui(min), toImGui(max), packed(*entry->outline), scaled(3), 0, scaled(2));
      if (entry->value)
        annotate(std::to_string(*entry->value), (min + max) / 2.0F, {0.5, 0.5}, color::kText);
    }
  }

 private:
  static glm::vec2 startRow(float height) {
    ImGui::Dummy({ImGui::GetContentRegionAvail().x, height});
    return toGlm(ImGui::GetItemRectMin());
  }
  float leftOf(std::uint32_t k) const {
    return labelWidth_ + width_ * static_cast<float>(k - first_);
  }

  float labelWidth_ = scaled(50);
  float width_ = 0;
  float height_;
  std::uint32_t first_ = 0;
  std::uint32_t end_ = 0;
};

// Rows of cells and their slots, for particles or for the cells of a query.
void drawCellsAndSlots(const Trace& trace, float height) {
  const Walkthrough& model = trace.model();
  const bool ofQuery = trace.step() >= LessonStep::kQuery;
  const std::optional<std::uint32_t> lit = ofQuery ? trace.focus().visit : trace.focus().particle;
  const auto cellAt = [&](std::uint32_t k) {
    return ofQuery ? trace.visits()[k].cell : model.cellOf(k);
  };
  const std::uint32_t middle = lit.value_or(ofQuery || trace.focus().line ? 0 : trace.followed());
  std::int64_t widest = model.layout().tableSize - 1;
  for (const std::int32_t along : cellAt(middle))
    widest = std::max<std::int64_t>(widest, std::abs(along) * (along < 0 ? 10LL : 1));

  const ArrayGroup group(ofQuery ? "visit" : "particle",
                         ofQuery ? trace.visits().size() : model.size(), middle, widest, height);
  for (int axis = 0; axis < model.dimensions(); ++axis) {
    group.row(fmt::format("cell {}", kAxisNames.at(axis)),
              ofQuery ? "The cells that the query asks for." : "Each particle's cell.",
              [&](std::uint32_t k) {
                return Entry{trace.hasCell(k) ? std::optional(cellAt(k)[axis]) : std::nullopt,
                             std::nullopt, markIf(k == lit)};
              });
  }
  if (trace.step() < LessonStep::kHash) return;
  group.row(
      "slot", "The slot of that cell. In a query, one that comes up again has an amber outline.",
      [&](std::uint32_t k) {
        if (ofQuery ? k >= trace.visitsHashed() : !trace.hasSlot(k))
          return Entry{.outline = markIf(k == lit)};
        const std::uint32_t slot = model.layout().slotOf(cellAt(k));
        return Entry{slot, slot,
                     ofQuery && trace.visits()[k].isRepeat ? color::kWarning : markIf(k == lit)};
      });
}

void drawSlotArrays(const Trace& trace, float height) {
  const LessonStep step = trace.step();
  const std::uint32_t slots = trace.model().layout().tableSize;
  const std::optional<std::uint32_t> lit = trace.focus().slot;
  const std::optional<std::uint32_t> visit = trace.focus().visit;
  const std::uint32_t middle = lit.value_or(visit ? trace.visits()[*visit].slot : 0);
  const ArrayGroup group("slot", slots + (step > LessonStep::kCount ? 1 : 0), middle,
                         trace.model().size(), height);
  const auto perSlot = [&](std::uint32_t (Trace::*valueOf)(std::uint32_t) const, bool isInUse) {
    return [&, valueOf, isInUse](std::uint32_t slot) {
      return slot < slots ? std::optional(
                                Entry{(trace.*valueOf)(slot), slot, markIf(isInUse && slot == lit)})
                          : std::nullopt;
    };
  };
  if (step <= LessonStep::kPrefixSum)
    group.row("count", "How many particles each slot has.", perSlot(&Trace::count, true));
  if (step == LessonStep::kCount) return;
  group.row("start", "The sum of all counts to the left.", [&](std::uint32_t slot) {
    const bool isLit = lit && (slot == *lit || (slot == *lit + 1 && step != LessonStep::kScatter));
    return Entry{trace.start(slot), slot < slots ? std::optional(slot) : std::nullopt,
                 markIf(isLit)};
  });
  if (step == LessonStep::kScatter)
    group.row("next", "The next free place of each slot.", perSlot(&Trace::next, true));
}

void drawOrder(const Trace& trace, float height) {
  const Walkthrough& model = trace.model();
  const Trace::Focus& focus = trace.focus();
  const std::uint32_t slot = focus.visit ? trace.visits()[*focus.visit].slot : 0;
  const ArrayGroup group("place", model.size(), focus.place.value_or(model.starts()[slot]),
                         model.size() - 1, height);
  group.row("order", "The particles, sorted by slot.", [&](std::uint32_t place) {
    const std::uint32_t particle = model.order()[place];
    const Role role = trace.isSearching() ? trace.roleOf(particle) : Role::kNone;
    const auto outline = place == focus.place || role == Role::kNone || role == Role::kSelected
                             ? markIf(place == focus.place)
                             : colorOf(role);
    return Entry{trace.order(place), model.slotOf(particle), outline};
  });
}

void drawKey(const Trace& trace) {
  for (const auto& [role, name] :
       {std::pair(Role::kNeighbor, "neighbor"), std::pair(Role::kTooFar, "too far"),
        std::pair(Role::kCollision, "from a collision (square)")}) {
    if (role == Role::kCollision && trace.step() == LessonStep::kAllPairs) continue;
    swatch(colorOf(role));
    text(name, color::kDim);
    ImGui::SameLine(0, scaled(14));
  }
  textAtRight(fmt::format("{}, {} found", counted(trace.tests(), "test"), trace.found().size()));
}

void drawCostOfAllPairs(const Trace& trace) {
  heading("Tests for one search of all particles");
  for (const std::uint64_t particles :
       std::set<std::uint64_t>{trace.model().size(), 1000, 10'000, 100'000, 1'000'000}) {
    readout(counted(particles, "particle") + (particles == trace.model().size() ? ", as here" : ""),
            withThousands(particles * (particles - 1)),
            "Each particle tests every other. Testing each pair only once would halve it, and no "
            "more.");
  }
  wrappedText(
      "At a billion tests a second, a million particles take 17 minutes. Water needs hundreds of "
      "searches a second.",
      color::kDim);
}

}  // namespace

void drawLessonArrays(const Trace& trace, float height) {
  if (trace.isSearching()) drawKey(trace);
  if (trace.step() == LessonStep::kAllPairs) return drawCostOfAllPairs(trace);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, scaled(3)});
  drawCellsAndSlots(trace, height);
  if (trace.step() >= LessonStep::kCount) drawSlotArrays(trace, height);
  if (trace.step() >= LessonStep::kScatter) drawOrder(trace, height);
  ImGui::PopStyleVar();
}

}  // namespace sphlab::ui
