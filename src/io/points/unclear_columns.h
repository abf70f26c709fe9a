#pragma once

#include <string>
#include <vector>

#include "core/error.h"

namespace sphlab {

// A point file that --columns would settle, with what the user needs to see in order to choose.
class UnclearColumns : public InputError {
 public:
  static constexpr std::size_t kMaxRows = 6;

  using InputError::InputError;

  std::vector<std::string> names;                   // One a column. Empty where it has no name.
  std::vector<std::vector<std::string>> firstRows;  // Each as long as `names`.
};

}  // namespace sphlab
