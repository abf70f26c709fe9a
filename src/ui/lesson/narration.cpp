#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "core/text.h"
#include "ui/lesson/trace.h"

namespace sphlab {
namespace {

std::string narrateHash(const Walkthrough& model, const Cell& cell) {
  const HashLayout& layout = model.layout();
  const std::string name = nameOfCell(cell, model.dimensions());
  const std::uint32_t hash = layout.hashOf(cell);
  // Where x takes the hash across 2^32, the search adds it after the reduction instead.
  if (hash % layout.tableSize != layout.slotOf(cell))
    return fmt::format("Cell {} has slot {}.", name, layout.slotOf(cell));
  return fmt::format("hash{0} = {1}, and {1} mod {2} = slot {3}.", name, hash, layout.tableSize,
                     layout.slotOf(cell));
}

std::string narrateTest(const Trace& trace, std::uint32_t other) {
  if (other == trace.followed())
    return fmt::format("Particle {} is i itself, and does not count.", other);
  const char* const verdict = trace.timesFound(other) > 1    ? "a neighbor, and it is counted again"
                              : trace.timesFound(other) == 1 ? "a neighbor"
                              : trace.roleOf(other) == Role::kCollision
                                  ? "too far. Only a collision brought it here"
                                  : "too far";
  const float distance = std::sqrt(trace.model().squaredDistance(trace.followed(), other));
  return fmt::format("Particle {} is {:.2f} h from particle {}: {}.", other,
                     distance / trace.model().radius(), trace.followed(), verdict);
}

std::string narrateOutcome(const Trace& trace) {
  constexpr std::size_t kListed = 14;
  std::vector<std::uint32_t> found(trace.found().begin(), trace.found().end());
  std::ranges::sort(found);
  const std::string list =
      found.empty() || found.size() > kListed ? "" : fmt::format(": {}", fmt::join(found, ", "));
  const std::string outcome =
      fmt::format("{} found {} of particle {}{}.", counted(trace.tests(), "test"),
                  counted(found.size(), "neighbor"), trace.followed(), list);
  const std::uint64_t others = trace.model().size() - 1;
  if (trace.step() == LessonStep::kAllPairs)
    return outcome + fmt::format(" Doing so for every particle takes {}.",
                                 counted(others * (others + 1), "test"));
  if (trace.step() == LessonStep::kQuery)
    return outcome + fmt::format(" Without the hash it takes {}.", withThousands(others));
  return outcome + (trace.hasFoundTwice()
                        ? " Wrong: some are counted more than once."
                        : " Right by luck; try another particle or a smaller table.");
}

std::string narrateQuery(const Trace& trace, std::size_t line) {
  const Walkthrough& model = trace.model();
  const Trace::Focus& focus = trace.focus();
  const auto& [cell, slot, isRepeat] = trace.visits()[focus.visit.value_or(0)];
  if (line == 0)
    return fmt::format("c = {}, cell {} of {}.", nameOfCell(cell, model.dimensions()),
                       focus.visit.value_or(0) + 1, trace.visits().size());
  if (line == 1) return narrateHash(model, cell);
  if (line == 2)
    return fmt::format("Slot {} {}.", slot,
                       isRepeat ? "was read for an earlier cell of this query, so it is skipped"
                                : "has not been read yet");
  if (!focus.particle)
    return fmt::format("start[{}] and start[{}] are both {}, so the slot is empty.", slot, slot + 1,
                       model.starts()[slot]);
  if (line == 4) return narrateTest(trace, *focus.particle);
  return fmt::format("Slot {} runs from place {} up to {}. j = order[{}] = {}.", slot,
                     model.starts()[slot], model.starts()[slot + 1], focus.place.value_or(0),
                     *focus.particle);
}

std::string narratePrefixSum(const Trace& trace) {
  const std::span<const std::uint32_t> starts = trace.model().starts();
  const std::uint32_t slot = trace.focus().slot.value_or(0);
  if (!trace.focus().line)
    return fmt::format(
        "The slots before {0} hold {1}, so start[{0}] = {2}. The last entry is the number of "
        "particles.",
        slot, counted(starts[slot], "particle"), starts[slot]);
  if (trace.focus().line == 0U) return "The first slot starts at place 0.";
  if (trace.focus().line == 1U)
    return fmt::format("s = {}, which has {}.", slot, counted(trace.count(slot), "particle"));
  return fmt::format("start[{}] = {} + {} = {}.", slot + 1, starts[slot], trace.count(slot),
                     starts[slot + 1]);
}

std::string narrateScatter(const Trace& trace, std::uint32_t i) {
  const Walkthrough& model = trace.model();
  const std::uint32_t slot = model.slotOf(i);
  if (trace.focus().line == 2U)
    return fmt::format("The next free place of slot {} is {}, so order[{}] = {}.", slot,
                       model.placeOf(i), model.placeOf(i), i);
  if (trace.focus().line) return fmt::format("next[{}] moves on to {}.", slot, trace.next(slot));
  return fmt::format(
      "Slot {} runs from place {} up to {} of order, and particle {} is at place {}.", slot,
      model.starts()[slot], model.starts()[slot + 1], i, model.placeOf(i));
}

// For the steps that go through the particles.
std::string narrateTurn(const Trace& trace, std::uint32_t i) {
  const Walkthrough& model = trace.model();
  const std::optional<std::size_t> line = trace.focus().line;
  const std::string cell = nameOfCell(model.cellOf(i), model.dimensions());
  const std::uint32_t slot = model.slotOf(i);
  if (trace.step() == LessonStep::kCell) {
    const std::string at =
        fmt::format("Particle {} is at ({:.4g})", i,
                    fmt::join(std::span(model.position(i)).first(model.dimensions()), ", "));
    return line == 0U ? at + "."
                      : fmt::format("{}. The cell size is {:.4g}, so its cell is {}.", at,
                                    model.layout().grid.width(), cell);
  }
  if (trace.step() == LessonStep::kHash) {
    const std::string start = fmt::format("Particle {} is in cell {}.", i, cell);
    return line == 0U ? start : start + " " + narrateHash(model, model.cellOf(i));
  }
  if (line == 1U) return fmt::format("i = {}, whose slot is {}.", i, slot);
  if (trace.step() == LessonStep::kScatter) return narrateScatter(trace, i);
  if (line)
    return fmt::format("count[{}] goes from {} to {}.", slot, trace.count(slot) - 1,
                       trace.count(slot));
  return fmt::format("Slot {} has {}, and particle {} is one of them.", slot,
                     counted(trace.count(slot), "particle"), i);
}

}  // namespace

std::string nameOfCell(const Cell& cell, int dimensions) {
  return fmt::format("({})", fmt::join(std::span(cell).first(dimensions), ", "));
}

std::string narrate(const Trace& trace) {
  const Trace::Focus& focus = trace.focus();
  if (trace.isSearching()) {
    if (!focus.line) return narrateOutcome(trace);
    if (trace.step() != LessonStep::kAllPairs) return narrateQuery(trace, *focus.line);
    const std::uint32_t other = focus.particle.value_or(0);
    return focus.line == 0U ? fmt::format("i = {} and j = {}.", trace.followed(), other)
                            : narrateTest(trace, other);
  }
  if (trace.step() == LessonStep::kPrefixSum) return narratePrefixSum(trace);
  if (focus.particle) return narrateTurn(trace, *focus.particle);
  return trace.step() == LessonStep::kCount
             ? "Every slot is cleared, occupied or not. That is the price of a large table."
             : "Each slot's first free place is where it starts.";
}

}  // namespace sphlab
