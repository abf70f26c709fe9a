// The steps of the walk-through, with their words and their pseudocode.
#pragma once

#include <array>
#include <string_view>

namespace sphlab {

enum class LessonStep { kAllPairs, kCell, kHash, kCount, kPrefixSum, kScatter, kQuery, kBug };

struct LessonStepInfo {
  std::string_view name;
  std::string_view words;
  std::array<std::string_view, 5> code;  // Lines that are left over are empty.
};

inline constexpr std::array kLessonSteps{
    LessonStepInfo{"All pairs",
                   "Each particle needs its neighbors: the others within the radius h. Why not "
                   "test every pair? "
                   "It is simple and right. But a particle has only a few neighbors however many "
                   "particles there "
                   "are, so nearly every test is wasted, and ten times the particles take a "
                   "hundred times as long.",
                   {"for each particle j:", "    if distance(i, j) < h:  j is a neighbor of i"}},
    LessonStepInfo{"Cell",
                   "Cut space into cells. All neighbors of a particle lie in the few cells that "
                   "its circle can "
                   "touch, and the rest need no test. Round down: casting to an integer would "
                   "merge cells -1 and 0.",
                   {"for each particle i:", "    cell[i] = floor(position[i] / cell size)"}},
    LessonStepInfo{"Hash",
                   "There are endlessly many cells, and nearly all are empty. A hash takes each "
                   "cell to a slot of "
                   "a small table. Cells that land in the same slot collide; here they share a "
                   "color and a number.",
                   {"for each particle i:", "    slot[i] = hash(cell[i]) mod table size"}},
    LessonStepInfo{"Count",
                   "Count the particles of each slot. This is the first of three passes that sort "
                   "the particles "
                   "by slot without comparing any two of them.",
                   {"set every count to 0", "for each particle i:", "    count[slot[i]] += 1"}},
    LessonStepInfo{"Prefix sum",
                   "A running total of the counts says where each slot's particles will start in "
                   "one flat array. "
                   "A slot ends where the next begins, so one extra entry closes the last.",
                   {"start[0] = 0", "for each slot s:", "    start[s + 1] = start[s] + count[s]"}},
    LessonStepInfo{"Scatter",
                   "Each particle writes its number to the next free place of its slot. That is "
                   "the whole table: "
                   "two arrays, start and order, with no lists and no pointers.",
                   {"next = a copy of start", "for each particle i:",
                    "    order[next[slot[i]]] = i", "    next[slot[i]] += 1"}},
    LessonStepInfo{
        "Query",
        "Hash the cells around a particle, and read each slot's stretch of order. These are the "
        "candidates. The distance test throws out those that are too far, and those that a "
        "collision "
        "brought from elsewhere.",
        {"for each cell c within h of particle i:", "    s = hash(c) mod table size",
         "    if s was read before:  go on to the next cell",
         "    for each j in order, from start[s] up to start[s + 1]:",
         "        if distance(i, j) < h:  j is a neighbor of i"}},
    LessonStepInfo{"The usual bug",
                   "Many tutorials read every cell's slot and trust the distance test. But when "
                   "two cells of one "
                   "query share a slot, its particles pass that test twice, and the density comes "
                   "out too high. "
                   "No table size rules that out. The solver never searches this way.",
                   {"for each cell c within h of particle i:", "    s = hash(c) mod table size",
                    "    (the check is missing here)",
                    "    for each j in order, from start[s] up to start[s + 1]:",
                    "        if distance(i, j) < h:  j is a neighbor of i"}},
};

constexpr const LessonStepInfo& infoOf(LessonStep step) {
  return kLessonSteps.at(static_cast<std::size_t>(step));
}

}  // namespace sphlab
