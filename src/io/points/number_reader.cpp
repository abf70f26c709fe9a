#include "io/points/number_reader.h"

#include <fmt/format.h>

#include <array>
#include <bit>
#include <cmath>

#include "core/text.h"

namespace sphlab {
namespace {

template <std::size_t Bytes>
std::uint64_t bitsIn(const char* bytes, bool isBigEndian) {
  std::uint64_t little = 0;
  std::uint64_t big = 0;
  for (std::size_t k = 0; k < Bytes; ++k) {
    const std::uint64_t byte = static_cast<unsigned char>(bytes[k]);
    little |= byte << (8 * k);
    big |= byte << (8 * (Bytes - 1 - k));
  }
  return isBigEndian ? big : little;
}

// IEEE 754's binary16.
double halfFloatOf(std::uint64_t bits) {
  const auto exponent = static_cast<int>(bits >> 10U & 31U);
  const auto fraction = static_cast<double>(bits & 1023U);
  const double size = exponent == 31  ? (fraction == 0 ? INFINITY : NAN)
                      : exponent == 0 ? std::ldexp(fraction, -24)
                                      : std::ldexp(1024 + fraction, exponent - 25);
  return bits >> 15U != 0 ? -size : size;
}

// Bytes in the wrong order put the last digits into the exponent, which makes round numbers
// denormal and about half of all others as large or as small as this.
bool isAbsurdCoordinate(double number) {
  return number != 0 && !(std::abs(number) > 1e-20 && std::abs(number) < 1e20);
}

}  // namespace

double decodeNumber(std::string_view bytes, NumberType type, Encoding byteOrder) {
  const bool isBig = byteOrder == Encoding::kBigEndian;
  const std::uint64_t bits = type.bytes == 4   ? bitsIn<4>(bytes.data(), isBig)
                             : type.bytes == 8 ? bitsIn<8>(bytes.data(), isBig)
                             : type.bytes == 2 ? bitsIn<2>(bytes.data(), isBig)
                                               : bitsIn<1>(bytes.data(), isBig);
  if (type.kind == NumberType::Kind::kFloat) {
    if (type.bytes == 4) return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
    return type.bytes == 8 ? std::bit_cast<double>(bits) : halfFloatOf(bits);
  }
  if (type.kind == NumberType::Kind::kUnsigned) return static_cast<double>(bits);
  const std::size_t unused = (64 - 8 * type.bytes) % 64;
  return static_cast<double>(static_cast<std::int64_t>(bits << unused) >> unused);
}

NumberType numberTypeNamed(const InputStream& input, std::string_view name) {
  using Kind = NumberType::Kind;
  struct Row {
    NumberType type;
    std::array<std::string_view, 4> names;
  };
  constexpr std::array<Row, 10> kTypes{{
      {{Kind::kFloat, 4}, {"float", "float32"}},
      {{Kind::kFloat, 8}, {"double", "float64"}},
      {{Kind::kSigned, 1}, {"char", "int8", "signed_char"}},
      {{Kind::kUnsigned, 1}, {"uchar", "uint8", "unsigned_char", "bool"}},
      {{Kind::kSigned, 2}, {"short", "int16"}},
      {{Kind::kUnsigned, 2}, {"ushort", "uint16", "unsigned_short"}},
      {{Kind::kSigned, 4}, {"int", "int32", "vtktypeint32", "vtkidtype"}},
      {{Kind::kUnsigned, 4}, {"uint", "uint32", "unsigned_int", "vtktypeuint32"}},
      {{Kind::kSigned, 8}, {"long", "int64", "vtktypeint64"}},
      {{Kind::kUnsigned, 8}, {"ulong", "uint64", "unsigned_long", "vtktypeuint64"}},
  }};
  const std::string wanted = lowercase(name);
  for (const Row& row : kTypes) {
    if (!name.empty() && std::ranges::count(row.names, wanted) > 0) return row.type;
  }
  input.fail(
      fmt::format("the header has the number type {}; expected one such as float, double or int",
                  inQuotes(name)));
}

std::uint64_t parseCount(const InputStream& input, std::string_view word) {
  const double count = parseNumber(word).value_or(-1);
  if (!(count >= 0 && count <= 1e18 && count == std::floor(count))) {
    input.fail(fmt::format("the header has {} where a count belongs", inQuotes(word)));
  }
  return static_cast<std::uint64_t>(count);
}

void checkPointCount(const InputStream& input, std::uint64_t count) {
  if (count <= kMaxFilePoints) return;
  input.fail(fmt::format("the header promises {} points, more than the limit of {}",
                         withThousands(count), withThousands(kMaxFilePoints)));
}

void requireBytesFor(const InputStream& input, std::string_view itemName, std::uint64_t count,
                     std::size_t leastBytes) {
  if (leastBytes == 0 || count <= input.bytesLeft() / leastBytes) return;
  input.fail(
      fmt::format("the file is truncated: its header promises a {} count of {}, but only {} "
                  "bytes follow",
                  itemName, withThousands(count), withThousands(input.bytesLeft())));
}

NumberReader::NumberReader(InputStream& input, Encoding encoding, std::string itemName,
                           std::uint64_t count, std::size_t leastBytes)
    : input_(input), encoding_(encoding), itemName_(std::move(itemName)), count_(count) {
  if (leastBytes == 0) count_ = 0;  // There is nothing to read, however many there are.
  requireBytesFor(input, itemName_, count_, leastBytes);
}

double NumberReader::read(NumberType type) {
  if (encoding_ == Encoding::kText) {
    const std::string_view word = input_.word();
    if (word.empty()) failTruncated();
    if (const std::optional<double> number = parseNumber(word)) return *number;
    if (type.bytes == 1 && lowercase(word) == "true") return 1;
    if (type.bytes == 1 && lowercase(word) == "false") return 0;
    failItem(
        fmt::format("has {} where a number belongs; the file is damaged, or holds less than "
                    "its header promises",
                    inQuotes(word)));
  }
  return decodeNumber(readBytes(type.bytes), type, encoding_);
}

std::vector<double> NumberReader::readAll(NumberType type) {
  std::vector<double> numbers;
  while (next()) numbers.push_back(read(type));
  return numbers;
}

double NumberReader::readCoordinate(NumberType type) {
  constexpr std::uint64_t kItemsToJudgeBy = 10000;
  if (encoding_ != Encoding::kText && item_ <= kItemsToJudgeBy) {
    if (const std::string_view bytes = input_.peek(type.bytes); bytes.size() == type.bytes) {
      const Encoding swapped =
          encoding_ == Encoding::kBigEndian ? Encoding::kLittleEndian : Encoding::kBigEndian;
      absurdAsDeclared_ += isAbsurdCoordinate(decodeNumber(bytes, type, encoding_)) ? 1 : 0;
      absurdIfSwapped_ += isAbsurdCoordinate(decodeNumber(bytes, type, swapped)) ? 1 : 0;
    }
  }
  const double number = read(type);
  if (!std::isfinite(number)) {
    checkByteOrder();
    failItem(std::isnan(number) ? "has a NaN coordinate" : "has an infinite coordinate");
  }
  return number;
}

RawPoint NumberReader::readPoint(NumberType type, std::size_t dimensions) {
  RawPoint point{};
  for (std::size_t axis = 0; axis < dimensions; ++axis) point[axis] = readCoordinate(type);
  return point;
}

void NumberReader::checkByteOrder() const {
  if (absurdAsDeclared_ <= absurdIfSwapped_) return;
  const bool isBig = encoding_ == Encoding::kBigEndian;
  input_.fail(fmt::format(
      "the format is {0}-endian, but read so its coordinates are denormal or huge; they "
      "seem to be {1}-endian, so write the file again as {0}-endian or as ASCII",
      isBig ? "big" : "little", isBig ? "little" : "big"));
}

void NumberReader::failItem(const std::string& problem) const {
  input_.fail(fmt::format("{} {} of {} {}", itemName_, withThousands(item_), withThousands(count_),
                          problem));
}

void NumberReader::failTruncated() const {
  failItem("is missing: the file is truncated, or its header promises too much");
}

}  // namespace sphlab
