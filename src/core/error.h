#pragma once

#include <new>
#include <stdexcept>
#include <string>

namespace sphlab {

// Something the user gave us is wrong. The message says where, why and what is allowed.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// What to tell the user about any failure.
inline std::string describe(const std::exception& failure) {
  if (dynamic_cast<const std::bad_alloc*>(&failure) == nullptr) return failure.what();
  return "not enough memory; use fewer particles or a smaller table";
}

}  // namespace sphlab
