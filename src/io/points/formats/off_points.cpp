// The vertices of an OFF mesh in text.
#include <fmt/format.h>

#include "core/text.h"
#include "io/delimited_text.h"
#include "io/points/number_reader.h"
#include "io/points/point_formats.h"
#include "io/points/text/text_rows.h"

namespace sphlab {
namespace {

// Past comments and empty lines. False at the end of the file.
bool nextOffRow(InputStream& input, Fields& fields) {
  while (const std::optional<std::string_view> line = input.line()) {
    if (splitRow(line->substr(0, line->find('#')), ' ', fields) > 0) return true;
  }
  return false;
}

}  // namespace

bool startsAsOff(std::string_view text) {
  while ((text = trimmed(text)).starts_with('#')) {
    text.remove_prefix(std::min(text.find('\n'), text.size()));
  }
  // The letters announce texture coordinates, colors and normals, which follow x, y and z.
  for (const std::string_view letters : {"st", "c", "n"}) {
    if (text.starts_with(letters)) text.remove_prefix(letters.size());
  }
  if (!text.starts_with("off")) return false;
  const std::string_view rest = text.substr(3, text.find_first_of("#\r\n") - 3);
  return rest.find_first_not_of("0123456789 \t") == std::string_view::npos;
}

RawCloud readOffPoints(InputStream& input, const ColumnChoice& choice) {
  // The counts of vertices, faces and edges may be on the keyword's line, even without a space.
  Fields fields;
  nextOffRow(input, fields);
  if (!fields.empty()) {
    fields[0].remove_prefix(std::min(fields[0].find_first_of("0123456789"), fields[0].size()));
    std::erase(fields, "");
  }
  if ((fields.empty() && !nextOffRow(input, fields)) || fields.size() < 2) {
    input.failHere("expected the OFF file's counts of vertices and faces");
  }
  const std::size_t countLine = input.lineNumber();
  const std::uint64_t count = parseCount(input, fields[0]);
  const std::uint64_t faces = parseCount(input, fields[1]);
  checkPointCount(input, count);

  PointParser parser(input, {{0, 1, 2}});
  RawCloud cloud;
  std::uint64_t rows = 0;
  while (nextOffRow(input, fields)) {
    if (++rows <= count) parser.add(fields, input.lineNumber(), cloud);
  }
  // Were a vertex missing, a face would have been taken for it.
  if (rows != count + faces) {
    input.failAt(countLine, fmt::format("{} and {} promised, but {} found", counted(count, "point"),
                                        counted(faces, "face"), counted(rows, "row")));
  }
  keepChosenAxes(input, choice, cloud);
  return cloud;
}

}  // namespace sphlab
