#include "io/points/unpacker.h"

#include <fmt/format.h>
#define ZLIB_CONST
#include <zlib.h>

namespace sphlab {
namespace {

class Unpacker : public ByteSource {
 public:
  Unpacker(InputStream packed, Packing packing) : packed_(std::move(packed)), packing_(packing) {
    constexpr int kExpectGzip = 16;
    if (inflateInit2(&stream_, MAX_WBITS + (isGzip() ? kExpectGzip : 0)) != Z_OK)
      throw std::bad_alloc();
  }
  ~Unpacker() override { inflateEnd(&stream_); }
  Unpacker(const Unpacker&) = delete;
  Unpacker& operator=(const Unpacker&) = delete;

  std::size_t read(std::span<char> buffer) override {
    stream_.next_out = reinterpret_cast<Bytef*>(buffer.data());
    stream_.avail_out = static_cast<uInt>(buffer.size());
    while (stream_.avail_out > 0 && inflateSome()) {
    }
    const std::size_t count = buffer.size() - stream_.avail_out;
    unpacked_ += count;
    if (isGzip()) checkLimits();
    return count;
  }

  std::unique_ptr<ByteSource> again(std::string_view activity) const override {
    std::optional<InputStream> packed = packed_.again(activity);
    return packed ? unpack(std::move(*packed), packing_) : nullptr;
  }

 private:
  bool isGzip() const { return packing_ == Packing::kGzip; }
  const char* name() const { return isGzip() ? "gzip" : "zlib"; }

  // False at the end.
  bool inflateSome() {
    const std::string_view bytes = packed_.peek(1 << 16);
    if (isBetweenStreams_ && bytes.empty()) return false;
    if (isBetweenStreams_ && bytes[0] == '\0') {  // Archivers pad with zeros.
      packed_.take(std::min(bytes.find_first_not_of('\0'), bytes.size()));
      return true;
    }
    stream_.next_in = reinterpret_cast<const Bytef*>(bytes.data());
    stream_.avail_in = static_cast<uInt>(bytes.size());
    const int status = inflate(&stream_, Z_NO_FLUSH);
    packed_.take(bytes.size() - stream_.avail_in);
    if (status == Z_MEM_ERROR) throw std::bad_alloc();
    if (status == Z_BUF_ERROR) packed_.fail(fmt::format("the {} data is truncated", name()));
    if (status != Z_OK && status != Z_STREAM_END) {
      packed_.fail(fmt::format("the {} data is damaged: {}", name(),
                               stream_.msg != nullptr ? stream_.msg : zError(status)));
    }
    isBetweenStreams_ = status == Z_STREAM_END;
    if (isBetweenStreams_) inflateReset(&stream_);
    return true;
  }

  // The second limit keeps a small file from taking long. Real points shrink far less.
  void checkLimits() const {
    constexpr std::uint64_t kMostGigabytes = 4;
    constexpr std::uint64_t kMostMegabytesAtAnyRatio = 500;
    constexpr std::uint64_t kMostRatio = 50;
    if (unpacked_ > kMostGigabytes * 1'000'000'000) {
      packed_.fail(fmt::format("the gzip data unpacks past the limit of {} GB; unpack it first",
                               kMostGigabytes));
    }
    if (unpacked_ > kMostMegabytesAtAnyRatio * 1'000'000 &&
        unpacked_ > kMostRatio * packed_.position()) {
      packed_.fail(
          fmt::format("the gzip data unpacks to over {} times its size, and past the limit "
                      "of {} MB for such data; unpack it first, if you trust it",
                      kMostRatio, kMostMegabytesAtAnyRatio));
    }
  }

  InputStream packed_;
  Packing packing_;
  z_stream stream_{};
  bool isBetweenStreams_ = true;
  std::uint64_t unpacked_ = 0;
};

}  // namespace

std::unique_ptr<ByteSource> unpack(InputStream packed, Packing packing) {
  return std::make_unique<Unpacker>(std::move(packed), packing);
}

}  // namespace sphlab
