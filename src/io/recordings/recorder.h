#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "io/file.h"
#include "io/outputs/outputs.h"
#include "world/frame_record.h"

namespace sphlab {

inline constexpr int kRecordingFormat = 1;

// Writes NAME.csv, a row a frame, and beside it NAME.json with the format, settings and machine.
class Recorder {
 public:
  // What is recorded, as the recording starts.
  struct Subject {
    std::string name;
    int dimensions;
    Settings settings;
  };

  // `renderer` names the OpenGL device, and is empty without a window. Throws InputError, leaving
  // all as it was, if `outputs` refuses either file.
  Recorder(const std::filesystem::path& csvPath, const Subject& subject, std::string_view renderer,
           std::string_view label, const Outputs& outputs = {});

  // Marks the recording as finished, unless a write has failed.
  ~Recorder();
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;

  void add(const FrameRecord& frame, std::string_view sceneName);

  const std::filesystem::path& path() const { return csv_.path(); }
  std::size_t rowCount() const { return rowCount_; }

 private:
  File csv_;
  std::string labelField_;
  std::string finishedJson_;  // Empty once a write has failed.
  std::size_t rowCount_ = 0;
};

// One CSV field that a spreadsheet shows as text and never runs as a formula.
std::string csvText(std::string_view text);

// In quotes, for JSON.
std::string jsonString(const std::string& text);

}  // namespace sphlab
