// The files of a numbered series. `series` is its name without a number, such as out.csv.
#pragma once

#include <filesystem>
#include <map>
#include <optional>

#include "io/draft_folder.h"
#include "io/outputs/outputs.h"

namespace sphlab {

// out.csv as out_0007.csv.
std::filesystem::path numberedPath(const std::filesystem::path& series, std::size_t number);

// The number for which numberedPath gives exactly this file name, in whatever folder.
std::optional<std::size_t> numberInSeries(const std::filesystem::path& series,
                                          const std::filesystem::path& file);

// The existing files with such a name, whoever made them.
std::map<std::size_t, std::filesystem::path> numberedFilesOf(const std::filesystem::path& series);

// Whether one of those is sphlab's own. A link never is.
bool isEarlierFrame(const std::filesystem::path& file, OutputKind kind);

// Writes NAME.ext as NAME_0000.ext and so on. The frames of a first series appear as they come.
// Those that replace a series wait until `finish`, so that a failure leaves the old one whole.
class SeriesWriter {
 public:
  SeriesWriter(std::filesystem::path path, OutputKind kind, Outputs outputs);

  void add(std::string_view bytes);

  // Also removes what is left of a longer series. Without any frame, it changes nothing.
  void finish();

 private:
  std::filesystem::path path_;
  OutputKind kind_;
  Outputs outputs_;
  std::optional<DraftFolder> drafts_;
  std::size_t count_ = 0;
};

}  // namespace sphlab
