// For formats whose header promises so many numbers, as text or in binary.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "io/input_stream.h"

namespace sphlab {

struct NumberType {
  enum class Kind { kSigned, kUnsigned, kFloat };
  Kind kind;
  std::size_t bytes;
};

// By any of its names in PLY or VTK. Throws InputError.
NumberType numberTypeNamed(const InputStream& input, std::string_view name);

// A count in a header. Throws InputError.
std::uint64_t parseCount(const InputStream& input, std::string_view word);

enum class Encoding { kText, kLittleEndian, kBigEndian };

// Reads a list of items, such as points. Its errors are InputErrors that say which item is at
// fault.
class NumberReader {
 public:
  // Fails at once if the rest of the file is too short for `count` items of `leastBytes` each.
  NumberReader(InputStream& input, Encoding encoding, std::string itemName, std::uint64_t count,
               std::size_t leastBytes);

  // Moves to the next item. False after the last.
  bool next() { return ++item_ <= count_; }

  double read(NumberType type);
  double readCoordinate(NumberType type);  // Which must be finite.
  double readExtra(NumberType type);       // Likewise.

  // Fails if the coordinates read so far make more sense in the other byte order.
  void checkByteOrder() const;

  [[noreturn]] void failItem(const std::string& problem) const;

 private:
  [[noreturn]] void failTruncated() const;

  InputStream& input_;
  Encoding encoding_;
  std::string itemName_;
  std::uint64_t count_;
  std::uint64_t item_ = 0;  // From 1.
  std::size_t absurdAsDeclared_ = 0;
  std::size_t absurdIfSwapped_ = 0;
};

// The fewest bytes that a number can take up.
inline std::size_t leastBytesOf(NumberType type, Encoding encoding) {
  return encoding == Encoding::kText ? 1 : type.bytes;
}

// Throws InputError above kMaxFilePoints.
void checkPointCount(const InputStream& input, std::uint64_t count);

}  // namespace sphlab
