// For binary formats in which each point is a record of fixed size.
#pragma once

#include "io/points/column_choice.h"
#include "io/points/number_reader.h"

namespace sphlab {

struct RecordField {
  std::string name;
  std::size_t offset;  // In bytes, within the record.
  NumberType type;
  Encoding encoding;
};

struct RecordLayout {
  static constexpr std::size_t kMostFields = 10000;

  std::uint64_t count = 0;
  std::size_t bytes = 0;  // Of a record. With all that is no number, at most kLongestLine.
  std::vector<RecordField> fields;
  bool isByField = false;  // All values of the first field come first, and so on.

  // Adds `numbers` fields at the record's end. Several are called "name:0", "name:1" and so on.
  // Throws InputError if the record grows too large.
  void add(const InputStream& input, const std::string& name, std::uint64_t numbers,
           NumberType type, Encoding encoding);
  void addPadding(const InputStream& input, std::uint64_t size);
};

// The top of the records, at which `input` stands. Throws InputError if they are too many, or
// more than the file holds.
ColumnPreview previewRecords(InputStream& input, const RecordLayout& layout);

// Moves past all records. Throws InputError.
RawCloud readRecords(InputStream& input, const RecordLayout& layout, const Columns& columns);

}  // namespace sphlab
