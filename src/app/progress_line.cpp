#include "app/progress_line.h"

#include <fmt/format.h>

#include <cstdio>
#include <string>

#include "core/system/system.h"

namespace sphlab {
namespace {

constexpr const char* kEraseLine = "\r\x1b[K";

}  // namespace

ProgressLine::ProgressLine() : onTerminal_(isTerminal(stderr)) {}

ProgressLine::~ProgressLine() {
  if (!activity_.empty()) std::fputs(kEraseLine, stderr);
}

void ProgressLine::show(std::string_view activity, double done) {
  if (!onTerminal_ || (activity == activity_ && sinceShown_.elapsedMs() < 100)) return;
  if (activity != activity_) sinceStart_ = {};
  activity_ = activity;
  sinceShown_ = {};
  constexpr std::size_t kWidth = 30;
  const double seconds = sinceStart_.elapsedSeconds();
  const std::string remaining =
      seconds > 1 && done > 0 ? fmt::format(", about {:.0f} s left", seconds * (1 - done) / done)
                              : "";
  fmt::print(stderr, "{}{} [{:<{}}] {:.0f}%{}", kEraseLine, activity,
             std::string(static_cast<std::size_t>(done * kWidth), '#'), kWidth, 100 * done,
             remaining);
}

}  // namespace sphlab
