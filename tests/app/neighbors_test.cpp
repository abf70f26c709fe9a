// `sphlab neighbors` with a radius for each point, a second set and --pairs.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <random>

#include "support/helpers.h"
#include "support/process.h"

namespace sphlab::test {
namespace {

using testing::HasSubstr;
using Ball = std::array<double, 4>;  // x, y, z and the radius.

// On a grid of eighths, so that floats are exact, and as far from zero as survey data.
std::vector<Ball> writeBalls(const std::string& path, std::size_t count, double shift,
                             unsigned seed) {
  std::mt19937 random(seed);
  const auto eighths = [&](unsigned most) { return static_cast<double>(1 + random() % most) / 8; };
  std::vector<Ball> balls(count);
  std::string text = "x,y,z,h\n";
  for (Ball& ball : balls) {
    ball = {5e6 + shift + eighths(80), eighths(80), eighths(80),
            eighths(random() % 20 == 0 ? 60 : 8)};
    text += fmt::format("{}\n", fmt::join(ball, ","));
  }
  writeText(path, text);
  return balls;
}

TEST(NeighborsCommand, WritesThePairsThatBruteForceFinds) {
  const ScratchFolder folder;
  const std::vector<Ball> first = writeBalls("a.csv", 400, 0, 1);
  const std::vector<Ball> other = writeBalls("b.csv", 300, 3, 2);
  for (const int mode : {0, 1, 2, 3}) {
    const bool hasRadii = mode % 2 == 1;
    const bool hasSecond = mode >= 2;
    const Outcome outcome = runSphlab(fmt::format(
        "neighbors a.csv {} {} --pairs pairs.csv --repeat 1 --json --set search.cell_size=auto",
        hasRadii ? "--radius-column h" : "--radius 1.5", hasSecond ? "--against b.csv" : ""));
    ASSERT_EQ(outcome.status, 0) << outcome.err;

    const std::vector<CsvRow> rows = readCsv("pairs.csv");
    const std::vector<Ball>& second = hasSecond ? other : first;
    std::size_t pairs = 0;
    for (std::size_t i = 0; i < first.size(); ++i) {
      for (std::size_t j = hasSecond ? 0 : i + 1; j < second.size(); ++j) {
        double squared = 0;
        for (std::size_t axis = 0; axis < 3; ++axis)
          squared += std::pow(first[i][axis] - second[j][axis], 2);
        if (std::sqrt(squared) >= (hasRadii ? std::max(first[i][3], second[j][3]) : 1.5)) continue;
        const CsvRow& row = rows.at(pairs++);
        ASSERT_EQ(row.at("i") + " " + row.at("j"), fmt::format("{} {}", i, j)) << mode;
        ASSERT_NEAR(std::stod(row.at("distance")), std::sqrt(squared), 1e-6);
      }
    }
    EXPECT_GT(pairs, 500U);
    EXPECT_EQ(rows.size(), pairs);
    EXPECT_EQ(nlohmann::json::parse(outcome.out).at("pairs"), pairs);
  }
}

TEST(NeighborsCommand, TakesEmptyAndFlatSets) {
  const ScratchFolder folder;
  writeText("none.xyz", "");
  writeText("flat.xyz", "0 0\n5 5\n");
  writeText("solid.xyz", "9 5 5 3\n9 5 5 0.5\n");
  const auto pairsOf = [](const std::string& files) {
    const Outcome outcome = runSphlab("neighbors " + files + " --radius 1 --pairs pairs.csv");
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return readText("pairs.csv");
  };
  EXPECT_EQ(pairsOf("none.xyz --against flat.xyz"), "i,j,distance\n");
  EXPECT_EQ(pairsOf("flat.xyz --against none.xyz"), "i,j,distance\n");
  EXPECT_EQ(pairsOf("flat.xyz --against solid.xyz --against-columns 2,3,4"),
            "i,j,distance\n1,1,0.5\n");
}

TEST(NeighborsCommand, RefusesWhatWouldBeWrongOrLost) {
  const ScratchFolder folder;
  writeText("a.csv", "x,y,h\n0,0,1\n1,0,0\n");
  writeText("b.csv", "x,y,h\n0,0,1\n");
  writeText("far.csv", "x,y,h\n0,0,1\n1,0,1\n2,0,1\n100000000,0,1\n100000003,0,1\n");
  writeText("mine.csv", "i,j,distance\n3,4,1\n0,1,1\n");
  for (const auto& [arguments, reason] : std::vector<std::pair<std::string, std::string>>{
           {"a.csv --radius-column h", "point 2 has the radius 0"},
           {"far.csv --radius-column h", "too far apart"},
           {"b.csv --radius-column h --radius 1", "excludes"},
           {"a.csv --against b.csv --pairs b.csv --force", "b.csv"},
           {"a.csv --pairs mine.csv", "--force"},
           {"a.csv --pairs pairs.txt", ".csv"}}) {
    const Outcome outcome = runSphlab("neighbors " + arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_THAT(outcome.err, HasSubstr(reason));
  }
  EXPECT_EQ(readText("b.csv"), "x,y,h\n0,0,1\n");
}

}  // namespace
}  // namespace sphlab::test
