// For tests that write binary files.
#pragma once

#include <zlib.h>

#include <algorithm>
#include <array>
#include <bit>
#include <string>

namespace sphlab::test {

template <class... Numbers>
std::string binary(std::endian order, Numbers... numbers) {
  std::string text;
  const auto append = [&](auto number) {
    auto bytes = std::bit_cast<std::array<char, sizeof number>>(number);
    if (order != std::endian::native) std::ranges::reverse(bytes);
    text.append(bytes.data(), bytes.size());
  };
  (append(numbers), ...);
  return text;
}

// As zlib, or as gzip.
inline std::string deflated(std::string bytes, bool asGzip = false) {
  z_stream stream{};
  deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, MAX_WBITS + (asGzip ? 16 : 0), 8,
               Z_DEFAULT_STRATEGY);
  std::string packed(deflateBound(&stream, bytes.size()), '\0');
  stream.next_in = reinterpret_cast<Bytef*>(bytes.data());
  stream.avail_in = static_cast<uInt>(bytes.size());
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = static_cast<uInt>(packed.size());
  deflate(&stream, Z_FINISH);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

inline std::string gzipped(const std::string& bytes) {
  return deflated(bytes, true);
}

inline std::string repeated(const std::string& text, std::size_t times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

}  // namespace sphlab::test
