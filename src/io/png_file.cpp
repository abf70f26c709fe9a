#include "io/png_file.h"

#include <stb_image_write.h>

#include <new>
#include <string>

#include "io/file.h"

namespace sphlab {

void writePng(const std::filesystem::path& path, const Image& image) {
  std::string bytes;
  const auto append = [](void* context, void* data, int size) {
    static_cast<std::string*>(context)->append(static_cast<char*>(data),
                                               static_cast<std::size_t>(size));
  };
  if (stbi_write_png_to_func(append, &bytes, image.width, image.height, 3, image.rgb.data(), 0) ==
      0) {
    throw std::bad_alloc();
  }
  writeWhole(path, bytes, File::Mode::kReplace);
}

}  // namespace sphlab
