// Going back in time, without a thread or a window.
#include "session/timeline.h"

#include <gmock/gmock.h>

#include <map>
#include <random>

#include "session/open_workload.h"
#include "support/workloads.h"

namespace sphlab::test {
namespace {

using testing::HasSubstr;

void runThrough(Timeline& timeline, std::uint64_t frames) {
  while (frames > 0) frames -= timeline.step(kNeverCancel) ? 1 : 0;
}

// Returns the work that it took, in steps.
int arrive(Timeline& timeline) {
  int steps = 0;
  for (; timeline.isSeeking(); ++steps) timeline.approach();
  return steps;
}

int goTo(Timeline& timeline, std::uint64_t frame) {
  timeline.seek(static_cast<std::int64_t>(frame));
  return arrive(timeline);
}

std::string endOfReplay(const Simulation& water) {
  Simulation again(water.asReplay());
  while (again.isPlayingScript()) again.runFrame();
  return again.describeReplayEnd();
}

// 100 frames with every kind of command, and the checksum that each ended with.
struct Played {
  explicit Played(const Scene& scene, std::size_t budget = Timeline::usualBudget())
      : water(scene), timeline(water, budget) {
    const std::multimap<std::size_t, Command> commands{
        {0, UseTool{Tool::kPour, {5, 3, 1}, 0.6F, 1, true}},
        {0, Release{}},
        {10, UseTool{Tool::kStir, {1, 0.5, 1}, 0.8F}},
        {15, UseTool{Tool::kStir, {3, 1, 1}, 0.8F}},
        {30, Release{}},
        {30, parseAssignment("fluid.gravity=14")},
        {44, UseTool{Tool::kPour, {4, 2.5, 1}, 0.6F}},
        {60, parseAssignment("fluid.solver=dfsph")},
        {70, UseTool{Tool::kWall, {6, 1, 0}, 0.5F}},
        {72, UseTool{Tool::kWall, {7, 2, 0}, 0.5F}},
        {80, Release{}}};
    for (std::size_t frame = 0; frame < 100; ++frame) {
      for (auto [each, end] = commands.equal_range(frame); each != end; ++each)
        timeline.apply(each->second);
      runThrough(timeline, 1);
      checksums.push_back(water.checksum());
    }
  }

  Simulation water;
  Timeline timeline;
  std::vector<std::string> checksums{water.checksum()};
};

TEST(Timeline, ReachesEveryFrameAndPlaysOnToTheSameBits) {
  std::mt19937 random(3);
  for (const std::string name : {"wave-tank", "fountain", "harbor-3d"}) {
    Played played(sceneWith(name, {"fluid.particles=300"}));
    auto& [water, timeline, checksums] = played;
    for (int k = 0; k < 12; ++k) {
      const std::uint64_t frame = k < 2 ? 30 * k : random() % 101;
      goTo(timeline, frame);
      ASSERT_EQ(water.checksum(), checksums[frame]) << name << frame;
      ASSERT_EQ(water.lastFrame().frame, frame);
      ASSERT_EQ(water.settings().fluid.gravity == 14, frame > 30);
    }
    goTo(timeline, 0);
    for (std::size_t frame = 1; frame <= 100; ++frame) {
      runThrough(timeline, 1);
      ASSERT_EQ(water.checksum(), checksums[frame]) << name << frame;
    }
    EXPECT_FALSE(timeline.isInThePast());
    EXPECT_THAT(endOfReplay(water), HasSubstr("ended with the checksum"));
  }
}

TEST(Timeline, ActingInThePastStartsANewFutureAndDropsTheToolOfThen) {
  Played played(smallScene());
  auto& [water, timeline, checksums] = played;
  goTo(timeline, 20);
  ASSERT_TRUE(water.state().tool);
  timeline.apply(Release{});
  EXPECT_NE(inputErrorOf([&] {
              played.timeline.apply(Assignment{&findSetting("fluid.gravity"), 1e9});
            }),
            "no error");
  EXPECT_EQ(timeline.moments().last, 100U);

  timeline.apply(parseAssignment("fluid.gravity=2"));
  EXPECT_EQ(timeline.moments().last, 20U);
  runThrough(timeline, 70);
  EXPECT_FALSE(water.state().tool);
  EXPECT_TRUE(water.state().solids.empty());
  const std::string newFuture = water.checksum();
  EXPECT_NE(newFuture, checksums[90]);
  EXPECT_THAT(endOfReplay(water), HasSubstr("ended with the checksum"));
  goTo(timeline, 12);
  EXPECT_EQ(water.checksum(), checksums[12]);
  goTo(timeline, 90);
  EXPECT_EQ(water.checksum(), newFuture);
}

TEST(Timeline, WhatWasLastDoneWhilePausedComesBackWithTheLatestMoment) {
  Simulation water(smallScene());
  Timeline timeline(water);
  runThrough(timeline, 30);
  timeline.apply(UseTool{Tool::kPour, {6, 3, 0}, 1, 0, true});
  water.executePendingCommands();
  const std::string poured = water.checksum();
  for (const bool plays : {false, true}) {
    goTo(timeline, 29);
    EXPECT_EQ(water.state().particles.count(), 600U);
    plays ? runThrough(timeline, 1) : void(goTo(timeline, 30));
    EXPECT_GT(water.state().particles.count(), 600U);
    EXPECT_EQ(water.checksum(), poured);
    EXPECT_FALSE(water.state().tool);
  }
}

TEST(Timeline, GoesBackFromWithinAFrame) {
  Played played(sceneWith("dam-break", {"fluid.particles=300", "fluid.pbf_steps=5"}));
  auto& [water, timeline, checksums] = played;
  goTo(timeline, 40);
  ASSERT_FALSE(timeline.step(kNeverCancel));
  goTo(timeline, 40);
  EXPECT_EQ(water.checksum(), checksums[40]);

  timeline.apply(parseAssignment("fluid.gravity=2"));
  ASSERT_FALSE(timeline.step(kNeverCancel));
  timeline.apply(parseAssignment("fluid.gravity=3"));
  goTo(timeline, 39);
  EXPECT_EQ(water.checksum(), checksums[39]);
  goTo(timeline, 1000);
  EXPECT_EQ(water.settings().fluid.gravity, 3);
}

TEST(Timeline, RewindsAReplayWithinItsScriptAndAfterIt) {
  const Played played(smallScene());
  Simulation water(played.water.asReplay());
  Timeline timeline(water);
  runThrough(timeline, 105);
  timeline.apply(parseAssignment("fluid.tilt=10"));
  runThrough(timeline, 5);
  const std::string latest = water.checksum();
  goTo(timeline, 47);
  EXPECT_EQ(water.checksum(), played.checksums[47]);
  timeline.apply(parseAssignment("fluid.gravity=1"));
  runThrough(timeline, 63);
  EXPECT_EQ(water.checksum(), latest);
}

TEST(Timeline, ReachesThirtySecondsWithinAnyBudget) {
  for (const std::size_t budget : {1000, 100'000, 400'000, 100'000'000}) {
    Simulation water(sceneWith("pool", {"fluid.particles=60"}));
    Timeline timeline(water, budget);
    timeline.apply(UseTool{Tool::kPour, {5, 3, 0}, 1});  // The states grow.
    std::vector<std::string> checksums{water.checksum()};
    for (int frame = 0; frame < 2400; ++frame) {
      if (frame == 200) timeline.apply(Release{});
      runThrough(timeline, 1);
      checksums.push_back(water.checksum());
      ASSERT_LE(timeline.memoryBytes(), budget);
    }
    EXPECT_EQ(timeline.moments().first, 600U) << budget;
    EXPECT_LT(timeline.memoryBytes(), 65 * (water.state().particles.memoryBytes() + 20'000));
    const int steps = goTo(timeline, 0);
    EXPECT_EQ(water.checksum(), checksums[600]) << budget;
    EXPECT_EQ(steps >= 600, timeline.memoryBytes() == 0) << budget << ": " << steps;
  }
}

TEST(Timeline, WallsOfAFutureThatIsDiscardedAreSetAside) {
  using Discard = void (*)(OpenWorkload&);
  for (const Discard discard : std::initializer_list<Discard>{
           [](OpenWorkload& open) { open.assign(parseAssignment("fluid.gravity=3")); },
           [](OpenWorkload& open) { open.reset(); },
           [](OpenWorkload& open) { open.setEditsAside(); }}) {
    OpenWorkload open(std::make_shared<Simulation>(smallScene()));
    runThrough(*open.timeline(), 5);
    for (const float x : {6.0F, 8.0F}) open.apply(UseTool{Tool::kWall, {x, 2, 0}, 0.5F});
    open.apply(Release{});
    runThrough(*open.timeline(), 5);
    open.seek(2);
    arrive(*open.timeline());
    open.assign(parseAssignment("search.method=grid"));
    EXPECT_TRUE(open.timeline()->isInThePast());
    EXPECT_TRUE(open.takeScenesSetAside().empty());
    discard(open);
    const std::vector<Scene> kept = open.takeScenesSetAside();
    ASSERT_EQ(kept.size(), 1U);
    EXPECT_EQ(kept[0].solids.size(), 1U);
    EXPECT_TRUE(open.water()->state().solids.empty());
  }
}

}  // namespace
}  // namespace sphlab::test
