#include <fmt/format.h>
#include <gmock/gmock.h>

#include "io/points/point_file.h"
#include "io/points/unclear_columns.h"
#include "io/workload_file.h"
#include "support/helpers.h"
#include "support/process.h"

namespace sphlab::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

class PointColumns : public testing::Test {
 protected:
  static PointFile read(const std::string& text, std::string_view columns = {}) {
    writeText("points.txt", text);
    return readPointFile("points.txt", columns);
  }

  static std::optional<UnclearColumns> questionAbout(const std::string& text,
                                                     std::string_view columns = {}) {
    try {
      read(text, columns);
    } catch (const UnclearColumns& question) {
      return question;
    }
    return std::nullopt;
  }

  static RawPoint firstPointOf(const PointFile& file) {
    RawPoint point = file.origin;
    for (std::size_t axis = 0; axis < 3; ++axis) point[axis] += file.exact.at(0)[axis];
    return point;
  }

 private:
  ScratchFolder folder_;
};

TEST_F(PointColumns, WhatTheRulesLeaveOpenIsAskedAndColumnsSettleIt) {
  struct Case {
    const char* text;
    const char* reason;
    const char* columns;
    RawPoint first;
  };
  for (const Case& open : std::vector<Case>{
           {"id,a,b\n1,2,3\n", "no x and y", "a,B", {2, 3}},
           {"id a b\n1 2 3\n", "no x and y", "3,2", {3, 2}},
           {"# id a b\n1 2 3\n", "no x and y", "a,b", {2, 3}},
           {"mass\tpx\tpy\tpz\n1\t2\t3\t4\n", "no x and y", "px,py,pz", {2, 3, 4}},
           {",0,1,2\n0,4,5,6\n", "no x and y", "2,3,4", {4, 5, 6}},
           {",1,2,3\n1,4,5,6\n", "no x and y", "2,3,4", {4, 5, 6}},
           {"id,x,y\n1,4,5\n2,0,1\nSumme,4,6\n", "line 4 has the label 'Summe'", "x,y", {4, 5}},
           {"x,y,note\n4,5,\n0,1,\n0,1,min\n4,5,max\n",
            "line 4 has the label 'min'",
            "x,y",
            {4, 5}},
           {"n;x;y\n;4;5\n;0;1\n\u5408\u8A08;4;6\n", "line 4 has the label", "x,y", {4, 5}},
           {"\"V1\" \"V2\"\n\"1\" 4 5\n", "no x and y", "V1,V2", {4, 5}},
           {"# of x and y\n1 2 3 4\n", "or a sentence", "1,2", {1, 2}},
           {"x,y,h\n1,2,3\n", "'h' may or may not be z", "x,y", {1, 2}},
           {"x,y,height,width\n1,2,3,4\n", "'height' may", "x,y", {1, 2}},
           {"x,y,ground_z\n1,2,3\n", "'ground_z' may", "x,y,ground_z", {1, 2, 3}},
           {"x,y,x,y\n1,2,3,4\n", "could be", "3,4", {3, 4}},
           {"Point ID X Y Z\n10 1 2 3\n", "does not match", "2,3,4", {1, 2, 3}},
           {"x,y,z\n7,1,2,3\n9,4,5,6\n", "has 4 columns but the header has 3", "2,3,4", {1, 2, 3}},
           {"7 1 2 3\n2 0 0 1\n9 0 0 2\n4 0 0 3\n", "whole numbers", "2,3,4", {1, 2, 3}},
           {".1 1 2 3\n.2 0 0 1\n.4 0 0 2\n.5 0 0 3\n.7 0 0 4\n", "a time", "2,3,4", {1, 2, 3}},
           {".1 1 2 3\n.1 0 0 1\n.1 0 0 2\n.1 0 0 3\n.1 0 0 4\n",
            "never changes",
            "2,3,4",
            {1, 2, 3}},
           {"1 .5 .25\n2 0 1\n3 0 2\n4 0 3\n5 0 4\n", "row number", "2,3", {0.5, 0.25}},
           {"A,1,2\nB,3,4\n", "column 1 holds no plain numbers", "2,3", {1, 2}},
           {".5 1 2 3\n4 5 6 7\n", "a point must be a row, not a column", "1,2,3", {0.5, 1, 2}},
           {"2\nmelt\n1 2 .5 1 3\n2 2 0 0 0\n", "two whole numbers", "3,4,5", {0.5, 1, 3}},
       }) {
    SCOPED_TRACE(open.text);
    const std::optional<UnclearColumns> question = questionAbout(open.text);
    EXPECT_THAT(question ? question->what() : "",
                AllOf(HasSubstr(open.reason), HasSubstr("--columns")));
    EXPECT_EQ(firstPointOf(read(open.text, open.columns)), open.first);
  }
}

TEST_F(PointColumns, TheQuestionHasTheNamesAndTheFirstRows) {
  std::string text = "Title\nid;a;b\n";
  for (int k = 0; k < 9; ++k) text += fmt::format("{};0,5;\"{}\"\n", k, -k);
  const UnclearColumns question = questionAbout(text).value_or(UnclearColumns(""));
  EXPECT_THAT(question.names, ElementsAre("id", "a", "b"));
  ASSERT_EQ(question.firstRows.size(), 6U);
  EXPECT_THAT(question.firstRows[5], ElementsAre("5", "0,5", "-5"));
  EXPECT_THAT(questionAbout("A 1 2\n").value_or(question).names, ElementsAre("", "", ""));
}

TEST_F(PointColumns, WrongColumnsAreNamed) {
  for (const auto& [columns, reason] : std::vector<std::pair<const char*, const char*>>{
           {"x", "two or three"},
           {"1,2,3,4", "two or three"},
           {"x,,y", "two or three"},
           {"0,1", "no column 0"},
           {"1,4", "no column 4"},
           {"x,w", "no column is named 'w'"},
           {"x,1", "column 1 is chosen twice"},
       }) {
    EXPECT_THAT(inputErrorOf([&columns = columns] { read("x,y,z\n1,2,3\n", columns); }),
                HasSubstr(reason));
  }
}

TEST_F(PointColumns, ColumnsReachEveryUseOfAPointFileAndNoScene) {
  writeText("ids.txt", "9 0 0 1\n2 0.5 0 1\n5 7 0 1\n1 7 7 1\n");
  EXPECT_EQ(runSphlab("neighbors ids.txt --radius 1").status, 2);
  EXPECT_THAT(runSphlab("neighbors ids.txt --radius 1 --columns 2,3,4 --json").out,
              testing::ContainsRegex("\"pairs\": ?1,"));
  EXPECT_EQ(loadWorkload("ids.txt", {}, "2,3")->cloud().dimensions, 2);
  EXPECT_THAT(inputErrorOf([] { loadWorkload("pool", {}, "1,2"); }), HasSubstr("for point files"));
}

TEST_F(PointColumns, SaysWhichColumnsItTook) {
  EXPECT_EQ(read("x,y,level\n1,2,3\n").note, "took 'x', 'y' of the 3 columns as 2D coordinates");
  EXPECT_EQ(read("x,y,z\n1,2,3\n").note, "");
}

TEST_F(PointColumns, SaysWhenItTookADoubtfulRowAsAPoint) {
  EXPECT_EQ(read("1,2,3\n4,5,6\n7,8,9\n").note, "took '1,2,3' as a point, not a header");
  EXPECT_THAT(read("id,a,b\n1,4,5\n2,0,1\nSumme,4,6\n", "a,b").note, HasSubstr("label 'Summe'"));
}

TEST_F(PointColumns, OrdinaryWordsAndNumbersDoNotMakeARowDoubtful) {
  for (const char* text : {
           "x,y,mass\n0,0,1\n1,0,2\n2,0,NA\n",
           "x,y,mass\n0,0,1\n1,0,2\n2,0,nan\n",
           "id,x,y\n1,0,0\n2,1,0\nBM1,2,0\n",
           "x,y,note\n0,0,\n1,0,wall\n2,0,\n",
           "x,y,note\n0,0,gate\n1,0,\n2,0,wall\n",
           "x,y,z\n1,2,3\n0.5,0,0\n0,0,0\n",
           "1.0,2.0,3.0\n0.5,0,0\n0,0,0\n",
           "3\n1 2 3\n0.5 0 0\n0 0 0\n",
       }) {
    EXPECT_EQ(read(text).points.size(), 3U) << text;
  }
}

TEST_F(PointColumns, AHeaderAfterManyCommentsCounts) {
  std::string text;
  for (int k = 0; k < 500; ++k) text += "# remark\n";
  EXPECT_EQ(firstPointOf(read(text + "# id y x\n5 1 2\n")), (RawPoint{2, 1}));
}

TEST_F(PointColumns, AnExtraColumnIsReadAndIsNoCoordinate) {
  for (const auto& [text, column] : std::vector<std::pair<const char*, const char*>>{
           {"x,y,h\n1.5,2,0.25\n3,4.5,0.5\n", "h"},
           {"Radius;x;y\n0,25;1,5;2\n0,5;3;4,5\n", "radius"},
           {"1.5 2 0.25\n3 4.5 0.5\n", "3"},
           {"0.25 1.5 2 0\n0.5 3 4.5 0\n", "1"},
           {"2\nProperties=species:S:1:r:R:1:pos:R:3\nH 0.25 1.5 2 0\nO 0.5 3 4.5 0\n", "r"},
           {"OFF\n2 0 0\n1.5 2 0.25\n3 4.5 0.5\n", "z"},
           {"ply\nformat ascii 1.0\nelement vertex 2\nproperty float x\nproperty float y\n"
            "property float r\nend_header\n1.5 2 0.25\n3 4.5 0.5\n",
            "R"},
       }) {
    writeText("points.txt", text);
    const PointFile file = readPointFile("points.txt", "", {.extraColumn = column});
    EXPECT_THAT(file.points, ElementsAre(Point{1.5F, 2}, Point{3, 4.5F})) << text;
    EXPECT_THAT(file.extras, ElementsAre(0.25, 0.5)) << text;
  }
}

TEST_F(PointColumns, AnExtraColumnThatCannotBeReadIsNamed) {
  writeText("points.txt", "x,y,z,r\n1,2,3,0.5\n4,5,6,\n");
  const auto errorOf = [](const char* columns, const char* extra) {
    return inputErrorOf([&] { readPointFile("points.txt", columns, {.extraColumn = extra}); });
  };
  EXPECT_THAT(errorOf("", "h"), AllOf(HasSubstr("no column is named 'h'"), HasSubstr("4 'r'")));
  EXPECT_THAT(errorOf("", "5"), HasSubstr("no column 5"));
  EXPECT_THAT(errorOf("", "r"), HasSubstr("line 3: the chosen column must be a finite number"));
  EXPECT_THAT(errorOf("x,y,z", "z"), HasSubstr("column 3 is chosen twice"));
}

}  // namespace
}  // namespace sphlab::test
