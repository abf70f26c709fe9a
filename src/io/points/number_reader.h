// For formats whose header promises so many numbers, as text or in binary.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "io/input_stream.h"
#include "io/points/raw_points.h"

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

// The number at the start of `bytes`, which must hold it.
double decodeNumber(std::string_view bytes, NumberType type, Encoding byteOrder);

// Throws InputError if the rest of the file is too short for `count` items of `leastBytes` each.
void requireBytesFor(const InputStream& input, std::string_view itemName, std::uint64_t count,
                     std::size_t leastBytes);

// Reads a list of items, such as points. Its errors are InputErrors that say which item is at
// fault.
class NumberReader {
 public:
  // Fails at once as requireBytesFor does.
  NumberReader(InputStream& input, Encoding encoding, std::string itemName, std::uint64_t count,
               std::size_t leastBytes);

  // Moves to the next item. False after the last.
  bool next() { return ++item_ <= count_; }

  double read(NumberType type);
  double readCoordinate(NumberType type);  // Which must be finite.
  RawPoint readPoint(NumberType type, std::size_t dimensions = 3);
  std::vector<double> readAll(NumberType type);  // Where each item is one number.

  std::string_view readBytes(std::size_t count) {
    const std::string_view bytes = input_.take(count);
    if (bytes.size() < count) failTruncated();
    return bytes;
  }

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
