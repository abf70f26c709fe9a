#include "io/points/text/text_points.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <unordered_set>

#include "core/text.h"
#include "io/delimited_text.h"
#include "io/points/column_names.h"
#include "io/points/text/text_columns.h"
#include "io/points/text/text_layout.h"
#include "io/points/text/text_rows.h"

namespace sphlab {
namespace {

[[noreturn]] void failTooMany(const InputStream& input) {
  input.fail(
      fmt::format("the file has more than the limit of {} points", withThousands(kMaxFilePoints)));
}

// The different values in a column of times. Past kMostFrames, they are a scan's and not counted.
struct TimeColumn {
  static constexpr std::size_t kMostFrames = 50'000;

  std::size_t column;
  std::unordered_set<std::size_t> hashes = {};
};

class TableReader {
 public:
  TableReader(const InputStream& input, const TextLayout& layout, const Axes& axes)
      : input_(input), layout_(layout), axes_(axes), parser_(input, axes) {
    for (std::size_t column = 0; column < layout.table.names.size(); ++column) {
      if (namesTime(layout.table.names[column]) && std::ranges::count(axes, column) == 0) {
        times_.push_back({column});
      }
    }
    if (layout.count) startScan(layout.count->text, layout.count->number);
  }

  void read(std::string_view row, std::size_t line) {
    if (isBlankRow(row) || isComment(row, line)) return;
    const std::size_t withEmpty = splitRow(row, layout_.separator, fields_);
    if (scan_ && fields_.size() == 1 && countOn(row)) return startScan(row, line);
    if (std::ranges::any_of(fields_, labelsSummary)) {
      input_.failAt(line, fmt::format("{} sums up other rows and is not a point; delete it, or "
                                      "start it with '# '",
                                      inQuotes(row)));
    }
    const std::size_t width = layout_.table.names.size();
    if (fields_.size() > width || withEmpty < width) {
      input_.failAt(line, fmt::format("expected {} columns but found {}, in {}", width,
                                      fields_.size(), inQuotes(row)));
    }
    if (points_.size() == kMaxFilePoints) failTooMany(input_);
    points_.push_back(parser_.parse(fields_, line));
    lastLine_ = line;
    for (TimeColumn& time : times_) {
      if (time.column >= fields_.size() || time.hashes.size() > TimeColumn::kMostFrames) continue;
      time.hashes.insert(std::hash<std::string_view>()(fields_[time.column]));
    }
  }

  RawPoints finish() {
    endScan();
    refuseSumAsLastPoint(input_, lastLine_, points_);
    if (layout_.separator == ',' && parser_.mayHaveThousands()) {
      input_.fail(
          "its quoted numbers have commas that could mark decimals or thousands; save it with "
          "decimal points and no thousands separators");
    }
    for (const TimeColumn& time : times_) {
      const std::size_t frames = time.hashes.size();
      if (frames < 2 || frames > TimeColumn::kMostFrames || 2 * frames > points_.size()) continue;
      input_.fail(fmt::format(
          "the column {} parts the rows into {} frames; keep the rows of one, or rename the column "
          "if all are to be searched together",
          inQuotes(layout_.table.names[time.column]), withThousands(frames)));
    }
    return std::move(points_);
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
    scan_ = Scan{line, countOn(count).value_or(0), points_.size()};
  }

  void endScan() const {
    if (!scan_) return;
    requirePromisedCount(input_, scan_->line, scan_->promised, points_.size() - scan_->firstPoint);
  }

  // If the first column is not a coordinate, a row may start with a comment mark, as a color does.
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
  PointParser parser_;
  Fields fields_;
  RawPoints points_;
  std::size_t lastLine_ = 0;  // Of the last point.
  std::optional<Scan> scan_;
  std::vector<TimeColumn> times_;
};

// Enough lines for any titles and a few rows. Comments at the top do not use up the allowance.
std::vector<TextLine> readTopLines(InputStream& input) {
  constexpr std::size_t kLines = 120;
  if (const std::string_view start = input.peek(InputStream::kLongestLine);
      start.size() == InputStream::kLongestLine &&
      start.find_first_of("\r\n") == std::string::npos) {
    input.failAt(1, "the line is longer than a megabyte; a point must be a row, not a column");
  }
  std::vector<TextLine> lines;
  std::string storage;
  std::size_t bytes = 0;
  bool onlyComments = true;
  while (lines.size() < kLines && bytes < InputStream::kLongestLine) {
    const std::optional<std::string_view> line = nextRow(input, storage);
    if (!line) break;
    if (isBlankRow(*line)) continue;
    onlyComments = onlyComments && commentIn(*line);
    if (onlyComments && lines.size() == kLines / 2) lines.erase(lines.begin() + kLines / 4);
    if (!onlyComments) bytes += line->size();
    lines.push_back({input.lineNumber(), std::string(*line)});
  }
  return lines;
}

// Counting the rows of a huge file is far quicker than parsing and keeping them.
void refuseTooManyRows(const InputStream& input) {
  constexpr std::size_t kShortestRow = 4;
  if (input.bytesLeft() < kShortestRow * kMaxFilePoints ||
      !std::filesystem::is_regular_file(input.path())) {
    return;
  }
  InputStream again(input.path());
  std::size_t rows = 0;
  std::string storage;
  while (const std::optional<std::string_view> line = nextRow(again, storage)) {
    if (again.lineNumber() > input.lineNumber() && !isBlankRow(*line) && !commentIn(*line) &&
        ++rows > kMaxFilePoints) {
      failTooMany(input);
    }
  }
}

std::string describeAxes(const Cells& names, const Axes& axes) {
  Cells taken;
  for (const std::size_t column : axes) {
    taken.push_back(names[column].empty() ? std::to_string(column + 1) : inQuotes(names[column]));
  }
  return fmt::format("took {} of the {} columns as {}D coordinates", fmt::join(taken, ", "),
                     names.size(), axes.size());
}

}  // namespace

RawPoints readTextPoints(InputStream& input, const Cells& chosen, std::string& note) {
  const std::vector<TextLine> top = readTopLines(input);
  const std::optional<TextLayout> layout = findLayout(input, top, chosen);
  if (!layout) return {};
  const Axes axes = chooseAxes(input, *layout, chosen);
  refuseTooManyRows(input);

  TableReader table(input, *layout, axes);
  for (const TextLine& row : std::span(top).subspan(layout->firstRow)) {
    table.read(row.text, row.number);
  }
  std::string storage;
  while (const std::optional<std::string_view> row = nextRow(input, storage)) {
    table.read(*row, input.lineNumber());
  }
  RawPoints points = table.finish();

  if (!layout->hasHeader) refuseCountAsFirstPoint(input, top[layout->firstRow], points);
  if (chosen.empty() && !layout->hasHeader) checkFirstColumn(input, *layout, points);
  if (layout->table.names.size() > axes.size()) note = describeAxes(layout->table.names, axes);
  return points;
}

}  // namespace sphlab
