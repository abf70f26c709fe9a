#include "ui/capture.h"

#include <fmt/format.h>

#include "core/text.h"
#include "ui/session.h"

namespace sphlab::ui {

void Capture::toggleRecording() {
  if (!recorder_) {
    session_.attempt([&] { recordTo(newDatedPath("recordings", "sphlab", ".csv")); });
    return;
  }
  session_.tell(fmt::format("Saved {} frames to {}", withThousands(recorder_->rowCount()),
                            std::filesystem::absolute(recorder_->path()).string()));
  recorder_.reset();
}

void Capture::recordTo(const std::filesystem::path& path, const Outputs& outputs) {
  recorder_.emplace(path, session_.scene(), session_.renderer(), session_.label, outputs);
}

void Capture::record(const FrameRecord& frame, const std::string& scene) {
  if (!recorder_ || session_.attempt([&] { recorder_->add(frame, scene); })) return;
  recorder_.reset();
  failure_ = session_.notice().text;
}

bool Capture::clipNeedsPicture() const {
  return clip_ && session_.isHeld();
}

void Capture::toggleClip() {
  session_.attempt([&] {
    if (clip_) return finishClip();
    const bool asVideo = VideoEncoder::isAvailable();
    const std::filesystem::path path = newDatedPath("clips", "sphlab", asVideo ? ".mp4" : "");
    if (!asVideo) std::filesystem::create_directory(path);
    clipTo(asVideo ? path : path / "frame.png");
  });
}

void Capture::clipTo(const std::filesystem::path& path, const Outputs& outputs) {
  clip_.emplace(path, outputs);
  session_.holdAfterNextFrame(true);
}

void Capture::addToClip(const Image& picture) {
  if (session_.attempt([&] { clip_->add(picture); })) return session_.holdAfterNextFrame(true);
  failure_ = session_.notice().text;
  clip_.reset();
  session_.holdAfterNextFrame(false);
}

void Capture::finishClip() {
  session_.holdAfterNextFrame(false);
  try {
    clip_->finish();
  } catch (...) {
    clip_.reset();
    throw;
  }
  session_.tell(clip_->pictureCount() == 0
                    ? "No frame ran, so there is no clip"
                    : fmt::format("Saved {} to {}", counted(clip_->pictureCount(), "picture"),
                                  clip_->describeFiles()));
  clip_.reset();
}

}  // namespace sphlab::ui
