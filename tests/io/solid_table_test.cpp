#include "io/scenes/solid_table.h"

#include <gmock/gmock.h>

#include "io/scenes/mesh_file.h"
#include "io/scenes/scene_file.h"
#include "io/scenes/scene_writer.h"
#include "support/helpers.h"
#include "support/meshes.h"
#include "world/saved_water.h"

namespace sphlab::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class SolidTables : public testing::Test {
 protected:
  SolidTables() {
    std::filesystem::create_directories("own/meshes");
    writeText("own/meshes/ring.obj", TestMesh::ring(1, 0.3, 8).asObj());
    writeText("own/meshes/box.stl", TestMesh::box({1, 2, 3}).asStl());
    writeText("own/meshes/sheet.obj", TestMesh::sheet(2).asObj());
  }

  // The solids start on line 3.
  static Scene sceneOf(int dimensions, const std::string& solids) {
    writeText("own/scene.toml",
              fmt::format("dimensions = {}\nfluid.particles = 300\n{}", dimensions, solids));
    return loadScene("own/scene.toml");
  }

  const ScratchFolder folder;
  const std::string flat =
      "[[paddle]]\npoints = [[5, 0], [6, 0], [5.5, 0.3], [5, 2]]\nswing = [0.2, 0]\nperiod = 2\n"
      "[[body]]\ncenter = [8, 2]\nradius = 0.2\npivot = [8, 2]\nmotor = -1.5\n"
      "[[body.part]]\nmin = [7, 1.9]\nmax = [9, 2.1]\nangle = 30\n"
      "[[body]]\npoints = [[1, 3], [2, 3.1], [1.3, 3.3], [1, 4]]\n";
  const std::string deep =
      "[[obstacle]]\nshape = 'mesh'\nfile = 'meshes/sheet.obj'\ncenter = [8, 1, 1]\n"
      "[[body]]\npivot = [5, 3, 1]\naxis = [0, 1, 1]\npart = [{center = [5, 3, 1], radius = 0.1},"
      "{file = 'meshes/box.stl', scale = 0.2, center = [6, 3, 1], angle = [10, 20, 30]}]\n"
      "[[body]]\nfile = 'meshes/ring.obj'\nscale = 0.5\ncenter = [2, 3.6, 1.5]\n"
      "[[body]]\nfile = 'builtin:ring.obj'\ncenter = [8, 3, 1.5]\n";
};

TEST_F(SolidTables, EveryFormComesBackAsItWasSavedAnywhere) {
  std::filesystem::create_directories("far/far/away");
  for (const int dimensions : {2, 3}) {
    const Scene scene = sceneOf(dimensions, dimensions == 2 ? flat : deep);
    for (const std::string place : {"", "own/", "far/", "far/far/away/"}) {
      const std::string path = fmt::format("{}{}.toml", place, dimensions);
      saveScene(path, scene);
      EXPECT_EQ(loadScene(path).solids, scene.solids) << path;
      EXPECT_THAT(readText(path), testing::StartsWith("format = 2"));
    }
  }
  std::filesystem::rename("own", "moved");
  EXPECT_EQ(loadScene("moved/3.toml").solids.size(), 4U);
}

TEST_F(SolidTables, TheSampleOpens) {
  const Scene scene = loadScene(SPHLAB_SOURCE "/tests/samples/scene-2-solids.toml");
  ASSERT_EQ(scene.solids.size(), 2U);
  EXPECT_NEAR(scene.solids[0].shape(3).bounds().max[1], 1.5, 1e-3);
  EXPECT_EQ(scene.solids[1].parts.size(), 2U);
  EXPECT_EQ(Solid(scene.solids[1], 3, 0.1F).spin, glm::vec3(0, -2, 0));
}

TEST_F(SolidTables, SavedWaterKeepsThemWhereTheyAreAndMoving) {
  for (const int dimensions : {2, 3}) {
    Simulation simulation(sceneOf(dimensions, dimensions == 2 ? flat : deep));
    runFor(simulation, 0.7);
    saveScene(fmt::format("{}.toml", dimensions), setUpWithWater(simulation));
    const Simulation resumed(loadScene(fmt::format("{}.toml", dimensions)));
    for (std::size_t k = 0; k < simulation.state().solids.size(); ++k) {
      const Solid& before = simulation.state().solids[k];
      const Solid& after = resumed.state().solids.at(k);
      EXPECT_LT(glm::distance(before.massCenter(), after.massCenter()), 1e-3) << k;
      EXPECT_LT(glm::distance(before.spin, after.spin), 1e-5) << k;
      const glm::vec3 point = before.center + 0.3F;
      EXPECT_NEAR(before.trueShape().surfaceNear(point, 9).distance,
                  after.trueShape().surfaceNear(point, 9).distance, 1e-3)
          << k;
    }
  }
}

TEST_F(SolidTables, AMeshsOriginGoesToItsCenterAndFacesMayBeConcave) {
  writeText("own/l.obj",
            "v 0 0 0\nv 3 0 0\nv 3 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 900 900 900\nf -5/1 -4/1 -3/1 "
            "-2/1 -7/1 -6/1\n");
  const Shape shape =
      sceneOf(3, "[[obstacle]]\nfile = 'l.obj'\nscale = 0.5\ncenter = [4, 1, 1]\nangle = 90")
          .solids[0]
          .shape(3);
  EXPECT_NEAR(shape.area(), 2, 1e-5);
  EXPECT_NEAR(shape.bounds().min[0], 3, 1e-5);
  EXPECT_NEAR(shape.bounds().max[1], 2.5, 1e-5);
  EXPECT_EQ(loadMesh("own/l.obj").mesh.get(), shape.assembly->parts[0].mesh);
}

TEST_F(SolidTables, AMistakeIsNamedWithItsLine) {
  const std::string ring = readText("own/meshes/ring.obj");
  writeText("own/cut.obj", ring.substr(0, ring.size() - 6));
  writeText("own/cut.stl", readText("own/meshes/box.stl").substr(0, 300));
  writeText("own/points.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\n");
  writeText("own/speck.obj", "v 0 0 0\nv 0 0 0\nv 0 1 0\nf 1 2 3\n");
  const std::string ball = "[[body]]\ncenter = [5, 2]\nradius = 1\n";
  std::string many = "[[body]]\n";
  for (int k = 0; k < 65; ++k) many += "[[body.part]]\ncenter = [5, 2]\nradius = 1\n";
  for (const auto& [dimensions, text, line, reason] :
       std::vector<std::tuple<int, std::string, int, std::string>>{
           {2, "[[obstacle]]\npoints = [[1, 1], [2, 2], [2, 1], [1, 2]]", 4, "crosses itself"},
           {2, "[[body]]\npoints = [[0, 0], [2, 0], [2, 2], [1, 0], [0, 2]]", 4, "crosses itself"},
           {2, "[[body]]\npoints = [[1, 1], [2, 2], [3, 3]]", 4, "no area"},
           {2, "[[body]]\npoints = [[1, 1], [2, 2], [1, 1]]", 4, "3 to 1000"},
           {2, "[[body]]\npoints = [[1, 1],\n[2, 2, 2], [1, 3]]", 5, "must be [x, y]"},
           {3, "[[body]]\npoints = [[1, 1], [2, 2], [1, 3]]", 4, "is for 2D"},
           {2, "[[body]]\nfile = 'meshes/ring.obj'", 4, "is for 3D"},
           {3, "[[obstacle]]\nfile = 'gone.obj'", 4, "gone.obj"},
           {3, "[[obstacle]]\nfile = 'cut.obj'", 4, "truncated"},
           {3, "[[obstacle]]\nfile = 'cut.stl'", 4, "truncated"},
           {3, "[[obstacle]]\nfile = 'points.obj'", 4, "no faces"},
           {3, "[[obstacle]]\nfile = 'speck.obj'", 4, "three different corners"},
           {3, "[[obstacle]]\nfile = 'meshes/ring.obj'\nscale = 1e8", 4, "must reach"},
           {3, "[[obstacle]]\nfile = 'meshes/ring.obj'\ncenter = [50, 0, 0]", 3,
            "outside the tank"},
           {3, "[[body]]\nfile = 'meshes/ring.obj'\nscale = 1000", 3, "scale = 0.001"},
           {3, "[[body]]\nfile = 'meshes/sheet.obj'", 4, "is open"},
           {3, "[[body]]\n[[body.part]]\nfile = 'meshes/sheet.obj'", 3, "is open"},
           {2, ball + "motor = 1", 3, "needs a pivot"},
           {2, ball + "pivot = [5, 2]\nmotor = 200", 3, "over 100 m/s"},
           {2, ball + "pivot = [5, 20]", 3, "outside the tank"},
           {2, ball + "pivot = [5, 2]\naxis = [0, 1]", 7, "in 3D"},
           {2, ball + "[[body.part]]\ndensity = 3", 7, "unknown key"},
           {2, many, 196, "at most 64 parts"}}) {
    const auto load = [count = dimensions, &solids = text] { sceneOf(count, solids); };
    EXPECT_THAT(inputErrorOf(load),
                AllOf(HasSubstr(fmt::format("scene.toml, line {}:", line)), HasSubstr(reason)));
  }
}

}  // namespace
}  // namespace sphlab::test
