#include "support/driven_window.h"

#include <fmt/core.h>
#include <gtest/gtest.h>
#include <stb_image.h>

namespace sphlab::test {

Image readPng(const std::filesystem::path& path) {
  Image image;
  if (stbi_uc* pixels = stbi_load(path.c_str(), &image.width, &image.height, nullptr, 3)) {
    image.rgb.assign(pixels, pixels + 3 * image.width * image.height);
    stbi_image_free(pixels);
  }
  return image;
}

DrivenWindow::DrivenWindow(const std::string& arguments, int scale)
    : scale_(scale),
      display_(scale),
      program_(program() + " " + arguments + " 2>window-errors.txt") {
  // There is no window manager to hand over the keyboard.
  xdotool("search --sync --onlyvisible --name sphlab windowfocus --sync");
  moveTo({5, 715});
}

void DrivenWindow::xdotool(const std::string& arguments) {
  const Outcome outcome = runShell("timeout 60 xdotool " + arguments);
  if (outcome.status != 0) {
    throw std::runtime_error("xdotool " + arguments + ": " + outcome.err +
                             readText("window-errors.txt"));
  }
}

void DrivenWindow::moveTo(glm::ivec2 place) const {
  xdotool(fmt::format("mousemove {} {}", place.x * scale_, place.y * scale_));
}

void DrivenWindow::click(glm::ivec2 place) const {
  moveTo(place);
  xdotool("click 1");
}

void DrivenWindow::glideTo(glm::ivec2 from, glm::ivec2 to) const {
  constexpr int kMoves = 20;
  std::string script;
  for (int move = 1; move <= kMoves; ++move) {
    const glm::ivec2 place = (from + (to - from) * move / kMoves) * scale_;
    script += fmt::format("mousemove {} {} sleep 0.02 ", place.x, place.y);
  }
  xdotool(script);
}

void DrivenWindow::typeInto(glm::ivec2 place, const std::string& text) const {
  click(place);
  xdotool("type -- '" + text + "'");
  xdotool("key Return");
}

Image DrivenWindow::screenshot() const {
  std::filesystem::remove_all("screenshots");
  xdotool("key p");
  Image image;
  EXPECT_TRUE(eventually([&] {
    std::error_code missing;
    for (const auto& file : std::filesystem::directory_iterator("screenshots", missing)) {
      image = readPng(file.path());
    }
    return !image.rgb.empty();
  }));
  EXPECT_EQ(image.width, 1280 * scale_);
  return image;
}

void DrivenWindow::close() {
  EXPECT_EQ(program_.stop(), 0);
  EXPECT_EQ(readText("window-errors.txt"), "");
}

}  // namespace sphlab::test
