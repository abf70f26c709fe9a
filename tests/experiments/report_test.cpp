// Recordings read back, and the reports made from them.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <regex>

#include "experiments/reports/report_files.h"
#include "experiments/summary.h"
#include "io/recordings/recorder.h"
#include "io/scenes/scene_file.h"
#include "support/helpers.h"
#include "support/process.h"

namespace sphlab::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;

class Recordings : public testing::Test {
 protected:
  // Frame k takes k ms. The second half has another table.
  static void record(const std::string& label = "") {
    Recorder recorder("run.csv", {"pool", 2, {}}, "", label);
    for (int k = 1; k <= 200; ++k) {
      FrameRecord frame;
      frame.frameMs = k;
      frame.queryMs = 0.25;
      frame.particles = 1000 + k;
      frame.radius = 0.5;
      frame.tableSize = k <= 100 ? 8192 : 64;
      recorder.add(frame, "pool");
    }
  }
  static void edit(const std::string& path, const std::string& pattern, const std::string& with) {
    writeText(path, std::regex_replace(readText(path), std::regex(pattern), with));
  }
  static std::string error() {
    return inputErrorOf([] { readRecording("run.csv"); });
  }
  static Report report() { return reportOn({readRecording("run.csv")}); }

 private:
  ScratchFolder folder_;
};

TEST_F(Recordings, AreCutWhereASettingChangesButNotWhereWaterIsPoured) {
  record();
  const Report result = report();
  ASSERT_EQ(result.runs.size(), 2U);
  EXPECT_EQ(result.runs[1].settings.search.tableSize, 64U);
  EXPECT_THAT(result.verdict, HasSubstr("A takes 50.5 ms a frame on average, B 2.98 times"));
  using Row = std::vector<std::string>;
  EXPECT_THAT(result.tables[0].rows, Contains(Row{"p95, ms", "95.0", "195"}));
  EXPECT_THAT(result.tables[0].rows, Contains(Row{"Frames a second", "19.8", "6.64"}));
  EXPECT_THAT(result.tables[0].rows, Contains(Row{"1% low, frames a second", "10.0", "5.00"}));
}

TEST_F(Recordings, SurviveASpreadsheet) {
  record();
  const std::string clean = plainTextOf(report());
  edit("run.csv", ",", ";");
  edit("run.csv", "\\.", ",");
  edit("run.csv", ";8192;", ";8.192;");
  edit("run.csv", "frame_ms", "\"Frame_MS\"");
  edit("run.csv", "\n", ";\r\n;;;\r\n");
  writeText("run.csv", "\xEF\xBB\xBFMy timings;;\r\n" + readText("run.csv"));
  EXPECT_EQ(plainTextOf(report()), clean);
}

TEST_F(Recordings, KeepTheirFramesAfterACrash) {
  record();
  edit("run.json", "true", "false");
  std::filesystem::resize_file("run.csv", std::filesystem::file_size("run.csv") - 30);
  const Recording recording = readRecording("run.csv");
  EXPECT_EQ(recording.frames.size(), 199U);
  EXPECT_THAT(recording.notes, Contains(HasSubstr("crash or a full disk")));
}

TEST_F(Recordings, KeepTheirFramesWhenTheDiskFills) {
  const Outcome outcome =
      runShell("prlimit --fsize=4096 " + program() +
               " simulate pool --set fluid.particles=50 --frames 500 --record run.csv");
  EXPECT_EQ(outcome.status, 1);
  const std::size_t kept = readRecording("run.csv").frames.size();
  EXPECT_GT(kept, 10U);
  EXPECT_THAT(outcome.err, HasSubstr("keeps its first " + std::to_string(kept) + " frames"));
}

TEST_F(Recordings, ThatAreDamagedOrNewerNameTheCause) {
  record();
  edit("run.csv", ",7\\.0000,", ",seven,");
  EXPECT_THAT(error(), testing::ContainsRegex("line 8.*frame_ms.*seven"));
  edit("run.csv", ",seven,", ",");
  EXPECT_THAT(error(), testing::ContainsRegex("line 8.*damaged"));
  edit("run.json", "\"format_version\": 1", "\"format_version\": 99");
  EXPECT_THAT(error(), HasSubstr("format 99"));
  writeText("run.json", "{");
  EXPECT_THAT(error(), HasSubstr("run.json is damaged"));
  writeText("run.csv", "x,y\n1,2\n");
  EXPECT_THAT(error(), HasSubstr("not a recording"));
}

TEST_F(Recordings, AreNotReplacedByOtherOutputs) {
  record();
  for (const char* command :
       {"compare pool --trace run.json", "simulate pool --frames 1 --export run.csv"}) {
    EXPECT_THAT(runSphlab(command).err, HasSubstr("belongs to a recording"));
  }
  EXPECT_EQ(readRecording("run.csv").frames.size(), 200U);
}

TEST_F(Recordings, LabelsStayText) {
  const std::string label = R"x(=cmd("<script>alert(1)</script>", 'a'))x";
  record(label);
  EXPECT_THAT(readText("run.csv"), HasSubstr(",\"'=cmd("));
  EXPECT_EQ(readRecording("run.csv").name, label);
  Report result = report();
  result.command = shellCommandOf(std::vector<std::string>{"printf", "%s", label});
  EXPECT_THAT(htmlOf(result), HasSubstr("&#60;script&#62;alert(1)"));
  EXPECT_THAT(htmlOf(result), Not(HasSubstr("<script")));
  EXPECT_EQ(runShell(result.command).out, label);
  result.title = label;
  result.figures = {{{"name", label}}, {{"fluid.gravity", std::string("-3")}}};
  const std::string field = csvText(label);
  EXPECT_EQ(csvOf(result),
            "sphlab_report,name,fluid.gravity\n" + field + "," + field + ",\n" + field + ",,-3\n");
  EXPECT_EQ(nlohmann::json::parse(chromeTraceOf(result))["traceEvents"][0]["args"]["name"],
            "A: " + label);
}

TEST_F(Recordings, BecomeATraceOfFramesAndStages) {
  record();
  double frames = 0;
  double queries = 0;
  const auto trace = nlohmann::json::parse(chromeTraceOf(report()));
  for (const auto& event : trace.at("traceEvents")) {
    if (event.at("name") == "Frame") frames += event.at("dur").get<double>();
    if (event.at("name") == "Query") queries += event.at("dur").get<double>();
  }
  EXPECT_EQ(frames, 20'100'000);
  EXPECT_EQ(queries, 50'000);
}

TEST_F(Recordings, OfFormatOneStillOpen) {
  const Recording recording = readRecording(SPHLAB_SOURCE "/tests/samples/recording-1.csv");
  EXPECT_EQ(recording.frames.size(), 3U);
  EXPECT_EQ(recording.frames[2].settings.search.cellSize, 1.5);
  EXPECT_EQ(recording.name, "Sample, with a comma");
  EXPECT_THAT(recording.notes, testing::IsEmpty());
}

TEST_F(Recordings, RefuseACompanionWithACountOutOfRange) {
  writeText("run.csv", readText(SPHLAB_SOURCE "/tests/samples/recording-1.csv"));
  for (const char* count : {"/format_version", "/machine/logical_cores", "/machine/memory_bytes"}) {
    auto companion =
        nlohmann::json::parse(readText(SPHLAB_SOURCE "/tests/samples/recording-1.json"));
    companion[nlohmann::json::json_pointer(count)] = 2.5e53;
    writeText("run.json", companion.dump());
    EXPECT_THAT(inputErrorOf([] { readRecording("run.csv"); }), HasSubstr("run.json is damaged"))
        << count;
  }
}

TEST_F(Recordings, CompareSweepAndReportWriteAPageFiguresAndCharts) {
  record();
  for (const std::string command :
       {"compare pool --set fluid.particles=300 --frames 2 --b search.hash=sum",
        "sweep pool --set fluid.particles=300 --vary threads=1,2", "report run.csv"}) {
    const Outcome outcome =
        runSphlab(command + " --json --report out.html --csv out.csv --plots .");
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    const auto result = nlohmann::json::parse(outcome.out);
    const std::string page = readText("out.html");
    EXPECT_LT(page.find("<h1>" + result.at("summary").get<std::string>()), page.find("<svg"));
    EXPECT_THAT(page, HasSubstr("sphlab " + command));
    EXPECT_THAT(page, Not(testing::ContainsRegex("src=|href=")));
    const bool isSweep = command.starts_with("sweep");
    const char* const figure = isSweep ? "high_ms" : "mean_ms";
    const double last = result.at(isSweep ? "cases" : "runs").at(1).at(figure);
    EXPECT_NEAR(std::stod(readCsv("out.csv").at(1).at(figure)), last, 1e-5 * last);
    EXPECT_THAT(page, HasSubstr(readText(isSweep ? "whole-frame.svg" : "frame-times.svg")));
    if (!command.starts_with("compare")) continue;
    EXPECT_LE(result.at("ratio_low"), result.at("ratio"));
    EXPECT_LE(result.at("ratio"), result.at("ratio_high"));
    EXPECT_EQ(result.at("same_workload"), true);
  }
}

TEST(Thinning, KeepsEverySpikeOfAnHour) {
  std::vector<double> times(216'000, 5);
  times[777] = 90;
  times[215'999] = 1;
  const auto points = thinKeepingSpikes(times, 500);
  EXPECT_LE(points.size(), 1000U);
  EXPECT_THAT(points, Contains(glm::dvec2(778, 90)));
  EXPECT_THAT(points, Contains(glm::dvec2(216'000, 1)));
}

}  // namespace
}  // namespace sphlab::test
