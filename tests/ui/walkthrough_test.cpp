#include <gmock/gmock.h>

#include <numeric>

#include "support/reference.h"
#include "ui/lesson/walkthrough.h"

namespace sphlab::test {
namespace {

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

}  // namespace
}  // namespace sphlab::test
