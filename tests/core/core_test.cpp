#include <gmock/gmock.h>

#include <algorithm>
#include <atomic>
#include <numeric>
#include <random>

#include "core/parallel.h"
#include "core/sorting/counting_sort.h"
#include "core/system/machine.h"
#include "core/text.h"
#include "support/helpers.h"
#include "support/instruction_sets.h"

namespace sphlab::test {
namespace {

using testing::Each;
using testing::HasSubstr;

TEST(Text, AQuoteIsCutBetweenCharacters) {
  const std::string start(58, 'a');
  EXPECT_EQ(inQuotes(start + "\u20AC and more"), "'" + start + "...'");
  EXPECT_EQ(inQuotes(start + "\u00E9 and more"), "'" + start + "\u00E9...'");
}

TEST(Parallel, RunsEveryBlockOnceForAnyTeam) {
  for (const int threads : {1, 2, 7}) {
    withThreads(threads, [&] {
      for (std::size_t count = 0; count < 1500; count += 7) {
        std::vector<int> visits(count);
        parallelFor(count, 16, [&](Range range, int worker) {
          EXPECT_EQ(range.begin % 16, 0U);
          EXPECT_LT(worker, threads);
          for (std::size_t i = range.begin; i < range.end; ++i) ++visits[i];
        });
        ASSERT_THAT(visits, Each(1));
      }
    });
  }
}

TEST(Parallel, HelpersReallyTakePart) {
  withThreads(3, [] {
    std::atomic<int> arrived = 0;
    parallelFor(3, 1, [&](Range, int) {
      ++arrived;
      EXPECT_TRUE(eventually([&] { return arrived == 3; }));
    });
  });
}

TEST(Parallel, PassesOnAnExceptionAndStaysUsable) {
  withThreads(3, [] {
    const auto failing = [](Range range, int) {
      if (range.begin == 90) throw std::bad_alloc();
    };
    EXPECT_THROW(parallelFor(100, 1, failing), std::bad_alloc);
    std::atomic<int> blocks = 0;
    parallelFor(100, 1, [&](Range, int) { ++blocks; });
    EXPECT_EQ(blocks, 100);
  });
}

TEST(CountingSort, MatchesAStableSort) {
  std::mt19937 random(3);
  forEachInstructionSet([&] {
    for (const std::uint32_t keyCount : {1U, 2U, 97U, 50000U, 1U << 20}) {
      std::vector<std::uint32_t> keys(20003);
      for (std::uint32_t& key : keys) key = random() % keyCount;
      std::vector<std::uint32_t> expected(keys.size());
      std::iota(expected.begin(), expected.end(), 0);
      std::stable_sort(expected.begin(), expected.end(),
                       [&](std::uint32_t a, std::uint32_t b) { return keys[a] < keys[b]; });

      CountingSort sorter;
      withThreads(keyCount > 50000 ? 32 : 5, [&] { sorter.sort(keys, keyCount); });
      ASSERT_TRUE(std::ranges::equal(sorter.order(), expected));
      for (std::uint32_t place = 0; place < keys.size(); ++place) {
        ASSERT_LE(sorter.starts()[keys[expected[place]]], place);
        ASSERT_GT(sorter.starts()[keys[expected[place]] + 1], place);
      }
      EXPECT_TRUE(std::ranges::is_sorted(sorter.starts()));
    }
  });
}

TEST(Machine, RefusesMoreMemoryThanItHas) {
  const auto all = static_cast<double>(describeMachine().memoryBytes);
  EXPECT_NO_THROW(requireMemory(all / 2, "half"));
  EXPECT_THAT(inputErrorOf([&] { requireMemory(all, "a lake"); }),
              testing::HasSubstr("a lake would need"));
}

TEST(Text, GroupsThousands) {
  EXPECT_EQ(withThousands(999), "999");
  EXPECT_EQ(withThousands(1000), "1,000");
  EXPECT_EQ(withThousands(67108864), "67,108,864");
}

TEST(Settings, EveryDefaultSurvivesFormattingAndParsing) {
  const Settings defaults;
  for (const Setting& setting : settingsTable()) {
    EXPECT_FALSE(setting.help.empty());
    if (!setting.isInForce(defaults)) continue;
    EXPECT_EQ(setting.parse(setting.format(setting.get(defaults))), setting.get(defaults));
  }
}

TEST(Settings, AreReadAsPeopleTypeThem) {
  EXPECT_EQ(settingsWith({" Search.Hash = TESCHNER ", "fluid.particles=1e4"}),
            settingsWith({"search.hash=teschner", "fluid.particles=10000"}));
}

TEST(Settings, TheLaterWayToGiveTheResolutionWins) {
  const FluidSettings fluid = settingsWith({"fluid.particles=50", "fluid.spacing=0.1"}).fluid;
  EXPECT_EQ(fluid.particles, 0U);
  EXPECT_EQ(fluid.spacing, 0.1);
}

TEST(Settings, BadValuesNameTheKeyAndWhatIsAllowed) {
  const auto errorOf = [](const std::string& text) {
    return inputErrorOf([&] { parseAssignment(text); });
  };
  for (const std::string value : {"0", "-1", "1.5", "67108865", "nan", "", "many"}) {
    EXPECT_THAT(errorOf("search.table_size=" + value),
                HasSubstr("search.table_size must be auto or a whole number from 1 to 67108864"));
  }
  EXPECT_THAT(errorOf("search.cell_size=9"), HasSubstr("from 0.25 to 8"));
  EXPECT_THAT(errorOf("search.hash=0"), HasSubstr("teschner"));
  EXPECT_THAT(errorOf("cell=1"), HasSubstr("search.cell_size"));
  EXPECT_THAT(errorOf("threads"), HasSubstr("KEY=VALUE"));
}

}  // namespace
}  // namespace sphlab::test
