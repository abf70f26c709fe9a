#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "world/frame_record.h"

namespace sphlab {

struct Recording {
  std::string name;  // Its label, or else its file's name.
  std::vector<FrameRecord> frames;
  std::vector<std::string> scenes;  // That occur in it.
  // From the JSON file beside it, if that is there.
  std::string machine;
  std::string renderer;
  std::vector<std::string> notes;  // What was missing or cut short.
};

// Whether the file starts like a recording, as opposed to points.
bool looksLikeRecording(const std::filesystem::path& path);

// Also reads one that a spreadsheet has saved again. Throws InputError.
Recording readRecording(const std::filesystem::path& path);

}  // namespace sphlab
