#pragma once

#include <filesystem>
#include <limits>
#include <optional>
#include <string_view>
#include <vector>

#include "io/outputs/output_kinds.h"

namespace sphlab {

// The one rule for what a command may write. An output may replace an earlier one of its own kind,
// and with `force` any other file, but never an input, a recording or another output of the
// command. Every refusal is an InputError.
class Outputs {
 public:
  static constexpr std::size_t kUnknownLength = std::numeric_limits<std::size_t>::max();

  Outputs() = default;
  Outputs(std::vector<std::filesystem::path> inputs, bool force)
      : inputs_(std::move(inputs)), force_(force) {}

  // A command claims all that it will write before its work starts. An empty path claims nothing.
  // `option`, such as "--report", is for messages and must outlive this.
  void claim(std::string_view option, const std::filesystem::path& path, OutputKind kind);
  void claimRecording(const std::filesystem::path& csvPath);
  // `path` is out.csv for the frames out_0000.csv and so on.
  void claimSeries(std::string_view option, const std::filesystem::path& path, OutputKind kind,
                   std::size_t length);

  // Writers ask again just before they write, since a file may have appeared during the work.
  void check(const std::filesystem::path& path, OutputKind kind) const;
  void checkFrame(const std::filesystem::path& path, OutputKind kind) const;

  // Checks, and writes the whole file or nothing.
  void write(const std::filesystem::path& path, OutputKind kind, std::string_view bytes) const;

 private:
  struct Claim {
    std::string_view option;
    std::filesystem::path path;
    std::optional<std::size_t> length;  // Of a series.

    bool covers(const std::filesystem::path& file) const;
  };

  void add(Claim claim);

  std::vector<std::filesystem::path> inputs_;
  bool force_ = false;
  std::vector<Claim> claims_;
};

}  // namespace sphlab
