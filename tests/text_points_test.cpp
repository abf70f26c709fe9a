#include <gmock/gmock.h>

#include "io/point_file.h"
#include "support/helpers.h"

namespace sphlab::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class TextPoints : public testing::Test {
 protected:
  static PointFile read(const std::string& text) {
    writeText("points.txt", text);
    return readPointFile("points.txt");
  }

 private:
  ScratchFolder folder_;
};

TEST_F(TextPoints, AreTheSameHoweverTheyWereSaved) {
  for (const char* text : {
           "1.5 -2 3\n0 4.25 -6\n",
           "  1.5   -2\t3\n0\t4.25\t-6",
           "1.5,-2,3\r\n0,4.25,-6\r\n",
           "1.5 , -2 , 3\r0 , 4.25 , -6\r",
           "1.5,\t-2,\t3,\n0,\t4.25,\t-6,\n",
           "1,5;-2;3\n0;4,25;-6\n",
           "1,5\t-2\t3\n0\t4,25\t-6\n",
           "1,5 -2 3\n0 4,25 -6\n",
           "+15e-1|-2|3\n0|4.25|-6.\n",
           "\"1,5\",\"-2\",\"3\"\n\"0\",\"4,25\",\"-6\"\n",
           "\xEF\xBB\xBFx,y,z\n1.5,-2,3\n0,4.25,-6\n",
           "My survey\nSecond try, 2024\n\n# note\n1.5 -2 3\n\n// note\n0 4.25 -6\n,,\n",
           "2\n1.5 -2 3 255 0 0\n0 4.25 -6 0 255 0\n",
           "Title;;\n;;\n\"X\";\"Y\";\"Z\"\n1,5;-2;3\n;;\n0;4,25;-6\n",
           "name,Z,id,y,x,note\n\"a, b\",3,7,-2,1.5,\nc,-6,8,4.25,0,ok\n",
           "\"v\",\"Points:0\",\"Points:1\",\"Points:2\"\n9,1.5,-2,3\n9,0,4.25,-6\n",
           ",x,y,z\n0,1.5,-2,3\n1,0,4.25,-6\n",
           "\tx\ty\tz\n0\t1.5\t-2\t3\n1\t0\t4.25\t-6\n",
           "point name\tx (m)\ty (m)\tz (m)\n\t1.5\t-2\t3\nb c\t0\t4.25\t-6\n",
           "x [m] y [m] z [m]\n1.5 -2 3\n0 4.25 -6\n",
           "x,y,z\nm,m,m\n1.5,-2,3\n0,4.25,-6\n",
           "# id x y z\n7 1.5 -2 3\n9 0 4.25 -6\n",
           "# columns are x y z\n1.5 -2 3\n0 4.25 -6\n",
           "Points in x y z order\n1.5 -2 3\n0 4.25 -6\n",
           "//X,Y,Z\n1.5 -2 3\n0 4.25 -6\n",
           "X,Y,Elev\n1.5,-2,3\n0,4.25,-6\n",
           "x,y,depth # meters\n1.5,-2,3\n0,4.25,-6\n",
           "# x,y,z in meters\n1.5,-2,3\n0,4.25,-6\n",
           "# columns: id x y z\n7 1.5 -2 3\n9 0 4.25 -6\n",
           "x_mm,Y Coordinate,Position[2],Vel:0\nmm,mm,mm,kg/m3\n1.5,-2,3,1\n0,4.25,-6,1\n",
           "color,x,y,z\n#ff0000,1.5,-2,3\n# note\n6\" pipe,0,4.25,-6\n",
           ("Time [s];Np;Nfluid\n0;2;2\n\nPos.x [m];Pos.y [m];Pos.z "
            "[m];Idp\n1.5;-2;3;0\n0;4.25;-6;1\n"),
           "sep=;\nx;y;z\n1,5;-2;3\n0;4,25;-6\n",
       }) {
    SCOPED_TRACE(text);
    const PointFile file = read(text);
    EXPECT_EQ(file.dimensions, 3);
    EXPECT_THAT(file.points, ElementsAre(Point{1.5F, -2, 3}, Point{0, 4.25F, -6}));
  }
}

TEST_F(TextPoints, TwoColumnsAreFlat) {
  for (const char* text :
       {"1 2\n-3 4\n", "id,y,x\n0,2,1\n1,4,-3\n", "x,y,width,height\n1,2,1,1\n-3,4,1,9\n"}) {
    const PointFile file = read(text);
    EXPECT_EQ(file.dimensions, 2);
    EXPECT_THAT(file.points, ElementsAre(Point{1, 2}, Point{-3, 4}));
  }
}

TEST_F(TextPoints, AFileMayHoldNone) {
  for (const char* text : {"", "\n# nothing\n", "x,y,z\n"}) EXPECT_TRUE(read(text).points.empty());
}

TEST_F(TextPoints, SurveyCoordinatesKeepTheirPrecision) {
  std::string text = "0 0 0\n";
  for (int k = 0; k < 10; ++k) text += "596648.06 5243620.0" + std::to_string(k) + " 412.5\n";
  const PointFile file = read(text + "0 0 0\n0 0 0\n0 0 0\n0 0 0\n");
  requirePrecision(file, 0.01);
  EXPECT_NEAR(file.points[2][1] - file.points[1][1], 0.01, 1e-6);
  EXPECT_NEAR(file.origin[1] + file.points[2][1], 5243620.01, 1e-6);
}

TEST_F(TextPoints, ARadiusTooFineForFloatsIsRefused) {
  const PointFile file = read("0.01 0\n0.02 0\n0.03 0\n400000.01 0\n400000.02 0\n");
  EXPECT_THAT(inputErrorOf([&] { requirePrecision(file, 0.012); }), HasSubstr("too far apart"));
  requirePrecision(file, 5);
  requirePrecision(read("0.01 0\n0.02 0\n400000.01 0\n"), 0.012);
}

TEST_F(TextPoints, SaysWhichColumnsItTook) {
  EXPECT_EQ(read("x,y,level\n1,2,3\n").note, "took 'x', 'y' of the 3 columns as 2D coordinates");
  EXPECT_EQ(read("x,y,z\n1,2,3\n").note, "");
}

TEST_F(TextPoints, RowsAcrossTheReadBufferStayWhole) {
  std::string text;
  for (int k = 0; k < 700000; ++k) text += std::to_string(k % 1000) + " -1\r\n";
  const PointFile file = read(text);
  ASSERT_EQ(file.points.size(), 700000U);
  for (std::size_t k = 0; k < file.points.size(); ++k) {
    ASSERT_EQ(file.points[k], (Point{static_cast<float>(k % 1000), -1}));
  }
}

TEST_F(TextPoints, DamageAndAmbiguityAreNamed) {
  for (const auto& [text, reason] : std::vector<std::pair<std::string, const char*>>{
           {"1 2 3\n\n4 nan 6\n", "line 3: y must be a finite number"},
           {"NaN 2 3\n4 5 6\n", "line 1: x must be a finite number"},
           {"x,y\ninf,1\n", "line 2: x must be a finite number"},
           {"1 2 3\n4 5\n", "line 2: expected 3 columns but found 2"},
           {"1 2\n4 5 6\n", "line 2: expected 2 columns but found 3"},
           {"1 2.O 3\n4 5 6\n", "line 1"},
           {"x,y,z\n1,,3\n4,5,6\n", "line 2"},
           {"x,y,z\n1,2,3\n4,5\n", "line 3: expected 3 columns"},
           {"x,y,z\n1,5,2,5,3,5\n", "line 2"},
           {"id,a,b\n1,2,3\n", "name their columns x, y and z"},
           {"id a b\n1 2 3\n", "name their columns x, y and z"},
           {"mass\tpx\tpy\tpz\n1\t0\t0\t0\n", "name their columns"},
           {"Point ID X Y Z\n10 0 0 0\n", "does not match the header"},
           {"x,y,z\n0,0,0\n#N/A,1,1\n", "line 3: x must be"},
           {"x,y,z\nNA,NA,NA\n1,2,3\n", "line 2"},
           {"id,x,y,z\n#1,0,0,0\n", "a row or a comment"},
           {"x,y,z,mass\n0,0,12.5,1\n0,0,1", "line 3: expected 4 columns"},
           {"1,5, 2,5, 0,0\n", "where the numbers"},
           {"596 648,06\t5 243 620,01\t12,5\n", "where the numbers"},
           {"x,y\n\"1,200\",5\n999,5\n", "decimals or thousands"},
           {"100 0 0 0\n101 0 0 1\n103 0 0 2\n", "row number"},
           {"1,234;2.5\n", "ambiguous"},
           {"1 5 5 5\n2 6 6 6\n3 9 9 9\n", "row number"},
           {"1e39 0\n0 0\n0 1\n1 0\n2 2\n", "does not fit a float"},
           {"hello\nworld\n", "line 1: expected rows of x y"},
           {std::string("\xFF\xFE"
                        "1\0 \0",
                        6),
            "unknown format"},
           {std::string(2'000'000, '7'), "longer than"},
       }) {
    EXPECT_THAT(inputErrorOf([&text = text] { read(text); }), HasSubstr(reason));
  }
}

}  // namespace
}  // namespace sphlab::test
