#include <gmock/gmock.h>

#include <numeric>

#include "experiments/summary.h"

namespace sphlab::test {
namespace {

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
  EXPECT_EQ(summarize(std::vector<double>()).max, 0);
}

}  // namespace
}  // namespace sphlab::test
