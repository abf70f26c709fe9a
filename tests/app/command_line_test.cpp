// The program itself, without a display.
#include <gmock/gmock.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "io/recordings/recorder.h"
#include "support/helpers.h"
#include "support/process.h"

namespace sphlab::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using testing::StartsWith;

class CommandLine : public testing::Test {
 protected:
  static json resultOf(const std::string& arguments) {
    const Outcome outcome = runSphlab(arguments + " --json");
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return json::parse(outcome.out);
  }

 private:
  ScratchFolder folder_;
};

TEST_F(CommandLine, SimulateReportsItsRun) {
  const json result = resultOf("simulate --set fluid.particles=500 dam-break --seconds 0.5");
  EXPECT_EQ(result.at("particles"), 500);
  EXPECT_NEAR(result.at("spacing"), std::sqrt(3.6 * 3.4 / 500), 1e-6);
  EXPECT_EQ(result.at("frames"), 30);
  EXPECT_EQ(result.at("steps"), 30);
  EXPECT_EQ(result.at("simulated_s"), 0.5);
  EXPECT_GT(result.at("wall_s"), 0);
  EXPECT_GT(result.at("mean_compression"), 0);
  EXPECT_GT(result.at("max_speed"), 3);
  EXPECT_EQ(result.at("checksum"),
            resultOf("simulate dam-break --frames 30 --set fluid.particles=500 --set threads=3 "
                     "--set search.hash=teschner")
                .at("checksum"));
}

TEST_F(CommandLine, SetOverridesTheSceneWhichOverridesTheDefaults) {
  writeText("mine.toml", "threads = 3\n[fluid]\nparticles = 40\n");
  const json result = resultOf("simulate mine.toml --frames 1 --set fluid.spacing=0.5");
  EXPECT_EQ(result.at("threads"), 3);
  EXPECT_EQ(result.at("spacing"), 0.5);
}

TEST_F(CommandLine, HonorsOmpNumThreads) {
  const Outcome outcome =
      runShell("OMP_NUM_THREADS=5 " + program() + " simulate pool --frames 1 --json");
  EXPECT_EQ(json::parse(outcome.out).at("threads"), 5);
}

TEST_F(CommandLine, RecordsARowAFrameWithItsSettingsBeside) {
  resultOf(
      "simulate pool --frames 4 --set search.table_size=100 --set search.cell_size=1.5 "
      "--record run.csv");
  EXPECT_THAT(readText("run.csv"), StartsWith("frame,frame_ms,build_ms,query_ms,order_ms,solve_ms,"
                                              "particles,cell_size,table_size,"));
  const std::vector<CsvRow> rows = readCsv("run.csv");
  ASSERT_EQ(rows.size(), 4U);
  EXPECT_EQ(rows[3].at("frame"), "4");
  EXPECT_EQ(rows[3].at("cell_size"), "1.5");
  EXPECT_EQ(rows[3].at("table_size"), "100");
  EXPECT_EQ(rows[3].at("scene"), "pool");
  EXPECT_GT(std::stod(rows[3].at("frame_ms")), std::stod(rows[3].at("solve_ms")));

  const json beside = json::parse(readText("run.json"));
  EXPECT_EQ(beside.at("format_version"), 1);
  EXPECT_EQ(beside.at("settings").at("search.table_size"), 100);
  EXPECT_EQ(beside.at("settings").at("search.hash"), "rows");
  EXPECT_GE(beside.at("machine").at("logical_cores"), 1);
}

TEST_F(CommandLine, EveryRecordedColumnIsDocumented) {
  resultOf("simulate pool --frames 1 --record run.csv");
  const std::string manual = readText(SPHLAB_SOURCE "/docs/files.md");
  const std::vector<CsvRow> rows = readCsv("run.csv");
  for (const auto& [name, value] : rows.at(0)) EXPECT_THAT(manual, HasSubstr('`' + name + '`'));
}

TEST_F(CommandLine, ARecordingNeverOverwrites) {
  for (const std::string existing : {"run.csv", "run.json"}) {
    writeText(existing, "precious");
    const Outcome outcome = runSphlab("simulate pool --frames 1 --record run.csv");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr(existing + " already exists"));
    EXPECT_EQ(readText(existing), "precious");
    std::filesystem::remove(existing);
    EXPECT_FALSE(std::filesystem::exists("run.csv"));
  }
}

TEST(Recorder, TextStaysTextInASpreadsheet) {
  EXPECT_EQ(csvText("pool"), "pool");
  EXPECT_EQ(csvText("a,\"b\""), "\"a,\"\"b\"\"\"");
  EXPECT_EQ(csvText("=1+1"), "\"'=1+1\"");
}

TEST_F(CommandLine, NeighborsCountsPairsAndCandidates) {
  writeText("line.xyz", "0 0 0\n1 0 0\n2 0 0\n50 0 0\n");
  const json result =
      resultOf("neighbors line.xyz --radius 1.5 --repeat 3 --set search.method=brute");
  EXPECT_EQ(result.at("points"), 4);
  EXPECT_EQ(result.at("pairs"), 2);
  EXPECT_EQ(result.at("candidates"), 12);
  EXPECT_EQ(result.at("method"), "brute");
  for (const char* key : {"build_ms", "query_ms", "total_ms", "first_ms", "memory_bytes"}) {
    EXPECT_GT(result.at(key), 0) << key;
  }
  writeText("empty.xyz", "");
  EXPECT_EQ(resultOf("neighbors empty.xyz --radius 1").at("pairs"), 0);
}

TEST_F(CommandLine, NeighborsChoosesARadiusAndSaysSo) {
  std::string text;
  for (int k = 0; k < 3000; ++k) text += std::to_string(k) + " 0\n";
  writeText("line.xyz", text);
  const Outcome outcome = runSphlab("neighbors line.xyz --json");
  EXPECT_THAT(outcome.err, HasSubstr("no --radius given"));
  EXPECT_NEAR(json::parse(outcome.out).at("radius"), 16, 1);
}

TEST_F(CommandLine, BadInputGetsOneMessageAndStatusTwo) {
  writeText("bad.toml", "\n[fluid]\ngravity = 'down'\n");
  writeText("far.xyz", "0 0\n1 1\n2 2\n1e6 1e6\n");
  writeText("bad.xyz", "0 0\nnan 0\n");
  for (const auto& [arguments, reason] : std::vector<std::pair<std::string, std::string>>{
           {"simulate pool", "--frames N or --seconds S"},
           {"simulate pool --frames 0", "--frames must be a whole number from 1"},
           {"simulate pool --frames 1 --seconds 1", "excludes"},
           {"simulate pool --frames 1 --fast", "--fast"},
           {"simulate pool --frames 1 --set search.cell_size=0", "from 0.25 to 8"},
           {"simulate pool --frames 1 --record run.txt", "must end in .csv"},
           {"simulate pool --frames 1 --record nowhere/run.csv", "there is no folder"},
           {"simulate bad.toml --frames 1", "bad.toml, line 3: fluid.gravity must be"},
           {"--set threads=1 simulate pool --frames 1", "simulate must come first"},
           {"neighbors bad.xyz --radius 1", "bad.xyz, line 2"},
           {"neighbors bad.xyz --radius -1", "--radius must be a number"},
           {"neighbors missing.xyz --radius 1", "cannot open missing.xyz"},
           {"neighbors far.xyz --radius 1 --set search.method=grid", "grid declines"},
           {"pool --radius 1", "--radius is for point files"},
           {"bad.xyz", "bad.xyz, line 2"},
           {"lake", "dam-break"},
           {"--set colour=red", "unknown setting 'colour'"},
           {"--screenshot nowhere/a.png", "there is no folder"},
       }) {
    const Outcome outcome = runSphlab(arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_THAT(outcome.err, HasSubstr(reason));
    EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1) << outcome.err;
    EXPECT_EQ(outcome.out, "");
  }
}

TEST_F(CommandLine, HelpListsEverySetting) {
  const Outcome outcome = runSphlab("--help");
  EXPECT_EQ(outcome.status, 0);
  for (const Setting& setting : settingsTable()) EXPECT_THAT(outcome.out, HasSubstr(setting.key));
}

TEST_F(CommandLine, TheWindowSaysWhenThereIsNoDisplay) {
  const Outcome outcome =
      runShell("-u DISPLAY -u SDL_VIDEODRIVER WAYLAND_DISPLAY=none " + program() + " --frames 1");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("needs a display"));
}

}  // namespace
}  // namespace sphlab::test
