#include "session/playback.h"

#include <algorithm>

#include "sph/tools/tools.h"

namespace sphlab {
namespace {

constexpr auto kAtOnce = WorkloadThread::Urgency::kCutSearchShort;

// A hopeless search must not hold up the change that takes it back.
WorkloadThread::Urgency urgencyOf(const Setting& setting) {
  return setting.steersWater() ? WorkloadThread::Urgency::kAfterStep : kAtOnce;
}

}  // namespace

void Playback::assign(const Assignment& assignment) {
  thread_.request([assignment](OpenWorkload& open) { open.assign(assignment); },
                  urgencyOf(*assignment.setting));
}

void Playback::assignTyped(const Setting& setting, std::string text) {
  thread_.request(
      [&setting, text = std::move(text)](OpenWorkload& open) {
        open.assign({&setting, setting.parse(text)});
      },
      urgencyOf(setting));
}

void Playback::revert(const Setting& setting) {
  thread_.request([&setting](OpenWorkload& open) { open.revert(setting); }, urgencyOf(setting));
}

void Playback::use(UseTool use) {
  use.atOnce = paused_ && infoOf(use.tool).kind != ToolInfo::Kind::kEditsSolids;
  thread_.request([use](OpenWorkload& open) { open.apply(use); });
}

void Playback::release() {
  thread_.request([](OpenWorkload& open) { open.apply(Release{}); });
}

void Playback::reset() {
  thread_.request(&OpenWorkload::reset, kAtOnce);
}

void Playback::restoreDesign() {
  thread_.request(&OpenWorkload::restoreDesign, kAtOnce);
}

void Playback::setPaused(bool paused) {
  paused_ = paused;
  sendPause();
}

void Playback::setHidden(bool hidden) {
  hidden_ = hidden;
  sendPause();
}

void Playback::sendPause() {
  const bool paused = paused_ || hidden_;
  if (std::exchange(pace_.paused, paused) != paused) thread_.setPace(pace_);
}

void Playback::stepOneFrame() {
  if (paused_) thread_.stepOneFrame();
  setPaused(true);
}

void Playback::setSpeedRow(int row) {
  speedRow_ = std::clamp(row, 0, static_cast<int>(kSpeeds.size()) - 1);
  pace_.speed = kSpeeds[speedRow_];
  thread_.setPace(pace_);
}

void Playback::seek(std::int64_t frame) {
  setPaused(true);
  thread_.request([frame](OpenWorkload& open) { open.seek(frame); },
                  WorkloadThread::Urgency::kEvenWhileSeeking);
}

void Playback::seekBy(std::int64_t frames) {
  setPaused(true);
  const auto move = [frames](OpenWorkload& open) {
    if (open.timeline() != nullptr)
      open.seek(static_cast<std::int64_t>(open.timeline()->moments().now) + frames);
  };
  thread_.request(move, WorkloadThread::Urgency::kEvenWhileSeeking);
}

void Playback::holdAfterNextFrame(bool holds) {
  pace_.framesAllowed = holds ? frames_ + 1 : Pace::kNoLimit;
  thread_.setPace(pace_);
}

}  // namespace sphlab
