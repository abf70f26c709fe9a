#include "ui/workspace.h"

#include <fmt/format.h>

#include <glm/common.hpp>

#include "render/color_scale.h"
#include "render/tank_pass.h"
#include "ui/panels/probes_panel.h"
#include "ui/widgets.h"

namespace sphlab::ui {

void Workspace::draw() {
  const Snapshot& snapshot = session_.snapshot();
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
  const float timeline = snapshot.water ? scaled(28) : 0;
  const float width = std::max(window.x - side, 1.0F);
  const float probes = snapshot.probes.empty() ? 0
                       : showsProbeCharts_     ? std::min(scaled(290), 0.4F * width)
                                               : scaled(84);
  const Viewport water{
      {side, top},
      glm::max(glm::vec2(width - probes, window.y - top - bottom - hint - timeline), 1.0F)};
  constexpr ImGuiWindowFlags kFixed =
      ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

  const Notice& notice = session_.notices.latest();
  showsNotice_ =
      !notice.text.empty() && (notice.age.elapsedSeconds() < 7 || snapshot.status.isHalted);
  if (std::exchange(requests_.saveReplay, false)) session_.saving.saveReplay();
  if (std::exchange(requests_.saveScene, false)) session_.saving.saveSetUp();
  if (std::exchange(requests_.switchView, false)) switchView();
  if (hidesWater()) waterView_.tool().release(session_.playback);
  if (session_.scenes.question()) {
    panel("columns", {{0, 0}, window}, kFixed, [&] { drawColumnsQuestion(session_.scenes); });
    return;
  }
  if (session_.lab.isOpen) {
    panel("lab", {{0, 0}, window}, kFixed,
          [&] { drawLabView(snapshot, session_.lab, session_.label); });
    if (showsNotice()) drawNotice({{0, window.y - scaled(80)}, window});
    return;
  }
  theory_.note(snapshot);
  if (lecture_.isOpen()) {
    panel("lecture", {{0, 0}, window}, kFixed | ImGuiWindowFlags_NoBackground, [&] {
      lecture_.draw({snapshot, session_.playback, session_.inspector, session_.notices},
                    preferences_);
    });
    if (showsNotice()) drawNotice({{0, window.y - scaled(80)}, window});
    return;
  }
  panel("side", {{0, 0}, {side, window.y}}, 0, [&] { drawSide(); });
  panel("toolbar", {{side, 0}, {width, top}}, kFixed, [&] {
    drawToolbar(snapshot, session_.timings, session_.playback, session_.inspector, requests_);
    ImGui::SetCursorPosY(bar + scaled(4));
    drawToolStrip(snapshot, showsLiquid(), toolbox_, session_.capture, requests_);
  });
  panel("timings", {{side, window.y - bottom}, {width, bottom}}, kFixed,
        [&] { drawTimingsPanel(snapshot, session_.timings, session_.capture, session_.lab); });
  if (probes > 0) {
    panel("probes", {{window.x - probes, top}, {probes, water.size.y + hint + timeline}}, 0, [&] {
      drawProbesPanel(snapshot, session_.probeLog, session_.notices, showsProbeCharts_);
    });
  }

  if (std::exchange(requests_.fitView, false)) waterView_.fit();
  panel(
      "water", {water.origin, water.size + glm::vec2(0, hint + timeline)},
      kFixed | ImGuiWindowFlags_NoBackground, [&] {
        const float grip = scaled(5);
        if (splitter("side", {water.origin, {grip, water.size.y}}, {1, 0}, sideWidth))
          preferences_.sideWidth = std::max(sideWidth, kLeastSideWidth);
        if (splitter("timings", {{side, window.y - bottom - grip}, {width, grip}}, {0, -1},
                     timingsHeight))
          preferences_.timingsHeight = std::max(timingsHeight, kLeastTimingsHeight);
        const auto selected = session_.inspector.selected();
        waterView_.update(snapshot, session_.playback, session_.inspector, water, lens_, toolbox_);
        lens_.isOpen |= session_.inspector.selected() && session_.inspector.selected() != selected;
        drawProbeMarks(snapshot, session_.probeLog, waterView_.camera());
        drawHint({{side, top + water.size.y}, {water.size.x, hint}});
        if (showsNotice()) drawNotice(water);
        if (!snapshot.water) return;
        ImGui::SetCursorPos({ImGui::GetStyle().WindowPadding.x, water.size.y + hint});
        drawTimelineStrip(snapshot, session_.playback, session_.saving);
      });
}

void Workspace::drawSide() {
  drawSettingsPanel(session_.snapshot(), session_.playback, session_.scenes, preferences_);
  ImGui::Dummy({0, scaled(6)});
  const auto offer = [&](const char* label, std::string_view help, bool isLens, bool isTheory) {
    if (tab(label, help, lens_.isOpen == isLens && (isLens || showsTheory_ == isTheory))) {
      lens_.isOpen = isLens;
      showsTheory_ = isTheory;
    }
    ImGui::SameLine(0, scaled(2));
  };
  offer("Statistics", "Counts of cells, slots and candidates. Key: T", false, false);
  offer("Inspect", "Overlays, a picture of the table, and one particle's search. Key: T", true,
        false);
  offer("Theory", "What an ideal random hash would give, beside what is measured. Key: H", false,
        true);
  ImGui::SameLine(0, scaled(10));
  if (button("Verify",
             "Checks this frame's neighbor lists against brute force, on a sample if there are "
             "many. Key: V")) {
    session_.inspector.verify();
  }
  ImGui::SameLine(0, scaled(2));
  if (button("Learn", "A walk-through of the method, line by line, and challenges. Key: W",
             ImGui::GetContentRegionAvail().x))
    lecture_.open();
  ImGui::Dummy({0, scaled(1)});

  lens_.hoveredSlots.reset();
  if (lens_.isOpen) {
    drawLensPanel(session_.snapshot(), session_.inspector.selected(), lens_);
  } else if (showsTheory_) {
    theory_.draw(session_.snapshot());
  } else {
    drawStatisticsPanel(session_.snapshot());
  }
  lens_.overlay.spotlight = lens_.hoveredSlots;
  session_.inspector.showCells(lens_.isOpen || lens_.overlay.kind != Overlay::Kind::kOff);
}

void Workspace::open(const std::vector<std::string>& paths) {
  session_.notices.attempt([&] {
    lecture_.close();
    session_.lab.isOpen &= session_.lab.isBusy();
    if (isChallengeFile(paths.front())) return lecture_.open(readChallenge(paths.front()));
    if (looksLikeRecording(paths.front())) return session_.lab.openRecordings(paths);
    session_.scenes.open(paths.front());
  });
}

void Workspace::press(SDL_Keycode key, bool isRepeat) {
  if (key == SDLK_p && !isRepeat) requests_.screenshot = true;
  preferences_.lightTheme ^= key == SDLK_i && !isRepeat;
  preferences_.largeText ^= key == SDLK_a && !isRepeat;
  if (session_.scenes.question()) {
    if (key == SDLK_RETURN && !isRepeat) session_.scenes.answerQuestion();
    if (key == SDLK_ESCAPE) session_.scenes.dismissQuestion();
    return;
  }
  if (session_.lab.isOpen) {
    if (key == SDLK_ESCAPE && session_.lab.isBusy()) return session_.lab.cancel();
    session_.lab.isOpen = key != SDLK_ESCAPE || isRepeat;
    return;
  }
  if (lecture_.isOpen()) return lecture_.press(key, isRepeat);
  if (key == SDLK_n) session_.playback.stepOneFrame();
  if (key == SDLK_LEFTBRACKET) waterView_.tool().resize(-1);
  if (key == SDLK_RIGHTBRACKET) waterView_.tool().resize(1);
  if (session_.snapshot().water) pressTimelineKey(key);
  if (isRepeat) return;
  if (key == SDLK_SPACE) session_.playback.setPaused(!session_.playback.isPaused());
  if (key == SDLK_r) session_.playback.reset();
  if (key == SDLK_d) session_.playback.restoreDesign();
  if (key == SDLK_f) waterView_.fit();
  if (key == SDLK_t || key == SDLK_h) {
    showsTheory_ = key == SDLK_h;
    lens_.isOpen = key == SDLK_t && !lens_.isOpen;
  }
  if (key == SDLK_s) session_.saving.saveReplay();
  if (key == SDLK_l) session_.lab.isOpen = true;
  if (key == SDLK_m) session_.lab.compareWithBaseline(session_.snapshot().status);
  if (key == SDLK_v) session_.inspector.verify();
  if (key == SDLK_w) lecture_.open();
  if (key == SDLK_ESCAPE) session_.inspector.select(std::nullopt);
  if (key == SDLK_o) {
    const auto next = (static_cast<std::size_t>(lens_.overlay.kind) + 1) % kOverlayKinds.size();
    lens_.overlay.kind = static_cast<Overlay::Kind>(next);
    lens_.isOpen = true;
  }
  if (key == SDLK_c) session_.capture.toggleRecording();
  if (key == SDLK_b) session_.timings.pinBaseline();
  if (key == SDLK_e) session_.saving.saveSetUp();
  if (key == SDLK_u) session_.saving.saveWithWater();
  if (key == SDLK_x) session_.capture.toggleClip();
  if (key == SDLK_g) switchView();
  if (key == SDLK_k) showNextColors();
  const auto row = static_cast<std::size_t>(key - SDLK_1);
  if (key >= SDLK_1 && key <= SDLK_9 && row < toolTable().size() && hasButton(toolTable()[row]) &&
      !waterView_.tool().isInUse()) {
    toolbox_.tool = static_cast<Tool>(row);
  }
}

void Workspace::pressTimelineKey(SDL_Keycode key) {
  Playback& playback = session_.playback;
  const std::int64_t second = std::lround(1 / kFrameSeconds);
  if (key == SDLK_LEFT || key == SDLK_RIGHT) playback.seekBy(key == SDLK_LEFT ? -second : second);
  if (key == SDLK_BACKSPACE) playback.seekBy(-1);
  if (key == SDLK_HOME || key == SDLK_END) playback.seek(key == SDLK_END ? Playback::kLatest : 0);
  if (key == SDLK_DOWN || key == SDLK_UP)
    playback.setSpeedRow(static_cast<int>(playback.speedRow()) + (key == SDLK_DOWN ? 1 : -1));
}

const Camera* Workspace::camera() const {
  if (session_.lab.isOpen || session_.scenes.question()) return nullptr;
  return lecture_.isOpen() ? lecture_.camera() : &waterView_.camera();
}

Markings Workspace::markings() const {
  if (lecture_.isOpen()) return {.overlay = {}, .litSolid = {}, .theme = currentTheme()};
  return {waterView_.tool().brush(), lens_.overlay, waterView_.tool().solid(), showsLiquid(),
          currentTheme()};
}

// Overlays and inspecting need the particles, so they take the liquid's place for as long as they
// last.
bool Workspace::showsLiquid() const {
  const Snapshot& snapshot = session_.snapshot();
  return wantsLiquid_ && snapshot.water && !session_.inspector.selected() &&
         !lens_.overlay.isOn(snapshot);
}

void Workspace::switchView() {
  wantsLiquid_ = !showsLiquid();
  if (!wantsLiquid_) return;
  session_.inspector.select(std::nullopt);
  lens_.overlay.kind = Overlay::Kind::kOff;
}

void Workspace::showNextColors() {
  const Snapshot& snapshot = session_.snapshot();
  ColorBy next = snapshot.colorBy;
  do {
    next = static_cast<ColorBy>((static_cast<std::size_t>(next) + 1) % kColorModes.size());
  } while (!snapshot.water && !suitsPoints(next));
  session_.inspector.setColorBy(next);
}

void Workspace::drawHint(const Viewport& strip) const {
  const Snapshot& snapshot = session_.snapshot();
  if (!snapshot.exists()) return;
  const bool wallsAreFull = toolbox_.tool == Tool::kWall && snapshot.solids.size() == kMaxSolids;
  const std::string drags =
      !snapshot.water
          ? (snapshot.dimensions == 3 ? "Drag: orbit  ·  Shift + drag: pan" : "Drag: pan")
          : fmt::format(
                "Drag: {}  ·  Right drag: {}",
                wallsAreFull ? "no room for more walls; erase some" : toolbox_.current().hint,
                snapshot.dimensions == 3 ? "orbit  ·  Middle drag: pan" : "pan");
  const float middle = strip.origin.y + strip.size.y / 2 - scaled(1);
  annotate(fmt::format("{}  ·  Wheel: zoom{}{}", drags,
                       !snapshot.water || toolbox_.tool == Tool::kStir ? "  ·  Click: inspect" : "",
                       snapshot.water ? "  ·  Shift + wheel: brush size" : ""),
           {strip.origin.x + scaled(14), middle}, {0, 0.5});
  if (strip.size.x > scaled(860)) {
    annotate(fmt::format("Wall squares: {:g}{}", TankPass::gridStep(snapshot.tank),
                         snapshot.water ? " m" : ""),
             {strip.origin.x + strip.size.x - scaled(14), middle}, {1, 0.5});
  }
}

void Workspace::drawNotice(const Viewport& water) const {
  const Notice& notice = session_.notices.latest();
  const float wrap = water.size.x - scaled(80);
  const glm::vec2 size = toGlm(ImGui::CalcTextSize(notice.text.c_str(), nullptr, false, wrap));
  const glm::vec2 corner =
      glm::round(water.origin + glm::vec2((water.size.x - size.x) / 2, scaled(26)));
  const glm::vec2 padding(scaled(12), scaled(7));
  ImDrawList& list = *ImGui::GetForegroundDrawList();
  list.AddRectFilled(toImGui(corner - padding), toImGui(corner + size + padding),
                     packed(notice.isError ? color::kBehindError : color::kControl, 0.95F),
                     scaled(6));
  list.AddText(nullptr, 0, toImGui(corner), packed(color::kText), notice.text.c_str(), nullptr,
               wrap);
}

}  // namespace sphlab::ui
