#pragma once

#include <unordered_set>

#include "io/points/text/text_layout.h"
#include "io/points/text/text_rows.h"

namespace sphlab {

// Finds rows that read as points but are not: a header of numbers, a summary, or the points of
// another frame. Each member throws InputError as soon as it can tell.
class StrayRows {
 public:
  // `rows` are the first of the table, if it has any.
  StrayRows(const InputStream& input, const TextLayout& layout, std::span<const TextLine> rows);

  void see(std::string_view row, const Fields& fields, std::size_t line);

  // Returns a note on each doubtful row that is taken as a point.
  Cells judge(const RawPoints& points, const Axes& axes, bool hasChosenColumns) const;

 private:
  struct Column {
    bool isTime = false;
    std::unordered_set<std::size_t> timeHashes;
    std::size_t words = 0;  // Cells that are no number, not empty and no missing value.
    std::string firstWord;
    std::size_t rowsAboveFirstWord = 0;
    std::size_t lineOfFirstWord = 0;
  };

  void judgeFirstRow(const RawPoints& points, Cells& notes) const;
  bool endsInLabels(const Column& column) const;

  const InputStream& input_;
  const TextLayout& layout_;
  const TextLine* firstRow_;  // Null if a header stands above it.
  std::vector<Column> columns_;
  std::size_t rows_ = 0;
  std::size_t lastLine_ = 0;
};

}  // namespace sphlab
