#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include "io/outputs/draft_folder.h"
#include "io/outputs/outputs.h"

namespace sphlab {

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
