// The command `validate`, on coarse water.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "experiments/reports/validation_report.h"
#include "support/helpers.h"
#include "support/process.h"

namespace sphlab::test {
namespace {

using testing::HasSubstr;

TEST(Validate, PassesWaterThatFallsLikeTheExperiment) {
  const ScratchFolder folder;
  const Outcome outcome = runSphlab("validate --only column --set fluid.spacing=0.04 --json");
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  const auto result = nlohmann::json::parse(outcome.out);
  EXPECT_EQ(result.at("passed"), true);
  ASSERT_EQ(result.at("errors").size(), 3U);
  EXPECT_EQ(result["errors"][0]["bound"], "15.0%, 25.0%");
}

TEST(Validate, FailsSyrupAndStillWritesItsOutputs) {
  const ScratchFolder folder;
  const Outcome outcome = runSphlab(
      "validate --only column,energy --set fluid.spacing=0.1 --set fluid.viscosity=1 "
      "--report out.html --plots .");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("out of bounds: Column front"));
  EXPECT_THAT(outcome.out, testing::ContainsRegex("Column front: [^\n]*FAIL: both"));
  EXPECT_THAT(outcome.out, testing::ContainsRegex("Highest energy[^\n]*pass"));
  EXPECT_THAT(readText("out.html"), HasSubstr("FAIL: both"));
  EXPECT_THAT(readText("column-front.svg"), HasSubstr("</svg>"));
}

TEST(Validate, RefusesWhatItsCasesCannotTake) {
  const ScratchFolder folder;
  for (const auto& [options, cause] :
       {std::pair("--only pond", "slosh"), {"--set fluid.gravity=0", "fluid.gravity"}}) {
    const Outcome outcome = runSphlab(std::string("validate ") + options);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  }
}

// So few particles never reach some probes.
TEST(Validate, DrawsTheChartsThatItAnnouncesAndFailsWhatItCannotMeasure) {
  const Validation result =
      validate({}, std::array{parseAssignment("fluid.particles=10"), parseAssignment("threads=1")},
               {kNeverCancel});
  std::vector<std::string> titles(result.report.charts.size());
  std::ranges::transform(result.report.charts, titles.begin(), &Chart::title);
  EXPECT_EQ(titles, validationChartTitles());
  EXPECT_THAT(result.failures, testing::Contains("Pool pressure, worst probe"));
}

}  // namespace
}  // namespace sphlab::test
