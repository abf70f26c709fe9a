#include <gtest/gtest.h>

#include "ui/panels/pace_words.h"
#include "ui/slider_scale.h"

namespace sphlab::test {
namespace {

TEST(SliderScale, StopsAtRoundValuesWithinItsRange) {
  using Kind = ui::SliderScale::Kind;
  const ui::SliderScale cells{Kind::kLogarithmic, 0.25, 8};
  EXPECT_EQ(cells.valueAt(-1), 0.25);
  EXPECT_EQ(cells.valueAt(cells.travelOf(1.03)), 1);
  EXPECT_EQ(cells.valueAt(cells.travelOf(0.571)), 0.57);
  EXPECT_EQ(cells.valueAt(2), 8);
  const ui::SliderScale table{Kind::kPowersOfTwo, 1, kMaxTableSize};
  EXPECT_EQ(table.valueAt(table.travelOf(1000)), 1024);
  EXPECT_EQ(table.valueAt(1), kMaxTableSize);
}

TEST(Toolbar, SaysRealTimeOnlyIfTheDrawingKeepsUpToo) {
  Snapshot snapshot;
  snapshot.water.emplace();
  EXPECT_EQ(ui::describePace(snapshot, false, 1, 60).first, "Real time");
  EXPECT_EQ(ui::describePace(snapshot, false, 1, 1),
            std::pair(std::string("Slow drawing: 1 fps"), ui::color::kWarning));
  EXPECT_EQ(ui::describePace(snapshot, false, 0.5, 60).first, "Slow motion 0.5×");
}

}  // namespace
}  // namespace sphlab::test
