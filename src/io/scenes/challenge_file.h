// A challenge: still points in 2D with a radius of 1, settings to change, and counts to reach.
#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "search/hashing/cell.h"
#include "world/settings.h"

namespace sphlab {

// What a goal can ask for. None is a time, so a challenge is the same on every machine.
struct ChallengeCounts {
  double tableSize = 0;
  double occupiedSlots = 0;
  double collidingPairs = 0;
  double sameHashPairs = 0;
  double markedSlots = 0;
  double candidates = 0;
  double cellsVisited = 0;
};

struct CountInfo {
  std::string_view name;  // In files.
  std::string_view label;
  std::string_view help;
  double ChallengeCounts::*member;
};

inline constexpr std::array kChallengeCounts{
    CountInfo{"table_size", "Table size", "In slots.", &ChallengeCounts::tableSize},
    CountInfo{"occupied_slots", "Occupied slots", "Slots that hold at least one particle.",
              &ChallengeCounts::occupiedSlots},
    CountInfo{"colliding_pairs", "Colliding pairs of cells",
              "Pairs of occupied cells with the same slot.", &ChallengeCounts::collidingPairs},
    CountInfo{"same_hash_pairs", "Pairs of cells with the same hash",
              "Their hashes agree in all 32 bits, before the table's size comes into it.",
              &ChallengeCounts::sameHashPairs},
    CountInfo{"marked_slots", "Slots of the marked cells",
              "How many different slots the marked cells have.", &ChallengeCounts::markedSlots},
    CountInfo{"candidates", "Candidates a particle",
              "The other particles in the slots that its query reads, on average.",
              &ChallengeCounts::candidates},
    CountInfo{"cells_visited", "Cells looked up a particle",
              "Each costs a hash and a jump in memory, even if it is empty.",
              &ChallengeCounts::cellsVisited},
};

struct Challenge {
  // Without a bound, the count is only shown.
  struct Goal {
    const CountInfo* count = nullptr;
    std::optional<double> atLeast;
    std::optional<double> atMost;

    bool hasBound() const { return atLeast || atMost; }
    bool isMetBy(const ChallengeCounts& counts) const {
      const double value = counts.*count->member;
      return value >= atLeast.value_or(value) && value <= atMost.value_or(value);
    }
  };
  // What the user may change.
  struct Freedom {
    bool hash = false;
    bool multipliers = false;
    bool cellSize = false;
    bool tableSize = false;
  };

  std::string title;
  std::string task;
  std::string hint;
  std::string explanation;  // Shown once it is solved.
  std::vector<Point> points;
  std::vector<Cell> marked;
  Freedom freedom;
  Settings start;
  Settings solution;
  std::vector<Goal> goals;

  bool isSolvedBy(const ChallengeCounts& counts) const;
};

bool isChallengeFile(const std::filesystem::path& path);

// Both throw InputError, with the file and the line.
Challenge readChallenge(const std::filesystem::path& path);
Challenge parseChallenge(std::string_view text, const std::string& source);

std::vector<Challenge> builtInChallenges();

}  // namespace sphlab
