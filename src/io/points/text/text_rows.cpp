#include "io/points/text/text_rows.h"

#include <fmt/format.h>

#include <cmath>

#include "core/point.h"
#include "core/text.h"
#include "io/delimited_text.h"

namespace sphlab {
namespace {

// A quote opens a field only at its start; elsewhere, as for inches, it is a character.
bool endsInQuotes(std::string_view line, bool startsInQuotes) {
  const auto isSeparator = [](char c) { return kSeparators.find(c) != std::string_view::npos; };
  bool inside = startsInQuotes;
  for (std::size_t at = 0; (at = line.find('"', at)) != std::string_view::npos; ++at) {
    if (!inside) {
      const bool standsAlone = at + 1 == line.size() || isSeparator(line[at + 1]);
      inside = at == 0 || (isSeparator(line[at - 1]) && !(line[at - 1] == ' ' && standsAlone));
    } else if (line.substr(at + 1).starts_with('"')) {
      ++at;
    } else {
      inside = false;
    }
  }
  return inside;
}

std::string_view cellIn(const Fields& fields, std::size_t column) {
  return column < fields.size() ? fields[column] : std::string_view();
}

}  // namespace

Cells cellsOf(std::string_view row, char separator) {
  Fields fields;
  splitRow(row, separator, fields);
  return {fields.begin(), fields.end()};
}

bool isNumberCell(std::string_view cell) {
  return parseField(cell).has_value();
}

bool marksMissingValue(std::string_view cell) {
  const std::string word = lowercase(cell);
  return word == "na" || word == "n/a" || word == "null" || word.starts_with('#');
}

std::optional<std::uint64_t> countOn(std::string_view line) {
  return parseWhole(trimmed(line.substr(0, line.find_last_not_of(kSeparators) + 1)));
}

bool isBlankRow(std::string_view line) {
  if (line.find_first_not_of(" \t,;|\"-=+:`") != std::string_view::npos) return false;
  return line.find('-') == std::string_view::npos || line.find("--") != std::string_view::npos;
}

std::optional<std::string_view> commentIn(std::string_view line) {
  line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
  if (!line.starts_with("//") && line.substr(0, 1).find_first_of("#%!") != 0) return std::nullopt;
  // These are a spreadsheet's failed cells.
  for (const char* failure : {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"}) {
    if (line.starts_with(failure)) return std::nullopt;
  }
  return line.substr(std::min(line.find_first_not_of("#%!/"), line.size()));
}

std::optional<std::string_view> nextRow(InputStream& input, std::string& storage) {
  std::optional<std::string_view> line = input.line();
  if (!line || !endsInQuotes(*line, false) || commentIn(*line)) return line;
  const std::size_t firstLine = input.lineNumber();
  storage = *line;
  do {
    line = input.line();
    if (!line || storage.size() > InputStream::kLongestLine) {
      input.failAt(firstLine, fmt::format("a quote in {} is never closed", inQuotes(storage)));
    }
    storage.append(" ").append(*line);
  } while (endsInQuotes(*line, true));
  return storage;
}

RawPoint PointParser::parse(const Fields& fields, std::size_t line) {
  RawPoint point{};
  for (std::size_t axis = 0; axis < columns_.axes.size(); ++axis) {
    const std::string_view field = cellIn(fields, columns_.axes[axis]);
    if (axis < 2 || !field.empty()) {
      point[axis] = numberIn(field, {&kAxisNames[axis], 1}, line);
      sawZ_ |= axis == 2;
    } else if (firstLineWithoutZ_ == 0) {
      firstLineWithoutZ_ = line;
    }
  }
  if (sawZ_ && firstLineWithoutZ_ != 0) {
    input_.failAt(firstLineWithoutZ_, "z is empty, though other rows have one");
  }
  return point;
}

void PointParser::add(const Fields& fields, std::size_t line, RawCloud& cloud) {
  cloud.points.push_back(parse(fields, line));
  if (columns_.extra)
    cloud.extras.push_back(numberIn(cellIn(fields, *columns_.extra), "the chosen column", line));
}

double PointParser::numberIn(std::string_view field, std::string_view what, std::size_t line) {
  const std::optional<double> number = parseField(field);
  if (!number || !std::isfinite(*number)) {
    const bool mayBeGrouped = field.find_first_of(", '") != std::string_view::npos;
    input_.failAt(
        line, fmt::format("{} must be a finite number{}, not {}", what,
                          mayBeGrouped ? " without thousands separators" : "", inQuotes(field)));
  }
  const std::size_t comma = field.find(',');
  if (comma != std::string_view::npos) {
    sawComma_ = true;
    sawSureDecimal_ |= field.size() != comma + 4 || std::abs(*number) < 1;
  }
  sawPoint_ = sawPoint_ || field.find('.') != std::string_view::npos;
  if (sawPoint_ && sawComma_) {
    input_.failAt(line,
                  fmt::format("{} is ambiguous, since the file's numbers have both points and "
                              "commas; save it without thousands separators",
                              inQuotes(field)));
  }
  return *number;
}

void requirePromisedCount(const InputStream& input, std::size_t line, std::uint64_t promised,
                          std::uint64_t found) {
  if (promised == found) return;
  input.failAt(
      line,
      fmt::format(
          "{} promised, {} found; the file is {}, or this is no count and should start with #",
          counted(promised, "point"), withThousands(found),
          found < promised ? "truncated" : "damaged"));
}

}  // namespace sphlab
