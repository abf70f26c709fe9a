// The search through its public header.
#include <gmock/gmock.h>
#include <sphlab/search.h>

#include "support/clouds.h"
#include "support/helpers.h"
#include "support/reference.h"

namespace sphlab::test {
namespace {

using testing::HasSubstr;
using testing::UnorderedElementsAreArray;

TEST(Library, FindsTheNeighborsOfMovingPoints) {
  for (const char* method : {"hash", "map", "kdtree"}) {
    for (const int dimensions : {2, 3}) {
      auto points = lattice(300, dimensions, 0.25F);
      sphlab::Search search({.method = method, .threads = 2});
      for (int step = 0; step < 3; ++step) {
        points[step][0] += 3;
        std::vector<float> coordinates;
        for (const Point& point : points) {
          coordinates.insert(coordinates.end(), point.begin(), point.begin() + dimensions);
        }
        search.update(coordinates, dimensions, 2);
        ASSERT_EQ(search.size(), points.size());
        const std::vector<Indices> expected = referenceLists(points, 2);
        for (std::size_t i = 0; i < points.size(); ++i) {
          const auto list = search.neighbors(i);
          ASSERT_THAT(Indices(list.begin(), list.end()), UnorderedElementsAreArray(expected[i]));
        }
        EXPECT_EQ(search.query({3, 3, 0}, 4.5F).size(),
                  referenceQuery(points, {3, 3, 0}, 4.5F).size());
      }
    }
  }
}

TEST(Library, AllocatesNothingOnceWarm) {
  const std::vector<float> coordinates{0, 0, 1, 1, 2, 2};
  sphlab::Search search({.threads = 2});
  search.update(coordinates, 2, 2);
  const std::size_t before = allocationCount();
  search.update(coordinates, 2, 2);
  EXPECT_EQ(allocationCount(), before);
}

TEST(Library, BadArgumentsThrowAndLeaveItEmpty) {
  EXPECT_THAT(inputErrorOf([] { sphlab::Search({.method = "octree"}); }), HasSubstr("kdtree"));
  EXPECT_THAT(inputErrorOf([] { sphlab::Search({.cellSize = 0.1}); }), HasSubstr("0.25 to 8"));
  EXPECT_THAT(inputErrorOf([] { sphlab::Search({.threads = -1}); }), HasSubstr("threads"));

  sphlab::Search search;
  const std::vector<float> four{0, 0, 1, 1};
  search.update(four, 2, 2);
  EXPECT_THAT(inputErrorOf([&] { search.update(four, 3, 2); }), HasSubstr("multiple"));
  EXPECT_THAT(inputErrorOf([&] { search.update(four, 2, 0); }), HasSubstr("radius"));
  EXPECT_EQ(search.size(), 0U);
  EXPECT_TRUE(search.query({}, 5).empty());
  EXPECT_THROW(search.neighbors(0), std::out_of_range);
}

TEST(Library, TheManualShowsTheExampleThatIsTested) {
  const std::string example = readText(SPHLAB_SOURCE "/tests/library/example.cpp");
  ASSERT_FALSE(example.empty());
  EXPECT_THAT(readText(SPHLAB_SOURCE "/docs/library.md"), HasSubstr(example));
}

}  // namespace
}  // namespace sphlab::test
