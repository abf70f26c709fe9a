#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "world/frame_record.h"

namespace sphlab {

struct RecordingColumn {
  std::string_view name;
  std::function<std::string(const FrameRecord&)> write;
  // Also takes what a spreadsheet has made of the field. Throws InputError.
  std::function<void(std::string_view field, FrameRecord&)> read;
  bool isRequired = false;
};

// In the file's order. After them come `label` and `scene`, the only ones with the user's own text.
std::span<const RecordingColumn> recordingColumns();

}  // namespace sphlab
