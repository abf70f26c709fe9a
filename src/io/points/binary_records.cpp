#include "io/points/binary_records.h"

#include <fmt/format.h>

#include "core/text.h"
#include "io/points/unclear_columns.h"

namespace sphlab {
namespace {

// Reads a stretch of `size` bytes for each point, which holds `fields`: all of them, or one.
void readFieldsInto(RawCloud& cloud, InputStream& input, const RecordLayout& layout,
                    const Columns& columns, std::span<const RecordField> fields, std::size_t size) {
  const auto isAmongThem = [&](std::size_t column) {
    return &layout.fields[column] >= fields.data() && &layout.fields[column] <= &fields.back();
  };
  const std::size_t start = layout.isByField ? fields[0].offset : 0;
  NumberReader records(input, fields[0].encoding, "point", layout.count, size);
  for (std::size_t i = 0; records.next(); ++i) {
    const std::string_view record = records.readBytes(size);
    const auto valueIn = [&](std::size_t column) {
      const RecordField& field = layout.fields[column];
      return decodeNumber(record.substr(field.offset - start), field.type, field.encoding);
    };
    if (i == cloud.points.size()) cloud.points.emplace_back();
    for (std::size_t axis = 0; axis < columns.axes.size(); ++axis) {
      if (isAmongThem(columns.axes[axis])) cloud.points[i][axis] = valueIn(columns.axes[axis]);
    }
    if (columns.extra && isAmongThem(*columns.extra))
      cloud.extras.push_back(valueIn(*columns.extra));
  }
}

}  // namespace

void RecordLayout::add(const InputStream& input, const std::string& name, std::uint64_t numbers,
                       NumberType type, Encoding encoding) {
  if (numbers > kMostFields - fields.size()) {
    input.fail(
        fmt::format("each point has more than the limit of {} numbers; the file may be "
                    "damaged, or need transposing: a point must be a row, not a column",
                    withThousands(kMostFields)));
  }
  constexpr std::size_t kLongestName = 256;
  for (std::uint64_t k = 0; k < numbers; ++k) {
    std::string label = name.substr(0, kLongestName);
    if (numbers > 1 && !name.empty()) label += fmt::format(":{}", k);
    fields.push_back({std::move(label), bytes, type, encoding});
    addPadding(input, type.bytes);
  }
}

void RecordLayout::addPadding(const InputStream& input, std::uint64_t size) {
  if (size > InputStream::kLongestLine - bytes)
    input.fail("each point takes more than the limit of a megabyte; the file may be damaged");
  bytes += size;
}

ColumnPreview previewRecords(InputStream& input, const RecordLayout& layout) {
  checkPointCount(input, layout.count);
  requireBytesFor(input, "point", layout.count, layout.bytes);
  ColumnPreview table;
  for (const RecordField& field : layout.fields) table.names.push_back(field.name);
  const std::string_view ahead = input.peek(InputStream::kLongestLine);
  for (std::size_t i = 0; i < std::min<std::size_t>(layout.count, UnclearColumns::kMaxRows); ++i) {
    Cells& row = table.rows.emplace_back();
    for (const RecordField& field : layout.fields) {
      const std::uint64_t at = layout.isByField ? field.offset * layout.count + i * field.type.bytes
                                                : field.offset + i * layout.bytes;
      row.push_back(
          at + field.type.bytes > ahead.size()
              ? "..."
              : fmt::format("{:.9g}", decodeNumber(ahead.substr(at), field.type, field.encoding)));
    }
  }
  return table;
}

RawCloud readRecords(InputStream& input, const RecordLayout& layout, const Columns& columns) {
  RawCloud cloud;
  cloud.points.reserve(layout.count);
  if (layout.isByField) {
    for (const RecordField& field : layout.fields)
      readFieldsInto(cloud, input, layout, columns, {&field, 1}, field.type.bytes);
  } else {
    readFieldsInto(cloud, input, layout, columns, layout.fields, layout.bytes);
  }
  return cloud;
}

}  // namespace sphlab
