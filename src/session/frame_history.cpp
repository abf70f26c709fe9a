#include "session/frame_history.h"

#include <fmt/format.h>

namespace sphlab {
namespace {

void append(std::deque<FrameRecord>& frames, const FrameRecord& frame) {
  frames.push_back(frame);
  if (frames.size() > FrameHistory::kLength) frames.pop_front();
}

}  // namespace

Summary Stretch::summaryOf(double FrameRecord::*time) const {
  std::vector<double> values;
  values.reserve(frames.size());
  for (const FrameRecord& frame : frames) values.push_back(frame.*time);
  return summarize(std::move(values));
}

std::string describeChange(const Stretch& before, const Stretch& now) {
  if (before.frames.empty() || now.frames.empty()) return {};
  std::string text;
  const auto note = [&](std::string_view label, const std::string& from, const std::string& to) {
    if (from != to) text += fmt::format("{}{} {} › {}", text.empty() ? "" : ", ", label, from, to);
  };
  note("Scene", before.scene, now.scene);
  const auto settingsOf = [](const Stretch& stretch) {
    Settings settings = stretch.frames.back().settings;
    settings.fluid.particles = stretch.frames.back().particles;
    settings.fluid.spacing = 0;
    return settings;
  };
  const auto compare = [&](const Setting& setting) {
    note(setting.label, setting.format(setting.get(settingsOf(before))),
         setting.format(setting.get(settingsOf(now))));
  };
  for (const Setting& setting : settingsTable()) compare(setting);
  compare(radiusSetting());
  return text;
}

bool isSameWorkload(const Stretch& a, const Stretch& b) {
  return !a.frames.empty() && !b.frames.empty() && a.scene == b.scene &&
         a.frames.back().settings.fluid == b.frames.back().settings.fluid &&
         a.frames.back().settings.radius == b.frames.back().settings.radius;
}

void FrameHistory::add(const FrameRecord& frame, const std::string& scene) {
  append(frames_, frame);
  if (scene != current_.scene ||
      (!current_.frames.empty() && frame.settings != current_.frames.back().settings)) {
    current_ = {scene, {}};
  }
  if (!frame.mixed) append(current_.frames, frame);
}

}  // namespace sphlab
