#include "io/media/png_file.h"

#include <png.h>

#include <stdexcept>
#include <string>

#include "io/file.h"
#include "io/outputs/output_marks.h"

namespace sphlab {

std::string pngOf(const Image& image) {
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  png.width = static_cast<png_uint_32>(image.width);
  png.height = static_cast<png_uint_32>(image.height);
  png.format = PNG_FORMAT_RGB;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&png, bytes.data(), &size, 0, image.rgb.data(), 0, nullptr) == 0) {
    throw std::runtime_error(std::string("cannot encode a picture: ") + png.message);
  }
  bytes.resize(size);
  bytes.insert(mark::kPngChunkOffset, mark::kPngChunk);
  return bytes;
}

void writePng(const std::filesystem::path& path, const Image& image) {
  writeWhole(path, pngOf(image), File::Mode::kReplace);
}

}  // namespace sphlab
