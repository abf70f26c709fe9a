// What the panels see and do, with the real simulation thread but no window.
#include "ui/session.h"

#include <gmock/gmock.h>

#include "support/clouds.h"
#include "support/helpers.h"
#include "ui/slider_scale.h"

namespace sphlab::test {
namespace {

using testing::HasSubstr;

class Session : public testing::Test {
 protected:
  void start(const Scene& scene, std::optional<std::uint64_t> frameLimit = std::nullopt) {
    session.emplace(
        ui::Session::Start{std::make_unique<Simulation>(scene), {}, frameLimit, "", [] {}});
  }
  void set(const std::string& assignment) { session->assign(parseAssignment(assignment)); }
  bool until(FunctionRef<bool(const Snapshot&)> condition) {
    return eventually([&] {
      session->update();
      return condition(session->snapshot());
    });
  }
  bool untilTableIs(std::uint32_t size) {
    return until(
        [&](const Snapshot& s) { return s.statistics && s.statistics->table.tableSize == size; });
  }

  ScratchFolder folder;
  std::optional<ui::Session> session;
};

TEST_F(Session, RetuningLiveLeavesTheWaterAlone) {
  const Scene scene = sceneWith("dam-break", {"fluid.particles=2000"});
  start(scene, 60);
  session->setHidden(false);
  for (const std::uint32_t size : {3, 500, 64}) {
    set("search.table_size=" + std::to_string(size));
    set("threads=" + std::to_string(1 + size % 3));
    ASSERT_TRUE(untilTableIs(size));
  }
  ASSERT_TRUE(until([&](const Snapshot&) { return session->isFinished(); }));

  Simulation alone(scene);
  for (int frame = 0; frame < 60; ++frame) alone.runFrame();
  Snapshot expected;
  capture(alone, Interest{}, expected);
  EXPECT_TRUE(session->snapshot().particles == expected.particles);
}

// One step at this size would take minutes, so the test only ends if that step is abandoned.
TEST_F(Session, AHopelessSearchCanBeTakenBack) {
  start(sceneWith("pool", {"fluid.particles=2000000", "search.table_size=1", "threads=1"}));
  session->setHidden(false);
  ASSERT_TRUE(until([](const Snapshot& s) { return !s.particles.empty(); }));
  std::this_thread::sleep_for(std::chrono::milliseconds(300));
  set("search.table_size=1048576");
  EXPECT_TRUE(untilTableIs(1048576));
}

TEST_F(Session, WhilePausedItStepsAndShowsNewSettings) {
  start(sceneWith("pool", {"fluid.particles=500"}));
  session->setPaused(true);
  session->setHidden(false);
  for (std::uint64_t frame = 1; frame <= 2; ++frame) {
    session->stepOneFrame();
    ASSERT_TRUE(until([&](const Snapshot& s) { return s.frame == frame; }));
  }
  set("search.table_size=7");
  ASSERT_TRUE(untilTableIs(7));
  session->setColorBy(ColorBy::kNeighbors);
  ASSERT_TRUE(until([](const Snapshot& s) { return s.colorBy == ColorBy::kNeighbors; }));

  double neighbors = 0;
  for (const Point& particle : session->snapshot().particles) neighbors += particle[3];
  EXPECT_NEAR(neighbors / 500, session->snapshot().statistics->candidates.neighbors, 1e-9);
  EXPECT_EQ(session->snapshot().frame, 2U);
}

TEST_F(Session, ChangedSettingsOutliveTheScene) {
  start(sceneWith("pool", {}));
  set("fluid.particles=1");
  ASSERT_TRUE(until([](const Snapshot& s) { return s.particles.size() == 1; }));
  set("search.table_size=9");
  session->open("dam-break-3d");
  ASSERT_TRUE(until([](const Snapshot& s) { return s.dimensions == 3; }));
  EXPECT_EQ(session->snapshot().particles.size(), 1U);
  EXPECT_TRUE(untilTableIs(9));
}

TEST_F(Session, AFailedRestartLeavesTheWaterRunning) {
  start(sceneWith("pool", {"fluid.particles=500"}));
  session->setHidden(false);
  set("fluid.gravity=3");
  set("fluid.spacing=100");
  ASSERT_TRUE(until([&](const Snapshot&) { return session->notice().isError; }));
  EXPECT_THAT(session->notice().text, HasSubstr("must fit the tank"));
  EXPECT_EQ(session->scene().settings.fluid.particles, 500U);
  const std::uint64_t frame = session->snapshot().frame;
  EXPECT_TRUE(until([&](const Snapshot& s) { return s.frame > frame + 4; }));
  EXPECT_EQ(session->history().frames().back().settings.fluid.gravity, 3);
}

TEST_F(Session, TheSelectionFollowsItsParticleUntilARestart) {
  start(sceneWith("dam-break", {"fluid.particles=1000"}));
  session->setHidden(false);
  session->select(900);
  for (const std::uint64_t frame : {5, 40}) {
    ASSERT_TRUE(until([&](const Snapshot& s) { return s.frame >= frame && s.inspection; }));
    const Snapshot& snapshot = session->snapshot();
    const auto index = std::ranges::find(snapshot.roles, Role::kSelected) - snapshot.roles.begin();
    EXPECT_EQ(snapshot.marks.at(index).id, 900U);
    EXPECT_NEAR(snapshot.inspection->position[1], snapshot.particles[index][1], 0.02);
  }
  set("fluid.particles=1");
  ASSERT_TRUE(until([](const Snapshot& s) { return s.particles.size() == 1 && s.search; }));
  EXPECT_FALSE(session->selected());
  EXPECT_FALSE(session->snapshot().inspection);
}

TEST_F(Session, VerifiesRunningOrPaused) {
  start(sceneWith("dam-break-3d", {"fluid.particles=700", "search.method=bvh"}));
  for (const bool hidden : {true, false}) {
    session->setHidden(hidden);
    session->tell("");
    session->verify();
    ASSERT_TRUE(until([&](const Snapshot&) { return !session->notice().text.empty(); }));
    EXPECT_THAT(session->notice().text, HasSubstr("Verified: all 700 particles"));
  }
}

TEST_F(Session, OpensPointsAndOutlivesAMethodThatDeclines) {
  writeText("far.xyz", "0 0 0\n1 0 0\n0 1 0\n900000 900000 900000\n");
  writeText("bad.xyz", "0 0\n1 nan\n");
  start(sceneWith("pool", {"fluid.particles=100", "search.method=sorted"}));
  session->setHidden(false);
  session->open("bad.xyz");
  ASSERT_TRUE(until([&](const Snapshot&) { return session->notice().isError; }));
  EXPECT_THAT(session->notice().text, HasSubstr("bad.xyz, line 2"));
  EXPECT_EQ(session->scene().name, "pool");

  session->open("far.xyz");
  ASSERT_TRUE(until([](const Snapshot& s) { return s.isStill; }));
  EXPECT_THAT(session->notice().text, HasSubstr("chose a radius"));
  set("search.method=kdtree");
  session->assign({&radiusSetting(), 1.2});
  ASSERT_TRUE(until([](const Snapshot& s) { return s.statistics && s.radius() == 1.2F; }));
  EXPECT_EQ(session->snapshot().statistics->candidates.neighbors, 1);

  set("search.method=grid");
  ASSERT_TRUE(until([&](const Snapshot&) { return session->notice().isError; }));
  EXPECT_THAT(session->notice().text, HasSubstr("grid declines"));
  EXPECT_EQ(searchMethods()[session->scene().settings.search.method].name, "kdtree");
  EXPECT_FALSE(session->isHalted());
}

TEST_F(Session, ARadiusThatDoesNotFitGoesBackAndLeavesTheSearchAlone) {
  Scene scene = sceneWith("pool", {"search.method=bvh"});
  const std::vector<Point> points = lattice(200000, 2, 0);
  scene.stillPoints = std::make_shared<Array<Point>>(points.begin(), points.end());
  scene.settings.radius = 2;
  start(scene);
  ASSERT_TRUE(until([](const Snapshot& s) { return s.search.has_value(); }));
  session->assign({&radiusSetting(), 1000});
  ASSERT_TRUE(until([&](const Snapshot&) { return session->notice().isError; }));
  EXPECT_EQ(session->scene().settings, scene.settings);
}

TEST_F(Session, QuickRecordingsGetTheirOwnFiles) {
  start(sceneWith("pool", {"fluid.particles=100"}));
  for (int toggle = 0; toggle < 6; ++toggle) session->capture().toggleRecording();
  EXPECT_EQ(std::ranges::distance(std::filesystem::directory_iterator("recordings")), 6);
}

TEST(SliderScale, StopsAtRoundValuesWithinItsRange) {
  using Kind = ui::SliderScale::Kind;
  const ui::SliderScale cells{Kind::kLogarithmic, 0.25, 8};
  EXPECT_EQ(cells.valueAt(-1), 0.25);
  EXPECT_EQ(cells.valueAt(cells.travelOf(1.03)), 1);
  EXPECT_EQ(cells.valueAt(cells.travelOf(0.571)), 0.57);
  EXPECT_EQ(cells.valueAt(2), 8);
  const ui::SliderScale table{Kind::kPowersOfTwo, 1, kMaxTableSize};
  EXPECT_EQ(table.valueAt(table.travelOf(1000)), 1024);
  EXPECT_EQ(table.valueAt(1), kMaxTableSize);
}

}  // namespace
}  // namespace sphlab::test
