#include <gmock/gmock.h>

#include "support/helpers.h"
#include "support/process.h"
#include "ui/lesson/attempt.h"

namespace sphlab::test {
namespace {

using testing::HasSubstr;

bool solves(const Challenge& challenge, const Settings& settings) {
  return challenge.isSolvedBy(Attempt(challenge, settings.search).counts);
}

bool mayChange(const Challenge& challenge, std::string_view key) {
  const Challenge::Freedom& freedom = challenge.freedom;
  if (key == "search.hash") return freedom.hash;
  if (key == "search.cell_size") return freedom.cellSize;
  if (key == "search.table_size") return freedom.tableSize;
  return freedom.multipliers && challenge.solution.search.hash == kCustomHash;
}

TEST(Challenges, EachStartsUnsolvedAndIsSolvedByWhatItLetsTheUserChange) {
  const std::vector<Challenge> challenges = builtInChallenges();
  EXPECT_EQ(challenges.size(), 6U);
  for (const Challenge& challenge : challenges) {
    SCOPED_TRACE(challenge.title);
    EXPECT_FALSE(solves(challenge, challenge.start));
    EXPECT_TRUE(solves(challenge, challenge.solution));
    for (const Assignment& change : assignmentsBetween(challenge.start, challenge.solution))
      EXPECT_TRUE(mayChange(challenge, change.setting->key)) << change.setting->key;
  }
}

TEST(Challenges, ShortcutsFailAndTheExplanationsHold) {
  const std::vector<Challenge> all = builtInChallenges();
  const auto tried = [&](std::size_t number, const std::vector<std::string>& changes) {
    return settingsWith(changes, all.at(number - 1).start);
  };
  for (int size = 1; size < 200; ++size) {
    EXPECT_EQ(solves(all[0], tried(1, {"search.table_size=" + std::to_string(size)})),
              size == 49 || size == 98);
  }
  EXPECT_FALSE(solves(all[2], tried(3, {"search.multiplier_x=0", "search.multiplier_y=0"})));
  EXPECT_FALSE(solves(all[2], tried(3, {"search.table_size=16"})));
  const Settings prime = settingsWith({"search.table_size=4093"}, all[2].solution);
  EXPECT_GT(Attempt(all[2], prime.search).counts.occupiedSlots, 1000);
  EXPECT_FALSE(solves(all[3], tried(4, {"search.table_size=16777213"})));
  EXPECT_FALSE(solves(all[4], tried(5, {"search.table_size=65536", "search.hash=rows"})));
  for (const HashFunction& hash : kHashFunctions)
    EXPECT_FALSE(
        solves(all[4], tried(5, {"search.hash=" + std::string(hash.name), "search.cell_size=1"})))
        << hash.name;

  const ChallengeCounts wide = Attempt(all[5], all[5].start.search).counts;
  const ChallengeCounts narrow = Attempt(all[5], all[5].solution.search).counts;
  EXPECT_EQ(wide.cellsVisited, 9);
  EXPECT_EQ(narrow.cellsVisited, 81);
  EXPECT_NEAR(wide.candidates, 50, 0.5);
  EXPECT_NEAR(narrow.candidates, 28, 0.5);
  EXPECT_EQ(wide.collidingPairs + narrow.collidingPairs, 0);
}

TEST(Challenges, AFileOfYourOwnIsReadOrRefusedWithItsLine) {
  const std::string good =
      "title = 'Mine'\ntask = 'Do.'\nexplanation = 'So.'\nchange = 'table_size'\n"
      "[[block]]\nmin = [0, 0]\nmax = [3, 1]\n"
      "[[goal]]\ncount = 'occupied_slots'\nat_most = 1\n[solution]\ntable_size = 1\n";
  const Challenge mine = parseChallenge(good, "mine");
  EXPECT_EQ(Attempt(mine, mine.start.search).counts.occupiedSlots, 3);
  EXPECT_TRUE(solves(mine, mine.solution));

  const ScratchFolder folder;
  for (const auto& [from, to, message] : std::initializer_list<std::array<std::string, 3>>{
           {"[3, 1]", "[900, 900]", "line 5: a challenge has at most 10000 points"},
           {"[3, 1]", "[-3, -1]", "max must be a spacing or more beyond min"},
           {"occupied_slots", "frame_ms", "line 9: count must be table_size"},
           {"'table_size'", "'gravity'", "change must be hash"},
           {"at_most = 1", "", "needs a goal with at_least or at_most"},
           {"table_size = 1", "method = 'bvh'", "method is hash"},
           {"task = 'Do.'", "", "needs task"}}) {
    writeText("bad.challenge", std::string(good).replace(good.find(from), from.size(), to));
    const Outcome outcome = runSphlab("bad.challenge");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
}

}  // namespace
}  // namespace sphlab::test
