#include "app/window_loop.h"

#include <fmt/format.h>

#include <algorithm>
#include <thread>

#include "core/system/machine.h"
#include "gl/keyboard.h"
#include "io/file.h"
#include "ui/theme.h"

namespace sphlab {

WindowLoop::WindowLoop(const gl::Window& window, Session& session, Preferences& preferences)
    : window_(window),
      session_(session),
      backend_(window, preferences),
      workspace_(session, preferences) {
  if (isSoftwareRenderer(window.renderer())) view().autoQuality = QualityPicker(Quality::kLow);
}

void WindowLoop::run(bool stopWhenHalted) {
  // Input waits for the first picture, before which a click would hit nothing.
  bool hasDrawn = false;
  while (!closed_ && !session_.playback.isFinished() &&
         !(stopWhenHalted && session_.snapshot().status.isHalted)) {
    waitForWork();
    const Clock::time_point start = Clock::now();
    if (std::exchange(hasDrawn, true)) handleEvents();
    // The first picture is slow, since the driver compiles its shaders; the water waits for that.
    session_.playback.setHidden(isIdleInBackground() || workspace_.hidesWater() ||
                                picturesOfWater_ < 2);
    needsUpload_ |= session_.update();
    if (isIdleInBackground()) continue;

    drawAndCapture();
    if (!window_.isMinimized()) window_.swap();

    // Vertical sync may be off, so the loop also limits itself, a little above the display's rate.
    // A software renderer shares the solver's cores, and rests for as long as it has drawn.
    const double restMs = isSoftwareRenderer(window_.renderer()) ? std::min(drawMs_, 100.0) : 0;
    // An experiment is not to be disturbed by drawing.
    const double leastMs =
        session_.lab.isBusy() && workspace_.hidesWater() ? 250 : 950 / window_.refreshRate();
    const std::chrono::duration<double, std::milli> period(std::max(leastMs, drawMs_ + restMs));
    nextPicture_ = start + std::chrono::duration_cast<Clock::duration>(period);
  }
}

Image WindowLoop::lastPicture() {
  const std::optional<PictureSize>& size = session_.capture.pictureSize;
  const bool isOfWater = view().isWaterOnly && showsWater();
  if (size && !isOfWater) backend_.fixSize({size->width, size->height});
  // ImGui needs a frame to settle a new layout.
  needsUpload_ = true;
  draw(true);
  return isOfWater ? photograph(pictureSize()) : draw(true).value();
}

void WindowLoop::wake() {
  SDL_Event event{};
  event.type = SDL_USEREVENT;
  SDL_PushEvent(&event);
}

bool WindowLoop::isIdleInBackground() const {
  return window_.isMinimized() && !session_.capture.clip();
}

void WindowLoop::waitForWork() {
  std::this_thread::sleep_until(nextPicture_);
  const bool isWarmingUp = picturesOfWater_ <= 2 && !workspace_.hidesWater();
  // Tooltips appear a moment after the last input. Notices and the text cursor change by the clock.
  if ((sinceInput_.elapsedMs() < 600 || isWarmingUp || workspace_.gallery.isBusy()) &&
      !isIdleInBackground())
    return;
  if (session_.lab.isBusy() || session_.saving.isBusy() || workspace_.isReadingMesh() ||
      workspace_.showsNotice() || ui::ImGuiBackend::isTyping()) {
    SDL_WaitEventTimeout(nullptr, 400);
  } else {
    SDL_WaitEvent(nullptr);
  }
}

void WindowLoop::handleEvents() {
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    if (event.type == SDL_USEREVENT) continue;
    sinceInput_ = {};
    if (event.type == SDL_DROPFILE) {
      dropped_.emplace_back(event.drop.file);
      SDL_free(event.drop.file);
    }
    if (event.type == SDL_DROPCOMPLETE && !dropped_.empty())
      workspace_.open(std::exchange(dropped_, {}));
    closed_ |= event.type == SDL_QUIT;
    if (event.type == SDL_KEYDOWN) press(event.key);
    if (!backend_.handle(event, [&] { workspace_.draw(); })) break;
  }
}

void WindowLoop::press(const SDL_KeyboardEvent& key) {
  const Uint16 held = key.keysym.mod;
  if (ui::ImGuiBackend::isTyping()) return workspace_.pressWhileTyping(key.keysym.sym);
  // On Windows, AltGr comes as Ctrl and Alt.
  if ((held & KMOD_CTRL) != 0 && (held & KMOD_ALT) == 0)
    return workspace_.pressWithCtrl(gl::logicalKey(key.keysym), (held & KMOD_SHIFT) != 0,
                                    key.repeat != 0);
  workspace_.press(gl::shortcutOf(key), key.repeat != 0);
}

void WindowLoop::drawAndCapture() {
  session_.notices.attempt(
      [&] { workspace_.gallery.drawNextThumbnail(photographer_, view().quality()); });
  // Taken first, so that the menu which asked is not in the picture.
  const bool wantsPicture = std::exchange(view().wantsPicture, false);
  const bool wantsScreenshot = std::exchange(view().wantsScreenshot, false);
  const std::optional<Image> screenshot = draw(wantsScreenshot || (wantsPicture && !showsWater()));
  if (wantsScreenshot || wantsPicture) {
    session_.notices.attempt([&] {
      const Image picture = screenshot ? *screenshot : photograph(pictureSize());
      const std::filesystem::path path = newDatedPath("screenshots", "sphlab", ".png");
      writePng(path, picture);
      session_.notices.tell("Saved " + std::filesystem::absolute(path).string());
    });
  }

  Capture& capture = session_.capture;
  if (!showsWater() || !capture.clipNeedsPicture()) return;
  PictureSize size = pictureSize();
  // A video is surest to play at an even size.
  if (!capture.pictureSize) size = {std::max(size.width & ~1, 2), std::max(size.height & ~1, 2)};
  capture.addToClip([&] { return photograph(capture.clip()->size().value_or(size)); });
}

PictureSize WindowLoop::pictureSize() const {
  const glm::ivec2 shown(
      glm::round(workspace_.view.water.camera().viewport().size * window_.pixelsPerUnit()));
  return session_.capture.pictureSize.value_or(PictureSize{shown.x, shown.y});
}

Image WindowLoop::photograph(PictureSize size) {
  return photographer_.take(session_.snapshot(), view().water.camera(), workspace_.markings(),
                            size);
}

// OpenGL works behind our back, so each timed part waits for it to finish.
std::optional<Image> WindowLoop::draw(bool returnsPicture) {
  const Snapshot& snapshot = session_.snapshot();
  glFinish();
  Stopwatch watch;
  if (std::exchange(needsUpload_, false) && snapshot.exists()) {
    renderer_.upload(snapshot);
    glFinish();
    uploadMs_ = watch.lapMs();
  }

  backend_.beginFrame();
  workspace_.draw();
  if (returnsPicture) offscreen_.begin(backend_.sizeInPixels());
  const Quality quality = view().quality();
  WaterRenderer::clear(ui::currentTheme());
  if (const Camera* const camera = workspace_.camera(); camera != nullptr && snapshot.exists()) {
    renderer_.draw(snapshot, *camera, workspace_.markings(), ImGui::GetIO().DisplaySize.y,
                   window_.pixelsPerUnit(), quality);
    ++picturesOfWater_;
  }
  ui::ImGuiBackend::render();
  if (returnsPicture) offscreen_.copyToWindow();
  glFinish();
  drawMs_ = watch.lapMs();
  session_.timings.addPicture(uploadMs_, drawMs_);
  if (showsWater() && !returnsPicture && !view().fixedQuality)
    view().autoQuality.addPicture(drawMs_);

  if (const GLenum error = glGetError(); error != GL_NO_ERROR) {
    fmt::print(stderr, "sphlab: OpenGL error {:#x}\n", error);
  }
  if (!returnsPicture) return std::nullopt;
  return gl::Window::readPixels({0, 0, backend_.sizeInPixels()});
}

}  // namespace sphlab
