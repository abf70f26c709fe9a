#pragma once

#include <array>
#include <string>

#include "io/points/unclear_columns.h"

namespace sphlab {

// A point file that waits for the user to choose its columns.
struct ColumnsQuestion {
  // It starts with the likeliest columns chosen.
  ColumnsQuestion(std::string file, const UnclearColumns& unclear);

  bool isAnswered() const;     // Two or three different columns are chosen.
  std::string answer() const;  // As for --columns.

  std::string path;
  UnclearColumns table;
  std::string problem;                  // Why it is asked, or asked again.
  std::array<std::size_t, 3> chosen{};  // For x, y and z, from 1. 0 for none.
};

// The cause of a failure to read points, without the advice that is for the command line.
std::string problemIn(const InputError& failure);

}  // namespace sphlab
