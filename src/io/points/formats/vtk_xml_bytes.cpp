#include "io/points/formats/vtk_xml_bytes.h"

#include <fmt/format.h>

#include <array>

#include "core/text.h"
#include "io/points/unpacker.h"

namespace sphlab {
namespace {

constexpr std::uint8_t kNoBase64Digit = 64;
constexpr std::array<std::uint8_t, 256> kBase64Digits = [] {
  std::array<std::uint8_t, 256> values{};
  values.fill(kNoBase64Digit);
  std::uint8_t value = 0;
  for (const char digit :
       std::string_view("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"))
    values[static_cast<unsigned char>(digit)] = value++;
  return values;
}();

// Takes from the input just what it is asked for, since the next array follows at once.
class StoredBytes : public ByteSource {
 public:
  StoredBytes(InputStream& input, VtkStorage storage, std::string name)
      : input_(input), storage_(std::move(storage)), name_(std::move(name)) {}

  // One number of the header. They are capped so that their sums and products cannot overflow.
  std::uint64_t readSize() {
    std::array<char, 8> bytes{};
    fill({bytes.data(), storage_.sizeType.bytes});
    const double size =
        decodeNumber({bytes.data(), bytes.size()}, storage_.sizeType, storage_.byteOrder);
    if (size > UINT32_MAX) {
      input_.fail(
          fmt::format("the header of {} has an impossible size; the file is damaged, or its "
                      "header_type or byte_order is wrong",
                      name_));
    }
    return static_cast<std::uint64_t>(size);
  }

  void endAfter(std::uint64_t size) {
    if (size > input_.bytesLeft()) failTruncated();
    left_ = size;
  }

  std::size_t read(std::span<char> buffer) override {
    buffer = buffer.first(std::min<std::uint64_t>(buffer.size(), left_));
    fill(buffer);
    left_ -= buffer.size();
    return buffer.size();
  }

 private:
  void fill(std::span<char> buffer) {
    while (!buffer.empty()) {
      const std::string_view ahead = input_.peek(1 << 16);
      if (ahead.empty()) failTruncated();
      buffer = buffer.subspan(storage_.isBase64
                                  ? decode(ahead, buffer)
                                  : input_.take(ahead.copy(buffer.data(), buffer.size())).size());
    }
  }

  // Returns the bytes made. Padding may come in the middle, as some writers encode the header
  // apart.
  std::size_t decode(std::string_view text, std::span<char> buffer) {
    auto [bits, bitCount] = pending_;
    std::size_t used = 0;
    std::size_t made = 0;
    while (used < text.size() && made < buffer.size()) {
      const char letter = text[used++];
      if (const std::uint8_t digit = kBase64Digits[static_cast<unsigned char>(letter)];
          digit != kNoBase64Digit) {
        bits = bits << 6U | digit;
        bitCount += 6;
        if (bitCount >= 8) buffer[made++] = static_cast<char>(bits >> (bitCount -= 8));
      } else if (letter == '=') {
        bitCount = 0;
      } else if (!trimmed({&letter, 1}).empty()) {
        input_.fail(fmt::format("the base64 of {} has {} in it; the file is damaged", name_,
                                inQuotes({&letter, 1})));
      }
    }
    pending_ = {bits, bitCount};
    input_.take(used);
    return made;
  }

  [[noreturn]] void failTruncated() const {
    input_.fail(
        fmt::format("the file is truncated: it holds less of {} than its header promises", name_));
  }

  InputStream& input_;
  VtkStorage storage_;
  std::string name_;
  std::uint64_t left_ = 0;
  std::pair<unsigned, unsigned> pending_;  // Decoded bits that make no byte yet, and how many.
};

}  // namespace

InputStream openVtkBytes(InputStream& input, const VtkStorage& storage, std::uint64_t size,
                         const std::string& name) {
  const auto requireSize = [&](std::uint64_t declared) {
    if (declared == size) return;
    input.fail(
        fmt::format("the number of points promises {} bytes for {}, but its header says {}; "
                    "the count is wrong, or the file is damaged",
                    withThousands(size), name, withThousands(declared)));
  };
  auto stored = std::make_unique<StoredBytes>(input, storage, name);
  if (storage.compressor.empty()) {
    requireSize(stored->readSize());
    stored->endAfter(size);
    return {input.path(), std::move(stored), size};
  }
  if (storage.compressor != "vtkZLibDataCompressor") {
    input.fail(
        fmt::format("it is compressed with {}, which sphlab does not read; save it with zlib "
                    "or uncompressed, as ParaView and meshio can",
                    inQuotes(storage.compressor)));
  }

  const std::uint64_t blocks = stored->readSize();
  const std::uint64_t blockSize = stored->readSize();
  const std::uint64_t lastSize = stored->readSize();  // 0 if the last block is full.
  requireSize(lastSize == 0 || blocks == 0 ? blocks * blockSize
                                           : (blocks - 1) * blockSize + lastSize);
  std::uint64_t packedSize = 0;
  for (std::uint64_t block = 0; block < blocks; ++block) packedSize += stored->readSize();
  stored->endAfter(packedSize);
  constexpr std::uint64_t kBestRatioOfZlib = 1032;
  if (size / kBestRatioOfZlib > packedSize)
    input.fail(fmt::format("the header of {} promises more than its zlib data can hold", name));
  return {input.path(), unpack({input.path(), std::move(stored), packedSize}, Packing::kZlib),
          size};
}

}  // namespace sphlab
