#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace sphlab {

struct Choice {
  std::string_view name;
  std::string_view help;
};

// The values that a setting can take. All are held as doubles; a choice is held as its row.
struct Domain {
  double min = 0;
  double max = 0;
  bool whole = false;
  bool hasAuto = false;
  std::vector<Choice> choices = {};

  bool allows(double number) const;
  // How "auto" is held: as 0, unless that is one of the numbers.
  double autoValue() const { return min > 0 ? 0 : -1; }
  bool isAuto(double value) const { return hasAuto && value == autoValue(); }

  template <class Rows>
  static Domain oneOf(const Rows& rows) {
    Domain domain;
    for (const auto& row : rows) domain.choices.push_back({row.name, row.help});
    return domain;
  }
};

// One setting as users meet it in panels, options, scene files and recordings.
struct SettingInfo {
  std::string_view key;
  std::string_view label;
  std::string_view unit;
  std::string_view help;
  Domain domain;

  // Such as "a number from 0.25 to 8 (radii)".
  std::string allowedValues() const;

  // Throws InputError naming the key and the allowed values.
  double parse(std::string_view text) const;

  // The same for a number.
  void check(double value) const;

  // Text that parses back to the same value.
  std::string format(double value) const;
};

}  // namespace sphlab
