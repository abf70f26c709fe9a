#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace sphlab {

// An open file whose every failure is an exception that names the path and the cause. Failing to
// open or read is an InputError.
class File {
 public:
  enum class Mode { kRead, kCreate, kReplace };  // kCreate never touches an existing file.

  File(std::filesystem::path path, Mode mode);

  // Returns fewer bytes than asked for only at the end.
  std::size_t read(std::span<char> buffer);

  // Hands the bytes to the system at once, so that they survive a crash.
  void write(std::string_view bytes);

  const std::filesystem::path& path() const { return path_; }

 private:
  struct Close {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };

  std::filesystem::path path_;
  std::unique_ptr<std::FILE, Close> file_;
};

// Throws InputError for a file longer than `maxBytes`.
std::string readFile(const std::filesystem::path& path, std::size_t maxBytes);

// If writing fails, there is no new file and an old one is untouched.
void writeWhole(const std::filesystem::path& path, std::string_view bytes, File::Mode mode);

// Such as ".csv", in lower case.
std::string extensionOf(const std::filesystem::path& path);

// Throws InputError unless the path has one of these extensions and its folder exists.
void requireWritable(const std::filesystem::path& path,
                     std::initializer_list<std::string_view> extensions);

// out.csv as out_0007.csv.
std::filesystem::path numberedPath(const std::filesystem::path& path, std::size_t number);

// folder/stem-YYYYMMDD-HHMMSS.extension, numbered if that is taken. Makes the folder: in the
// working directory or, if that is read-only or the home folder, as from a menu, in
// Documents/sphlab.
std::filesystem::path newDatedPath(std::filesystem::path folder, std::string_view stem,
                                   std::string_view extension);

}  // namespace sphlab
