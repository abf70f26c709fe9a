#include "io/file.h"

#include <fmt/chrono.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>

#include "core/error.h"
#include "core/system.h"
#include "core/text.h"

namespace sphlab {
namespace {

std::string failureTo(std::string_view verb, const std::filesystem::path& path) {
  const std::string cause = std::generic_category().message(errno);
  return fmt::format("cannot {} {}: {}", verb, path.string(), cause);
}

}  // namespace

File::File(std::filesystem::path path, Mode mode) : path_(std::move(path)) {
  const char* const letters = mode == Mode::kRead ? "rb" : mode == Mode::kCreate ? "wbx" : "wb";
  file_.reset(openFile(path_, letters));
  if (!file_) throw InputError(failureTo(mode == Mode::kRead ? "open" : "create", path_));
}

std::size_t File::read(std::span<char> buffer) {
  const std::size_t count = std::fread(buffer.data(), 1, buffer.size(), file_.get());
  if (std::ferror(file_.get()) != 0) throw InputError(failureTo("read", path_));
  return count;
}

void File::write(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size() ||
      std::fflush(file_.get()) != 0) {
    throw std::runtime_error(failureTo("write", path_));
  }
}

std::string readFile(const std::filesystem::path& path, std::size_t maxBytes) {
  File file(path, File::Mode::kRead);
  std::string text;
  std::array<char, 1 << 16> chunk{};
  for (std::size_t count = 0; text.size() <= maxBytes && (count = file.read(chunk)) > 0;)
    text.append(chunk.data(), count);
  if (text.size() > maxBytes) {
    throw InputError(
        fmt::format("{} is over the limit of {} bytes", path.string(), withThousands(maxBytes)));
  }
  return text;
}

void writeWhole(const std::filesystem::path& path, std::string_view bytes, File::Mode mode) {
  const bool replaces = mode == File::Mode::kReplace;
  const std::filesystem::path draft = std::filesystem::path(path) += replaces ? ".part" : "";
  File file(draft, mode);
  try {
    File(std::move(file)).write(bytes);  // Closes it: Windows cannot move or remove an open file.
    if (replaces) std::filesystem::rename(draft, path);
  } catch (...) {
    std::error_code ignored;
    std::filesystem::remove(draft, ignored);
    throw;
  }
}

std::string extensionOf(const std::filesystem::path& path) {
  return lowercase(path.extension().string());
}

void requireWritable(const std::filesystem::path& path,
                     std::initializer_list<std::string_view> extensions) {
  if (std::ranges::count(extensions, extensionOf(path)) == 0) {
    throw InputError(fmt::format("the name {} must end in {}", inQuotes(path.string()),
                                 listAlternatives(extensions, std::identity())));
  }
  const std::filesystem::path folder = std::filesystem::absolute(path).parent_path();
  if (!std::filesystem::is_directory(folder)) {
    throw InputError(
        fmt::format("cannot save {}: there is no folder {}", path.string(), folder.string()));
  }
}

std::filesystem::path numberedPath(const std::filesystem::path& path, std::size_t number) {
  return path.parent_path() /
         fmt::format("{}_{:04}{}", path.stem().string(), number, path.extension().string());
}

std::filesystem::path newDatedPath(std::filesystem::path folder, std::string_view stem,
                                   std::string_view extension) {
  if (std::error_code ignored;
      !isWritable(".") || std::filesystem::equivalent(".", homeFolder(), ignored))
    folder = homeFolder() / "Documents" / "sphlab" / folder;
  std::filesystem::create_directories(folder);
  const std::time_t now = std::time(nullptr);
  const std::string name = fmt::format("{}-{:%Y%m%d-%H%M%S}", stem, *std::localtime(&now));
  std::filesystem::path path = folder / fmt::format("{}{}", name, extension);
  for (int number = 2; std::filesystem::exists(path); ++number) {
    path = folder / fmt::format("{}-{}{}", name, number, extension);
  }
  return path;
}

}  // namespace sphlab
