// A table of text, such as XYZ, CSV or PTS. docs/points.md states its rules.
#include <fmt/format.h>

#include <algorithm>

#include "core/text.h"
#include "io/delimited_text.h"
#include "io/points/point_formats.h"
#include "io/points/point_room.h"
#include "io/points/text/stray_rows.h"
#include "io/points/text/text_columns.h"
#include "io/points/unnamed_columns.h"

namespace sphlab {
namespace {

bool mayBePoint(std::string_view line) {
  return !isBlankRow(line) && !commentIn(line);
}

class TableReader {
 public:
  TableReader(const InputStream& input, const TextLayout& layout, const Columns& columns,
              StrayRows& strays)
      : input_(input),
        layout_(layout),
        axes_(columns.axes),
        strays_(strays),
        parser_(input, columns) {
    if (layout.count) startScan(layout.count->text, layout.count->number);
  }

  void read(std::string_view row, std::size_t line) {
    if (isBlankRow(row) || isComment(row, line)) return;
    const std::size_t withEmpty = splitRow(row, layout_.separator, fields_);
    if (scan_ && fields_.size() == 1 && countOn(row)) return startScan(row, line);
    strays_.see(row, fields_, line);
    const std::size_t width = layout_.table.names.size();
    if (fields_.size() > width || withEmpty < width) {
      input_.failAt(line, fmt::format("expected {} columns but found {}, in {}", width,
                                      fields_.size(), inQuotes(row)));
    }
    room_.makeFor(cloud_.points);
    parser_.add(fields_, line, cloud_);
  }

  RawCloud finish() {
    endScan();
    if (layout_.separator == ',' && parser_.mayHaveThousands()) {
      input_.fail(
          "its quoted numbers have commas that could mark decimals or thousands; save it with "
          "decimal points and no thousands separators");
    }
    return std::move(cloud_);
  }

 private:
  // The rows under a count.
  struct Scan {
    std::size_t line;
    std::uint64_t promised;
    std::size_t firstPoint;
  };

  void startScan(std::string_view count, std::size_t line) {
    endScan();
    scan_ = Scan{line, countOn(count).value_or(0), cloud_.points.size()};
  }

  void endScan() const {
    if (!scan_) return;
    requirePromisedCount(input_, scan_->line, scan_->promised,
                         cloud_.points.size() - scan_->firstPoint);
  }

  // Where the first column is no coordinate, a row may start with a comment mark, as #ff0000 does.
  bool isComment(std::string_view row, std::size_t line) const {
    const std::optional<std::string_view> comment = commentIn(row);
    if (!comment) return false;
    if (comment->starts_with(' ') || std::ranges::count(axes_, 0) > 0) return true;
    const Cells cells = cellsOf(row, layout_.separator);
    const auto hasNumber = [&](std::size_t k) { return k < cells.size() && parseField(cells[k]); };
    if (!std::ranges::all_of(axes_, hasNumber)) return true;
    if (cells[0].size() == std::string_view("#rrggbb").size()) return false;
    input_.failAt(line, fmt::format("{} could be a row or a comment; put its first field in "
                                    "quotes, or a space after the mark",
                                    inQuotes(row)));
  }

  const InputStream& input_;
  const TextLayout& layout_;
  const Axes& axes_;
  StrayRows& strays_;
  PointParser parser_;
  PointRoom room_{input_, mayBePoint};
  Fields fields_;
  RawCloud cloud_;
  std::optional<Scan> scan_;
};

}  // namespace

RawCloud readTextPoints(InputStream& input, const ColumnChoice& choice) {
  const std::vector<TextLine> top = readTopLines(input, choice.axes);
  const std::optional<TextLayout> layout = findLayout(input, top);
  if (!layout) return {};
  const std::span<const TextLine> rows = std::span(top).subspan(layout->firstRow);
  StrayRows strays(input, *layout, rows);
  const Columns columns = chooseColumns(input, *layout, choice);
  const Axes& axes = columns.axes;

  TableReader table(input, *layout, columns, strays);
  for (const TextLine& row : rows) table.read(row.text, row.number);
  std::string storage;
  while (const std::optional<std::string_view> row = nextRow(input, storage)) {
    table.read(*row, input.lineNumber());
  }
  RawCloud cloud = table.finish();

  Cells notes = strays.judge(cloud.points, axes, !choice.axes.empty());
  // In PTS, more columns are known to follow the coordinates.
  const bool isWidePts =
      layout->count && layout->table.names.size() > 3 && innerExtensionOf(input.path()) == ".pts";
  if (!layout->hasHeader && choice.axes.empty() && !isWidePts)
    checkFirstColumn(input, layout->table, cloud);
  if (layout->table.names.size() > axes.size())
    notes.push_back(describeAxes(layout->table.names, axes));
  cloud.note = joined(notes, "; ");
  return cloud;
}

}  // namespace sphlab
