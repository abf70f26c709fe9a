#include <gmock/gmock.h>

#include "session/rate_meter.h"
#include "support/helpers.h"
#include "ui/panels/timing_chart.h"

namespace sphlab::test {
namespace {

FrameRecord frameTaking(double milliseconds, const std::vector<std::string>& assignments = {}) {
  FrameRecord frame;
  frame.frameMs = frame.queryMs = milliseconds;
  frame.settings = settingsWith(assignments);
  return frame;
}

TEST(FrameHistory, AStretchHoldsOnlyWholeFramesOfOneSetting) {
  FrameHistory history;
  for (int k = 0; k < 400; ++k) history.add(frameTaking(1), "pool");
  const Stretch before = history.current();
  EXPECT_EQ(before.frames.size(), FrameHistory::kLength);

  FrameRecord mixed = frameTaking(100, {"search.table_size=64"});
  mixed.mixed = true;
  history.add(mixed, "pool");
  history.add(frameTaking(3, {"search.table_size=64"}), "pool");
  EXPECT_EQ(history.current().summaryOf(&FrameRecord::frameMs).mean, 3);
  EXPECT_EQ(describeChange(before, history.current()), "Table size auto › 64");
  EXPECT_TRUE(isSameWorkload(before, history.current()));

  history.add(frameTaking(3, {"fluid.gravity=2"}), "pool");
  EXPECT_FALSE(isSameWorkload(before, history.current()));
}

TEST(TimingChart, ShowsBaselineAndPresentOnOneScale) {
  FrameHistory history;
  for (int k = 0; k < 20; ++k) history.add(frameTaking(40), "pool");
  const Stretch baseline = history.current();
  for (int k = 0; k < 300; ++k) history.add(frameTaking(2, {"search.cell_size=2"}), "pool");

  const Chart chart = timingChart(history, baseline);
  const auto barsOfHeight = [&](double height) {
    return std::ranges::count_if(chart.bars,
                                 [&](const Bar& bar) { return bar.to.y - bar.from.y == height; });
  };
  EXPECT_EQ(barsOfHeight(40), 20);
  EXPECT_EQ(barsOfHeight(2), 300);
  EXPECT_EQ(chart.captions.size(), 2U);
  EXPECT_GE(chart.y.max, 40);
  EXPECT_LE(timingChart(history, std::nullopt).y.max, 5);
}

TEST(RateMeter, DividesTotalsInsteadOfAveragingRates) {
  RateMeter meter;
  const Clock::time_point start;
  meter.observe(10, start);
  meter.observe(11, start + std::chrono::milliseconds(1));
  EXPECT_FALSE(meter.rate());
  meter.observe(12, start + std::chrono::seconds(4));
  EXPECT_EQ(meter.rate(), 0.5);
}

}  // namespace
}  // namespace sphlab::test
