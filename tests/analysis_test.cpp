#include <gmock/gmock.h>

#include <numeric>

#include "analysis/rate_meter.h"
#include "analysis/timing_chart.h"
#include "analysis/walkthrough.h"
#include "support/helpers.h"
#include "support/reference.h"

namespace sphlab::test {
namespace {

FrameRecord frameTaking(double milliseconds, const std::vector<std::string>& assignments = {}) {
  FrameRecord frame;
  frame.frameMs = frame.queryMs = milliseconds;
  frame.settings = settingsWith(assignments);
  return frame;
}

TEST(Summary, UsesTheNearestRank) {
  std::vector<double> values(200);
  std::iota(values.rbegin(), values.rend(), 1);
  const Summary summary = summarize(values);
  EXPECT_EQ(summary.mean, 100.5);
  EXPECT_EQ(summary.p50, 100);
  EXPECT_EQ(summary.p95, 190);
  EXPECT_EQ(summary.p99, 198);
  EXPECT_EQ(summary.max, 200);
  EXPECT_EQ(summarize({7}).p50, 7);
  EXPECT_EQ(summarize({}).max, 0);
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

TEST(Walkthrough, ItsArraysFitTogether) {
  const Walkthrough model;
  const Walkthrough::Arrays arrays = model.build();
  EXPECT_EQ(arrays.cells[3], (Cell{-1, 0, 0}));
  for (std::size_t slot = 0; slot < arrays.counts.size(); ++slot) {
    EXPECT_EQ(arrays.starts[slot + 1] - arrays.starts[slot], arrays.counts[slot]);
    for (std::uint32_t place = arrays.starts[slot]; place < arrays.starts[slot + 1]; ++place) {
      EXPECT_EQ(arrays.slots[arrays.order[place]], slot);
    }
  }
}

TEST(Walkthrough, OnlyTheTutorialsBugCountsTwice) {
  Walkthrough model;
  const std::uint32_t victim = model.victimOfBug(0).value();
  EXPECT_GT(model.query(model.build(), victim, true).neighbors.size(),
            referenceLists(model.points, 1)[victim].size());

  for (model.settings.hash = 0; model.settings.hash < kHashFunctions.size();
       ++model.settings.hash) {
    for (const std::uint32_t size : {1U, 7U, 16U}) {
      model.settings.tableSize = size;
      for (std::uint32_t point = 0; point < model.points.size(); ++point) {
        EXPECT_THAT(model.query(model.build(), point, false).neighbors,
                    testing::UnorderedElementsAreArray(referenceLists(model.points, 1)[point]));
      }
    }
  }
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
