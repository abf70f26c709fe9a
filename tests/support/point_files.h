#pragma once

#include <gmock/gmock.h>

#include "io/points/point_file.h"
#include "support/helpers.h"

namespace sphlab::test {

// For tests of a format of point file.
class PointFormatTest : public testing::Test {
 protected:
  using Refusals = std::vector<std::pair<std::string, const char*>>;  // A file, and its cause.

  static PointFile read(const std::string& contents, const char* name = "points",
                        const char* extraColumn = "") {
    std::filesystem::remove(name);  // Overwriting waits for the disk.
    writeText(name, contents);
    return readPointFile(name, "", {.extraColumn = extraColumn});
  }

  // What most of the tests' files hold.
  static auto areTheTwoPoints() {
    return testing::ElementsAre(Point{1.5F, -2, 3}, Point{0, 4.25F, -6});
  }

  static void expectRefused(const Refusals& refusals, const char* name = "points") {
    for (const auto& refusal : refusals) {
      EXPECT_THAT(inputErrorOf([&] { read(refusal.first, name); }),
                  testing::HasSubstr(refusal.second));
    }
  }

  static void expectRefusedIfCutAnywhere(const std::string& whole, const char* name) {
    for (std::size_t length = 0; length < whole.size(); ++length) {
      EXPECT_THAT(inputErrorOf([&] { read(whole.substr(0, length), name); }),
                  testing::HasSubstr(name))
          << length;
    }
  }

 private:
  ScratchFolder folder_;
};

}  // namespace sphlab::test
