// What the conformance suite does not reach of the GPU search.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "search/inspect/hash_statistics.h"
#include "search/inspect/verification.h"
#include "support/clouds.h"
#include "support/helpers.h"
#include "support/process.h"

namespace sphlab::test {
namespace {

using testing::HasSubstr;

SearchSettings onGpu(const std::string& assignment = "search.hash=rows") {
  return settingsWith({"search.method=gpu", assignment}).search;
}

TEST(Gpu, ItsDensityMatchesTheCpus) {
  for (const int dimensions : {2, 3}) {
    const auto points = lattice(5000, dimensions, 0.25F, -7);
    NeighborSearch search;
    search.update({points, dimensions, 2}, onGpu());
    const DeviceStatistics device = describeSearch(search).device.value();
    EXPECT_GT(device.densityError, 0);
    EXPECT_LT(device.densityError, 1e-5);
    EXPECT_GT(device.densityMs, 0);
  }
}

// Three levels of the prefix sum.
TEST(Gpu, SumsALargeTable) {
  const auto points = lattice(3000, 3, 0.25F, -7);
  NeighborSearch search;
  search.update({points, 3, 2}, onGpu("search.table_size=5000011"));
  EXPECT_TRUE(verifyLists({points, 3, 2}, search.lists()).passed());
}

// 36 million entries are more than the software renderer's largest buffer.
TEST(Gpu, LongListsAreNeverCutShort) {
  const std::vector<Point> heap(6000, {1, 2, 3});
  NeighborSearch search;
  search.update({heap, 3, 1}, onGpu());
  EXPECT_EQ(search.lists().pairCount(), 6000U * 5999 / 2);
}

TEST(Gpu, RunsWithoutADisplayOrSaysWhyNot) {
  const ScratchFolder folder;
  writeText("points.xyz", "0 0 0\n1 0 0\n5 0 0\n");
  const std::string command =
      program() + " neighbors points.xyz --radius 2 --set search.method=gpu --json";
  const auto result = nlohmann::json::parse(runShell("DISPLAY= " + command).out);
  EXPECT_EQ(result.at("pairs"), 1);
  EXPECT_TRUE(result.contains("gpu_upload_ms") && result.contains("gpu_read_back_ms"));

  const Outcome refused = runShell("__EGL_VENDOR_LIBRARY_FILENAMES=none " + command);
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("needs OpenGL 4.3"));
}

}  // namespace
}  // namespace sphlab::test
