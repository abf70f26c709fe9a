// Molecular XYZ: frames of a count, a comment line, and a row for each atom with its type first.
#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "core/text.h"
#include "io/delimited_text.h"
#include "io/points/column_names.h"
#include "io/points/number_reader.h"
#include "io/points/point_formats.h"
#include "io/points/text/text_rows.h"
#include "io/points/unclear_columns.h"

namespace sphlab {
namespace {

// The words of each of the text's first lines. Lines beyond its end have none.
std::vector<Cells> wordsOfLines(std::string_view text, std::size_t lines) {
  std::vector<Cells> rows;
  while (rows.size() < lines) {
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
    rows.push_back(cellsOf(text.substr(0, end), ' '));
    text.remove_prefix(std::min(end + (text.substr(end).starts_with("\r\n") ? 2 : 1), text.size()));
  }
  return rows;
}

// Extended XYZ lists its columns in the comment, as in Properties=species:S:1:pos:R:3. The names
// are none unless it has a position, which they call x, y and z.
Cells declaredColumns(const Cells& comment) {
  constexpr std::string_view kKey = "properties=";
  constexpr std::uint64_t kMostColumns = 10000;
  for (const std::string& word : comment) {
    if (!lowercase(word).starts_with(kKey)) continue;
    std::string list = word.substr(kKey.size());
    std::erase(list, '"');
    const Cells parts = cellsOf(list, ':');
    Cells names;
    bool hasPosition = false;
    for (std::size_t k = 0; k + 2 < parts.size() && names.size() < kMostColumns; k += 3) {
      const std::uint64_t count = std::min(parseWhole(parts[k + 2]).value_or(1), kMostColumns);
      if (!hasPosition && lowercase(parts[k]) == "pos") {
        names.insert(names.end(), {"x", "y", "z"});
        hasPosition = true;
      } else {
        names.resize(names.size() + count, count == 1 ? parts[k] : "");
      }
    }
    if (hasPosition) return names;
  }
  return {};
}

bool holdsNumbers(const Cells& cells, std::size_t first, std::size_t count) {
  if (first > cells.size() || count > cells.size() - first) return false;
  return std::ranges::all_of(std::span(cells).subspan(first, count), isNumberCell);
}

}  // namespace

bool startsAsMolecule(std::string_view text) {
  const std::vector<Cells> lines = wordsOfLines(text, 3);
  const Cells& comment = lines[1];
  const Cells& atom = lines[2];
  if (lines[0].size() != 1 || !parseWhole(lines[0][0])) return false;
  if (!declaredColumns(comment).empty()) return true;
  if (!holdsNumbers(atom, 1, 3) || commentIn(atom[0])) return false;
  // In a table under a count, the second line is the header or the first row.
  const bool isAsWide = comment.size() == atom.size();
  if (isAsWide && !findNamedAxes(comment).axes.empty()) return false;
  return !parseField(atom[0]) ||
         (parseWhole(atom[0]) && !(isAsWide && holdsNumbers(comment, 0, 2)));
}

RawCloud readMoleculePoints(InputStream& input, const ColumnChoice& choice) {
  const std::vector<Cells> top =
      wordsOfLines(input.peek(InputStream::kLongestLine), 2 + UnclearColumns::kMaxRows);
  const std::uint64_t count = parseCount(input, top[0].empty() ? "" : top[0][0]);
  checkPointCount(input, count);
  ColumnPreview table{declaredColumns(top[1]), {}};
  const bool declared = !table.names.empty();
  if (!declared) table.names = {"", "x", "y", "z"};
  const auto x =
      static_cast<std::size_t>(std::ranges::find(table.names, "x") - table.names.begin());
  const std::size_t width = top[2].size();
  if (x > width || width - x < 3) input.failAt(3, "expected an atom's type, x, y and z");

  table.names.resize(width);
  std::copy_if(top.begin() + 2, top.end(), std::back_inserter(table.rows),
               [&](const Cells& row) { return row.size() == width; });
  // Two whole numbers at the start may be a type and x, or an ID and a type.
  const bool mayStartWithId = !declared && width > 4 && parseWhole(top[2][0]) &&
                              std::ranges::all_of(table.rows, [](const Cells& row) {
                                return parseWhole(row[1]).has_value();
                              });
  if (choice.axes.empty() && mayStartWithId) {
    askForColumns(input, {Cells(width), table.rows}, "the rows start with two whole numbers");
  }
  PointParser parser(input, findColumns(input, table, choice));

  input.line();
  input.line();
  RawCloud cloud;
  Fields fields;
  while (const std::optional<std::string_view> line = input.line()) {
    splitRow(*line, ' ', fields);
    if (fields.empty() || commentIn(*line)) continue;
    if (fields.size() == 1 && parseWhole(fields[0])) {
      cloud.note = "the file has several frames; read the first";
      break;
    }
    if (cloud.points.size() == count) {
      input.failHere(fmt::format("{} follows the {} that line 1 promises", inQuotes(*line),
                                 counted(count, "atom")));
    }
    if (fields.size() < x + 3) {
      input.failHere(fmt::format("expected a type, x, y and z, but found {}", inQuotes(*line)));
    }
    if (choice.axes.empty() && !declared && fields[0].find('.') != std::string_view::npos &&
        parseField(fields[0])) {
      askForColumns(input, {Cells(width), table.rows},
                    fmt::format("{} on line {} is no type of atom, though the file starts as "
                                "molecular XYZ",
                                inQuotes(fields[0]), input.lineNumber()));
    }
    parser.add(fields, input.lineNumber(), cloud);
  }
  requirePromisedCount(input, 1, count, cloud.points.size());
  return cloud;
}

}  // namespace sphlab
