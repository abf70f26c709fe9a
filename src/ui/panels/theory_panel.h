#pragma once

#include <map>

#include "session/snapshot.h"

namespace sphlab::ui {

// Charts what an ideal random hash would give, and what was measured. Each table size and each cell
// size that the user tries leaves a mark, until something else changes.
class TheoryPanel {
 public:
  enum class Subject { kSlots, kCollisions, kCandidates };

  // With each picture, whether the panel is shown or not.
  void note(const Snapshot& snapshot);
  void draw(const Snapshot& snapshot);

  const std::map<double, TableStatistics>& byTableSize() const { return byTableSize_; }
  const std::map<double, double>& candidatesByCellSize() const { return candidatesByCellSize_; }

 private:
  void drawTable(const Snapshot& snapshot, const TableStatistics& table) const;
  void drawCandidates(const Snapshot& snapshot, const SearchStatistics& statistics) const;

  Subject subject_ = Subject::kCollisions;
  std::uint64_t run_ = 0;
  SearchSettings noted_;
  std::map<double, TableStatistics> byTableSize_;
  std::map<double, double> candidatesByCellSize_;
};

}  // namespace sphlab::ui
