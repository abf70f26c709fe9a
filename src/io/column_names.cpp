#include "io/column_names.h"

#include <algorithm>
#include <string>
#include <vector>

#include "core/text.h"

namespace sphlab {
namespace {

bool isAmong(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, word) > 0;
}

// Runs of letters or of digits, in lower case.
std::vector<std::string> wordsOf(std::string_view field) {
  const auto kindOf = [](char c) {
    return c >= 'a' && c <= 'z' ? 1 : c >= '0' && c <= '9' ? 2 : 0;
  };
  std::vector<std::string> words;
  int lastKind = 0;
  for (const char c : lowercase(field)) {
    if (kindOf(c) != 0 && kindOf(c) != lastKind) words.emplace_back();
    if (kindOf(c) != 0) words.back() += c;
    lastKind = kindOf(c);
  }
  return words;
}

struct AxisGuess {
  std::size_t axis;
  int certainty;  // Of two names for one axis, the more certain wins.
};

// A name is one word for the axis, among words that only say "position" or give a unit of length.
std::optional<AxisGuess> guessAxis(std::string_view field) {
  std::vector<std::string> words = wordsOf(field);
  const bool saysPosition = std::erase_if(words, [](const std::string& word) {
                              return isAmong(word, {"pos", "position", "point", "points", "coord",
                                                    "coords", "coordinate", "coordinates"});
                            }) > 0;
  std::erase_if(words, [](const std::string& word) {
    return isAmong(word, {"m", "mm", "cm", "km", "um", "nm", "ft", "in", "px", "meters", "metres"});
  });
  if (words.size() != 1) return std::nullopt;

  const std::string& word = words.front();
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const std::string letter(1, "xyz"[axis]);
    if (word == letter) return AxisGuess{axis, field.size() == 1 ? 4 : 3};
    if (word == "pos" + letter || word == letter + "pos" ||
        (saysPosition && word == std::to_string(axis))) {
      return AxisGuess{axis, 3};
    }
  }
  if (isAmong(word, {"easting", "east"})) return AxisGuess{0, 2};
  if (isAmong(word, {"northing", "north"})) return AxisGuess{1, 2};
  if (isAmong(word, {"elevation", "elev", "altitude", "alt", "up", "rl"})) return AxisGuess{2, 2};
  if (isAmong(word, {"height", "depth", "h"})) return AxisGuess{2, 1};
  return std::nullopt;
}

}  // namespace

AxisColumns findAxisColumns(std::span<const std::string_view> fields) {
  AxisColumns columns;
  std::array<int, 3> certainties{};
  for (std::size_t column = 0; column < fields.size(); ++column) {
    const std::optional<AxisGuess> guess = guessAxis(fields[column]);
    if (!guess || guess->certainty <= certainties[guess->axis]) continue;
    // Further on, a height or a depth is more likely the size of something.
    if (guess->certainty == 1 && (!columns[1] || column != *columns[1] + 1)) continue;
    columns[guess->axis] = column;
    certainties[guess->axis] = guess->certainty;
  }
  return columns;
}

}  // namespace sphlab
