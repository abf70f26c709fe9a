#include "ui/panels/theory_panel.h"

#include <fmt/format.h>

#include <cmath>

#include "search/inspect/ideal_hash.h"
#include "ui/chart_painter.h"
#include "ui/widgets.h"

namespace sphlab::ui {
namespace {

// In the order of TheoryPanel::Subject.
constexpr std::array kSubjects{
    Choice{"Slots", "How much of the table is in use. Drag the table size to add marks."},
    Choice{"Collisions", "How many cells share a slot. Drag the table size to add marks."},
    Choice{"Candidates",
           "How many particles each one must test. Drag the cell size to add marks."}};

// In radii, without the rounding of floats.
double cellSizeOf(const Snapshot& snapshot) {
  return roundToDigits(snapshot.layout.grid.width() / snapshot.radius(), 4);
}

// `x` is logarithmic. The ideal curve runs across it.
void drawBesideIdeal(const Axis& x, const Axis& y, FunctionRef<double(double)> ideal,
                     const std::vector<glm::dvec2>& tried, glm::dvec2 now) {
  constexpr int kParts = 120;
  Series curve{"random hash", color::kDim};
  for (int part = 0; part <= kParts; ++part) {
    const double at = x.min * std::pow(x.max / x.min, static_cast<double>(part) / kParts);
    curve.points.emplace_back(at, ideal(at));
  }
  Chart chart{.title = "", .x = x, .y = y, .series = {curve}};
  // Each is a series, since a line between them would claim what was not measured.
  for (const glm::dvec2& mark : tried)
    chart.series.push_back(
        {&mark == tried.data() ? "tried" : "", kSeriesColors[0], Series::Style::kMarked, {mark}});
  chart.series.push_back({"now", kSeriesColors[1], Series::Style::kMarked, {now}});
  const glm::vec2 room = toGlm(ImGui::GetContentRegionAvail());
  drawChart(chart, {room.x, std::clamp(room.y - scaled(76), scaled(140), scaled(260))});
  tooltip(
      "The curve is what to expect if every cell drew its slot at random. The marks are measured.");
}

}  // namespace

void TheoryPanel::note(const Snapshot& snapshot) {
  if (!snapshot.search || !snapshot.statistics) return;
  const auto differsOnlyIn = [&](auto SearchSettings::*member) {
    SearchSettings before = noted_;
    before.*member = (*snapshot.search).*member;
    return before == *snapshot.search && run_ == snapshot.run;
  };
  if (!differsOnlyIn(&SearchSettings::tableSize)) byTableSize_.clear();
  if (!differsOnlyIn(&SearchSettings::cellSize)) candidatesByCellSize_.clear();
  noted_ = *snapshot.search;
  run_ = snapshot.run;
  byTableSize_[snapshot.statistics->table.tableSize] = snapshot.statistics->table;
  candidatesByCellSize_[cellSizeOf(snapshot)] = snapshot.statistics->candidates.total();
}

void TheoryPanel::draw(const Snapshot& snapshot) {
  if (!snapshot.statistics || !snapshot.hasCells() || snapshot.particles.empty())
    return wrappedText("The theory needs particles, and a method with cells.", color::kDim);
  for (std::size_t row = 0; row < kSubjects.size(); ++row) {
    if (row > 0) ImGui::SameLine(0, scaled(2));
    const auto subject = static_cast<Subject>(row);
    if (tab(kSubjects[row].name.data(), kSubjects[row].help, subject == subject_))
      subject_ = subject;
  }
  if (subject_ == Subject::kCandidates) return drawCandidates(snapshot, *snapshot.statistics);
  if (!snapshot.statistics->hasTable)
    return text("This method has no table of slots.", color::kDim);
  drawTable(snapshot, snapshot.statistics->table);
}

void TheoryPanel::drawTable(const Snapshot& snapshot, const TableStatistics& table) const {
  const bool ofSlots = subject_ == Subject::kSlots;
  const auto markOf = [&](const TableStatistics& each) {
    const double share =
        ofSlots ? static_cast<double>(each.occupiedSlots) / each.tableSize
                : static_cast<double>(each.sharingCells) / static_cast<double>(each.occupiedCells);
    return glm::dvec2(each.loadFactor(), 100 * share);
  };
  std::vector<glm::dvec2> tried;
  for (const auto& [size, each] : byTableSize_) {
    if (each.occupiedCells > 0) tried.push_back(markOf(each));
  }
  if (table.occupiedCells == 0) return;
  const auto cells = static_cast<double>(table.occupiedCells);
  const auto ideal = [&](double load) {
    const double slots = std::max(cells / load, 1.0);
    return 100 * (ofSlots ? idealOccupiedSlots(cells, slots) / slots
                          : idealSharingCells(cells, slots) / cells);
  };
  drawBesideIdeal(Axis::decades("load: occupied cells a slot", std::min(0.01, tried.back().x),
                                std::max(10.0, tried.front().x)),
                  {ofSlots ? "% occupied" : "% of cells", 0, 100}, ideal, tried, markOf(table));

  const auto beside = [](std::uint64_t measured, double expected) {
    return fmt::format("{} (random: {})", withThousands(measured),
                       withThousands(std::llround(expected)));
  };
  if (ofSlots) {
    readout("Occupied slots",
            beside(table.occupiedSlots, idealOccupiedSlots(cells, table.tableSize)),
            "For n cells in m slots, a random hash occupies m (1 - (1 - 1/m)^n).");
  } else {
    readout("Colliding pairs",
            beside(table.collidingPairs, idealCollidingPairs(cells, table.tableSize)),
            "Pairs of occupied cells with the same slot. For n cells in m slots, a random hash has "
            "n (n - 1) / 2m.");
  }
  wrappedText(explainCollisions(table, snapshot.layout) + ".", color::kAccent);
}

void TheoryPanel::drawCandidates(const Snapshot& snapshot,
                                 const SearchStatistics& statistics) const {
  const CandidateStatistics& measured = statistics.candidates;
  const auto idealAt = [&](double cellSize) {
    return idealCandidates({snapshot.particles.size(), snapshot.dimensions, measured.neighbors},
                           cellSize, statistics.hasTable ? statistics.table.tableSize : 0);
  };
  const CandidateStatistics ideal = idealAt(cellSizeOf(snapshot));
  double highest = std::max({idealAt(2).total(), ideal.total(), 1.0});
  std::vector<glm::dvec2> tried;
  for (const auto& [cellSize, candidates] : candidatesByCellSize_) {
    tried.emplace_back(cellSize, candidates);
    highest = std::max(highest, candidates);
  }
  drawBesideIdeal(Axis::decades("cell size, in radii", 0.25, 8), Axis::upTo("a particle", highest),
                  [&](double cellSize) { return idealAt(cellSize).total(); }, tried,
                  {cellSizeOf(snapshot), measured.total()});
  readout("Candidates", fmt::format("{:.1f} (random: {:.1f})", measured.total(), ideal.total()),
          "For each particle. The theory takes the points to be spread evenly, as densely as "
          "their neighbors show, and far from any edge.");
  wrappedText(explainCandidates(measured, ideal) + ".", color::kAccent);
}

}  // namespace sphlab::ui
