#include "experiments/judging.h"

#include <gmock/gmock.h>

#include <cmath>
#include <random>

namespace sphlab::test {
namespace {

std::vector<double> exponentialsOf(std::vector<double> logs) {
  for (double& value : logs) value = std::exp(value);
  return logs;
}

TEST(Judging, GivesTheGeometricMeanWithStudentsInterval) {
  // The standard error is 0.1 / sqrt(3). Tables give t = 5.841 for 99%, and 12.924 for 99.9%.
  const std::vector<double> ms = exponentialsOf({0.9, 1.1, 0.9, 1.1});
  const Estimate time = estimate(ms);
  EXPECT_NEAR(std::log(time.value), 1, 1e-12);
  EXPECT_NEAR(std::log(time.low), 1 - 0.5841 / std::sqrt(3), 1e-4);
  EXPECT_NEAR(std::log(time.high), 1 + 0.5841 / std::sqrt(3), 1e-4);
  const Verdict oneOfTen = judge(std::vector<double>(4, 1), ms, 10);
  EXPECT_NEAR(std::log(oneOfTen.ratio.high), 1 + 1.2924 / std::sqrt(3), 1e-4);
  EXPECT_EQ(oneOfTen.key(), "a_faster");
}

TEST(Judging, NeitherAStallNorASlowSpellHidesADifference) {
  const std::vector<double> a{1, 1.01, 30, 0.99, 3, 3.02, 2.98, 3};
  const std::vector<double> b{1.1, 1.1, 1.1, 1.1, 3.3, 3.3, 3.3, 3.3};
  EXPECT_EQ(judge(a, b).key(), "a_faster");
  EXPECT_NEAR(judge(a, b).ratio.value, 1.1, 0.005);
}

TEST(Judging, UnderTwoPercentIsNoDifferenceHoweverCertain) {
  for (const auto& [ratio, key] : {std::pair(1.019, "no_difference"),
                                   {0.981, "no_difference"},
                                   {1.021, "a_faster"},
                                   {0.979, "b_faster"}}) {
    EXPECT_EQ(judge(std::vector<double>(8, 1), std::vector<double>(8, ratio)).key(), key) << ratio;
  }
}

TEST(Judging, NoiseAloneIsADifferenceAboutOnceInAHundred) {
  std::mt19937 random(1);
  std::lognormal_distribution<double> noise(0, 0.2);
  for (const std::size_t rounds : {4, 8, 12, 60}) {
    int falseAlarms = 0;
    for (int trial = 0; trial < 10000; ++trial) {
      std::vector<double> ms(rounds);
      for (double& each : ms) each = noise(random);
      const Verdict verdict = judge(std::vector<double>(rounds, 1), ms);
      falseAlarms += verdict.kind == Verdict::Kind::kNoDifference ? 0 : 1;
    }
    EXPECT_NEAR(falseAlarms, 100, 35) << rounds;
  }
}

TEST(Judging, EveryCaseHasTheSameMeanPlaceInTwoRounds) {
  std::vector<std::size_t> places(7);
  for (const std::size_t round : {4, 5}) {
    const std::vector<std::size_t> order = turnOrder(7, round);
    for (std::size_t place = 0; place < 7; ++place) places.at(order.at(place)) += place;
  }
  EXPECT_THAT(places, testing::Each(6));
  EXPECT_NE(turnOrder(7, 4), turnOrder(7, 6));
}

}  // namespace
}  // namespace sphlab::test
