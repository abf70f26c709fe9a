#include "ui/workspace.h"

#include <fmt/format.h>

#include <glm/common.hpp>

#include "render/color_scale.h"
#include "render/tank_pass.h"
#include "ui/widgets.h"

namespace sphlab::ui {

void Workspace::draw() {
  const glm::vec2 window = toGlm(ImGui::GetIO().DisplaySize);
  const glm::dvec2 room = window / (scaled(1000) / 1000);
  // A small window squeezes the panels, but only a drag changes what is remembered.
  double sideWidth = std::max(std::min(preferences_.sideWidth, room.x - 600), kLeastSideWidth);
  double timingsHeight =
      std::max(std::min(preferences_.timingsHeight, room.y / 2), kLeastTimingsHeight);
  preferences_.inspecting = lens_.isOpen;
  const float side = scaled(static_cast<float>(sideWidth));
  const float bar = scaled(38);
  const float top = bar + scaled(36);
  const float bottom = scaled(static_cast<float>(timingsHeight));
  const float hint = scaled(22);
  const float width = std::max(window.x - side, 1.0F);
  const Viewport water{{side, top}, {width, std::max(window.y - top - bottom - hint, 1.0F)}};
  constexpr ImGuiWindowFlags kFixed =
      ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

  const Notice& notice = session_.notice();
  showsNotice_ = !notice.text.empty() && (notice.age.elapsedSeconds() < 7 || session_.isHalted());
  if (std::exchange(requests_.saveReplay, false)) lab_.saveReplay();
  if (std::exchange(requests_.saveScene, false)) lab_.saveSetUp();
  if (hidesWater()) waterView_.tool().release(session_);
  if (lab_.isOpen) {
    panel("lab", {{0, 0}, window}, kFixed, [&] { drawLabView(lab_, session_); });
    if (showsNotice()) drawNotice({{0, window.y - scaled(80)}, window});
    return;
  }
  if (showsLesson_) {
    panel("lesson", {{0, 0}, window}, kFixed, [&] { showsLesson_ = drawLesson(lesson_); });
    return;
  }
  panel("side", {{0, 0}, {side, window.y}}, 0, [&] { drawSide(); });
  panel("toolbar", {{side, 0}, {width, top}}, kFixed, [&] {
    drawToolbar(session_, requests_);
    ImGui::SetCursorPosY(bar + scaled(4));
    drawToolStrip(session_, toolbox_, requests_);
  });
  panel("timings", {{side, window.y - bottom}, {width, bottom}}, kFixed,
        [&] { drawTimingsPanel(session_, lab_); });

  if (std::exchange(requests_.fitView, false)) waterView_.fit();
  panel("water", {water.origin, water.size + glm::vec2(0, hint)},
        kFixed | ImGuiWindowFlags_NoBackground, [&] {
          const float grip = scaled(5);
          if (splitter("side", {water.origin, {grip, water.size.y}}, {1, 0}, sideWidth))
            preferences_.sideWidth = std::max(sideWidth, kLeastSideWidth);
          if (splitter("timings", {{side, window.y - bottom - grip}, {width, grip}}, {0, -1},
                       timingsHeight))
            preferences_.timingsHeight = std::max(timingsHeight, kLeastTimingsHeight);
          const auto selected = session_.selected();
          waterView_.update(session_, water, lens_, toolbox_);
          lens_.isOpen |= session_.selected() && session_.selected() != selected;
          drawHint({{side, top + water.size.y}, {width, hint}});
          if (showsNotice()) drawNotice(water);
        });
}

void Workspace::drawSide() {
  drawSettingsPanel(session_);
  ImGui::Dummy({0, scaled(6)});
  const auto tab = [&](const char* label, std::string_view help, bool isLens) {
    const auto light = lens_.isOpen == isLens ? std::optional(color::kAccent) : std::nullopt;
    if (button(label, help, 0, light)) lens_.isOpen = isLens;
  };
  tab("Statistics", "Counts of cells, slots and candidates. Key: T", false);
  ImGui::SameLine(0, scaled(2));
  tab("Inspect", "Overlays, a picture of the table, and one particle's search. Key: T", true);
  ImGui::SameLine(0, scaled(20));
  if (button("Verify",
             "Checks this frame's neighbor lists against brute force, on a sample if there are "
             "many. Key: V")) {
    session_.verify();
  }
  ImGui::SameLine();
  showsLesson_ |= button("Walk-through", "Steps through the method on twenty particles. Key: W",
                         ImGui::GetContentRegionAvail().x);
  ImGui::Dummy({0, scaled(1)});

  lens_.hoveredSlots.reset();
  if (lens_.isOpen) {
    drawLensPanel(session_, lens_);
  } else {
    drawStatisticsPanel(session_.snapshot());
  }
  lens_.overlay.spotlight = lens_.hoveredSlots;
  session_.showCells(lens_.isOpen || lens_.overlay.kind != Overlay::Kind::kOff);
}

void Workspace::open(const std::vector<std::string>& paths) {
  session_.attempt([&] {
    showsLesson_ = false;
    lab_.isOpen &= lab_.isBusy();
    if (looksLikeRecording(paths.front())) return lab_.openRecordings(paths);
    session_.open(paths.front());
  });
}

void Workspace::pressInLesson(SDL_Keycode key) {
  if (key == SDLK_LEFT) lesson_.goTo(lesson_.step - 1);
  if (key == SDLK_RIGHT || key == SDLK_SPACE) lesson_.goTo(lesson_.step + 1);
  if (key == SDLK_ESCAPE || key == SDLK_w) showsLesson_ = false;
}

void Workspace::press(SDL_Keycode key, bool isRepeat) {
  if (key == SDLK_p && !isRepeat) requests_.screenshot = true;
  if (lab_.isOpen) {
    if (key == SDLK_ESCAPE && lab_.isBusy()) return lab_.cancel();
    lab_.isOpen = key != SDLK_ESCAPE || isRepeat;
    return;
  }
  if (showsLesson_) {
    if (!isRepeat) pressInLesson(key);
    return;
  }
  if (key == SDLK_n) session_.stepOneFrame();
  if (key == SDLK_LEFTBRACKET) waterView_.tool().resize(-1);
  if (key == SDLK_RIGHTBRACKET) waterView_.tool().resize(1);
  if (isRepeat) return;
  if (key == SDLK_SPACE) session_.setPaused(!session_.isPaused());
  if (key == SDLK_r) session_.reset();
  if (key == SDLK_f) waterView_.fit();
  if (key == SDLK_t) lens_.isOpen = !lens_.isOpen;
  if (key == SDLK_s) lab_.saveReplay();
  if (key == SDLK_l) lab_.isOpen = true;
  if (key == SDLK_m) lab_.compareWithBaseline();
  if (key == SDLK_v) session_.verify();
  if (key == SDLK_w) showsLesson_ = true;
  if (key == SDLK_ESCAPE) session_.select(std::nullopt);
  if (key == SDLK_o) {
    const auto next = (static_cast<std::size_t>(lens_.overlay.kind) + 1) % kOverlayKinds.size();
    lens_.overlay.kind = static_cast<Overlay::Kind>(next);
    lens_.isOpen = true;
  }
  if (key == SDLK_c) session_.capture().toggleRecording();
  if (key == SDLK_b) session_.pinBaseline();
  if (key == SDLK_e) lab_.saveSetUp();
  if (key == SDLK_x) session_.capture().toggleClip();
  if (key == SDLK_g) toolbox_.showsLiquid = !toolbox_.showsLiquid;
  if (key == SDLK_k) showNextColors();
  if (key >= SDLK_1 && key < SDLK_1 + static_cast<int>(kToolChoices.size()) &&
      !waterView_.tool().isInUse()) {
    toolbox_.choice = static_cast<std::size_t>(key - SDLK_1);
  }
}

void Workspace::showNextColors() {
  const Snapshot& snapshot = session_.snapshot();
  ColorBy next = snapshot.colorBy;
  do {
    next = static_cast<ColorBy>((static_cast<std::size_t>(next) + 1) % kColorModes.size());
  } while (snapshot.isStill && !suitsStillPoints(next));
  session_.setColorBy(next);
}

void Workspace::drawHint(const Viewport& strip) const {
  const Snapshot& snapshot = session_.snapshot();
  if (!snapshot.exists()) return;
  const std::string drags =
      snapshot.isStill
          ? (snapshot.dimensions == 3 ? "Drag: orbit  ·  Shift + drag: pan" : "Drag: pan")
          : fmt::format("Drag: {}  ·  Right drag: {}", toolbox_.current().hint,
                        snapshot.dimensions == 3 ? "orbit  ·  Middle drag: pan" : "pan");
  const float middle = strip.origin.y + strip.size.y / 2 - scaled(1);
  annotate(fmt::format("{}  ·  Wheel: zoom{}{}", drags,
                       snapshot.isStill || toolbox_.choice == 0 ? "  ·  Click: inspect" : "",
                       snapshot.isStill ? "" : "  ·  Shift + wheel: brush size"),
           {strip.origin.x + scaled(14), middle}, {0, 0.5});
  if (strip.size.x > scaled(860)) {
    annotate(fmt::format("Wall squares: {:g}{}", TankPass::gridStep(snapshot.tank),
                         snapshot.isStill ? "" : " m"),
             {strip.origin.x + strip.size.x - scaled(14), middle}, {1, 0.5});
  }
}

void Workspace::drawNotice(const Viewport& water) const {
  const Notice& notice = session_.notice();
  const float wrap = water.size.x - scaled(80);
  const glm::vec2 size = toGlm(ImGui::CalcTextSize(notice.text.c_str(), nullptr, false, wrap));
  const glm::vec2 corner =
      glm::round(water.origin + glm::vec2((water.size.x - size.x) / 2, scaled(26)));
  const glm::vec2 padding(scaled(12), scaled(7));
  ImDrawList& list = *ImGui::GetForegroundDrawList();
  list.AddRectFilled(toImGui(corner - padding), toImGui(corner + size + padding),
                     packed(notice.isError ? 0x5A2A2A : color::kControl, 0.95F), scaled(6));
  list.AddText(nullptr, 0, toImGui(corner), packed(color::kText), notice.text.c_str(), nullptr,
               wrap);
}

}  // namespace sphlab::ui
