#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "io/clip_writer.h"
#include "io/recorder.h"

namespace sphlab::ui {

class Session;

// Writes a session's frames to files: their timings as a recording, their pictures as a clip.
// Failures become the session's notices, but for those of the members that say they throw.
class Capture {
 public:
  explicit Capture(Session& session) : session_(session) {}

  const std::optional<Recorder>& recorder() const { return recorder_; }
  void toggleRecording();
  void recordTo(const std::filesystem::path& path, const Outputs& outputs = {});  // Throws.
  void record(const FrameRecord& frame, const std::string& scene);

  // While a clip is captured, the water waits for each frame's picture.
  const std::optional<ClipWriter>& clip() const { return clip_; }
  bool clipNeedsPicture() const;
  void addToClip(const Image& picture);
  void toggleClip();
  void clipTo(const std::filesystem::path& path, const Outputs& outputs = {});  // Throws.
  void finishClip();                                                            // Throws.

  // Why a recording or a clip was cut short, if one was.
  const std::optional<std::string>& failure() const { return failure_; }

 private:
  Session& session_;
  std::optional<Recorder> recorder_;
  std::optional<ClipWriter> clip_;
  std::optional<std::string> failure_;
};

}  // namespace sphlab::ui
