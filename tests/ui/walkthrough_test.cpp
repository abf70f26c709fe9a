#include <gmock/gmock.h>

#include "support/clouds.h"
#include "support/reference.h"
#include "ui/lesson/lesson.h"

namespace sphlab::test {
namespace {

using testing::HasSubstr;

constexpr std::uint64_t kEndOfStep = UINT64_MAX;

Walkthrough walkthroughOf(const PointCloud& cloud, const SearchSettings& settings) {
  Walkthrough model;
  model.build(cloud, {cloud, settings});
  return model;
}

// The pseudocode is run here for real, and the trace must agree after each line.
TEST(Walkthrough, EachLineDoesWhatItSays) {
  std::mt19937 random(1);
  const auto points = scatter(60, 3, 0, 2, random);
  constexpr std::uint32_t kSlots = 11;
  const Walkthrough model =
      walkthroughOf({points, 3, 1}, {.hash = 1, .cellSize = 1, .tableSize = kSlots});
  std::array<std::uint32_t, kSlots> count{};
  std::array<std::optional<std::uint32_t>, kSlots + 1> start{};
  std::array<std::uint32_t, kSlots> next{};
  std::array<std::optional<std::uint32_t>, 60> order{};

  LessonStep step = LessonStep::kCount;
  std::uint64_t tick = 0;
  const auto ran = [&](std::size_t line, std::optional<std::uint32_t> particle = std::nullopt) {
    const Trace trace(model, step, 0, tick++);
    ASSERT_EQ(trace.focus().line, line);
    ASSERT_EQ(trace.focus().particle, particle);
    if (particle) {
      ASSERT_EQ(trace.focus().cell, CellGrid(1).cellOf(points[*particle]));
      ASSERT_EQ(trace.focus().slot, model.layout().slotOf(trace.focus().cell.value()));
    }
    for (std::uint32_t slot = 0; slot < kSlots; ++slot) {
      ASSERT_EQ(trace.count(slot), count[slot]);
      ASSERT_TRUE(step < LessonStep::kPrefixSum || trace.start(slot + 1) == start[slot + 1]);
      ASSERT_TRUE(step < LessonStep::kScatter || trace.next(slot) == next[slot]);
    }
    for (std::uint32_t place = 0; place < 60; ++place) ASSERT_EQ(trace.order(place), order[place]);
  };
  const auto goOnTo = [&](LessonStep following) {
    EXPECT_EQ(Trace(model, step, 0, 0).endTick(), std::exchange(tick, 0));
    step = following;
  };

  ran(0);
  for (std::uint32_t i = 0; i < 60; ++i) {
    ran(1, i);
    count[model.slotOf(i)] += 1;
    ran(2, i);
  }
  goOnTo(LessonStep::kPrefixSum);
  start[0] = 0;
  ran(0);
  for (std::uint32_t slot = 0; slot < kSlots; ++slot) {
    ran(1);
    next[slot] = start[slot].value();
    start[slot + 1] = next[slot] + count[slot];
    ran(2);
  }
  goOnTo(LessonStep::kScatter);
  ran(0);
  for (std::uint32_t i = 0; i < 60; ++i) {
    ran(1, i);
    order[next[model.slotOf(i)]] = i;
    ran(2, i);
    next[model.slotOf(i)] += 1;
    ran(3, i);
  }
  goOnTo(LessonStep::kQuery);
}

TEST(Walkthrough, FindsTheTrueNeighborsOfAnyPoints) {
  std::mt19937 random(2);
  for (std::size_t trial = 0; trial < 4 * kHashFunctions.size(); ++trial) {
    const int dimensions = 2 + static_cast<int>(random() % 2);
    const auto points = scatter(1 + random() % 80, dimensions, 0, 0.7F, random);
    const Walkthrough model = walkthroughOf(
        {points, dimensions, 0.3F}, {.hash = trial / 4,
                                     .cellSize = std::array{0.4, 1.0, 1.3, 8.0}.at(random() % 4),
                                     .tableSize = std::array{1U, 7U, 16U, 0U}.at(trial % 4)});
    const std::vector<Indices> expected = referenceLists(points, 0.3F);
    for (std::uint32_t i = 0; i < model.size(); ++i) {
      const Trace query(model, LessonStep::kQuery, i, kEndOfStep);
      const Trace allPairs(model, LessonStep::kAllPairs, i, kEndOfStep);
      ASSERT_THAT(expected[i], testing::UnorderedElementsAreArray(query.found())) << trial;
      ASSERT_THAT(expected[i], testing::ElementsAreArray(allPairs.found())) << trial;
      ASSERT_EQ(query.tests(), model.candidatesOf(i));
      ASSERT_EQ(allPairs.tests(), model.size() - 1);
    }
  }
}

TEST(Walkthrough, OnlyTheTutorialsBugCountsTwice) {
  const ui::LessonExample example;
  const Walkthrough model = walkthroughOf(example.cloud(), example.start.search);
  const std::uint32_t victim = model.victimOfBug(0).value();
  const Trace bug(model, LessonStep::kBug, victim, kEndOfStep);
  EXPECT_GT(bug.found().size(), referenceLists(example.points, 1)[victim].size());
  EXPECT_THAT(narrate(bug), HasSubstr("Wrong"));
  EXPECT_FALSE(Trace(model, LessonStep::kQuery, victim, kEndOfStep).hasFoundTwice());
  EXPECT_EQ(walkthroughOf(example.cloud(), {.cellSize = 1, .tableSize = 4096}).victimOfBug(0),
            std::nullopt);
}

TEST(Walkthrough, EveryLineIsLitAndToldInItsOwnWords) {
  const ui::LessonExample example;
  const Walkthrough model = walkthroughOf(example.cloud(), example.start.search);
  for (std::size_t row = 0; row < kLessonSteps.size(); ++row) {
    const auto step = static_cast<LessonStep>(row);
    std::array<bool, 5> wasLit{};
    std::string before;
    for (std::uint64_t tick = 0; tick <= Trace(model, step, 0, 0).endTick(); ++tick) {
      const Trace trace(model, step, 0, tick);
      ASSERT_EQ(trace.focus().line.has_value(), tick < trace.endTick());
      if (const auto line = trace.focus().line) wasLit.at(*line) = true;
      EXPECT_NE(std::exchange(before, narrate(trace)), narrate(trace));
    }
    for (std::size_t line = 0; line < wasLit.size(); ++line) {
      const std::string_view code = infoOf(step).code[line];
      EXPECT_EQ(wasLit[line], !code.empty() && !code.ends_with("missing here)")) << code;
    }
  }
  EXPECT_EQ(narrate(Trace(model, LessonStep::kHash, 2, kEndOfStep)),
            "Particle 2 is in cell (1, 0). hash(1, 0) = 73856093, and 73856093 mod 16 = slot 13.");
}

}  // namespace
}  // namespace sphlab::test
