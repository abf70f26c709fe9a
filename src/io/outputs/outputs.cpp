#include "io/outputs/outputs.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/error.h"
#include "core/system/system.h"
#include "core/text.h"
#include "io/draft_folder.h"
#include "io/file.h"
#include "io/outputs/series.h"

namespace sphlab {
namespace {

// By any spelling or link, whether or not it exists yet.
bool isSameFile(const std::filesystem::path& a, const std::filesystem::path& b) {
  std::error_code ignored;
  return std::filesystem::equivalent(a, b, ignored) || destinationOf(a) == destinationOf(b);
}

[[noreturn]] void refuseToSave(const std::filesystem::path& path, std::string_view reason) {
  throw InputError(fmt::format("cannot save {}: {}", path.string(), reason));
}

[[noreturn]] void askForForce(const std::filesystem::path& path, std::string_view reason) {
  throw InputError(
      fmt::format("{} already exists, and {}; choose another name, or add --force to replace it",
                  path.string(), reason));
}

void requireExtension(const std::filesystem::path& path, OutputKind kind) {
  const std::vector<std::string_view> extensions = extensionsOf(kind);
  if (std::ranges::count(extensions, extensionOf(path)) == 0) {
    throw InputError(fmt::format("the name {} must end in {}", inQuotes(path.string()),
                                 listAlternatives(extensions)));
  }
}

void requirePlaceForFile(const std::filesystem::path& path) {
  std::error_code error;
  const std::filesystem::path folder = destinationOf(path).parent_path();
  if (!std::filesystem::is_directory(folder, error))
    refuseToSave(path, "there is no folder " + folder.string());
  if (!isWritable(folder)) refuseToSave(path, "the folder " + folder.string() + " is read-only");
  const std::filesystem::file_status status = std::filesystem::status(path, error);
  if (!status_known(status)) refuseToSave(path, error.message());
  if (is_directory(status)) refuseToSave(path, "it is a folder");
  if (is_other(status)) refuseToSave(path, "it is a device or a pipe, not a file");
}

}  // namespace

void Outputs::check(const std::filesystem::path& path, OutputKind kind) const {
  requireExtension(path, kind);
  requirePlaceForFile(path);
  const bool isTaken = exists(std::filesystem::symlink_status(path));
  if (isPartOfRecording(path) || isPartOfRecording(destinationOf(path))) {
    throw InputError(
        fmt::format("{} {}belongs to a recording, which is never overwritten; choose another name",
                    path.string(), isTaken ? "already exists and " : ""));
  }
  for (const std::filesystem::path& input : inputs_) {
    if (isSameFile(path, input)) {
      throw InputError(fmt::format(
          "{} would replace {}, an input of this command, which is never overwritten; choose "
          "another name",
          path.string(), input.string()));
    }
  }
  if (!isTaken || force_) return;
  if (!isEarlierOutput(path, kind))
    askForForce(path, "sphlab does not know it as an earlier output of this kind");
  if (!isWritable(path)) askForForce(path, "is read-only");
}

void Outputs::checkFrame(const std::filesystem::path& path, OutputKind kind) const {
  check(path, kind);
  if (!force_ && std::filesystem::is_symlink(path)) askForForce(path, "is a link, not a frame");
}

void Outputs::write(const std::filesystem::path& path, OutputKind kind,
                    std::string_view bytes) const {
  check(path, kind);
  writeWhole(path, bytes, File::Mode::kReplace);
}

void Outputs::claim(std::string_view option, const std::filesystem::path& path, OutputKind kind) {
  if (path.empty()) return;
  check(path, kind);
  add({option, path, std::nullopt});
}

void Outputs::claimRecording(const std::filesystem::path& csvPath) {
  if (csvPath.empty()) return;
  claim("--record", csvPath, OutputKind::kRecording);
  claim("--record", recordingJsonOf(csvPath), OutputKind::kRecordingJson);
}

void Outputs::claimSeries(std::string_view option, const std::filesystem::path& path,
                          OutputKind kind, std::size_t length) {
  requireExtension(path, kind);
  checkFrame(numberedPath(path, 0), kind);
  for (const auto& [number, file] : numberedFilesOf(path)) {
    // Past the end, earlier frames will be removed and other files left alone.
    if (number < length || isEarlierFrame(file, kind)) checkFrame(file, kind);
  }
  add({option, path, length});
}

bool Outputs::Claim::covers(const std::filesystem::path& file) const {
  if (!length) return isSameFile(path, file);
  const std::optional<std::size_t> number = numberInSeries(path, destinationOf(file));
  return number && *number < *length && isSameFile(numberedPath(path, *number), file);
}

void Outputs::add(Claim claim) {
  for (const Claim& other : claims_) {
    const Claim& wider = claim.length ? claim : other;
    const Claim& single = claim.length ? other : claim;
    if (wider.covers(single.path)) {
      throw InputError(fmt::format("{} and {} name the same file, {}", other.option, claim.option,
                                   single.path.string()));
    }
  }
  claims_.push_back(std::move(claim));
}

}  // namespace sphlab
