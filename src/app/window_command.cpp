#include "app/commands.h"
#include "app/window_loop.h"
#include "core/error.h"
#include "io/scene_or_points.h"

namespace sphlab {
namespace {

// Finds out now, not after the run, that the picture has nowhere to go.
void checkScreenshotPath(const std::filesystem::path& path) {
  requireExtension(path, ".png");
  const std::filesystem::path folder = std::filesystem::absolute(path).parent_path();
  if (!std::filesystem::is_directory(folder)) {
    throw InputError("cannot save the screenshot: there is no folder " + folder.string());
  }
}

}  // namespace

void runWindow(const Options& options) {
  auto simulation =
      std::make_unique<Simulation>(loadSceneOrPoints(options.input, options.assignments));
  if (!options.screenshot.empty()) checkScreenshotPath(options.screenshot);

  const gl::Window window("sphlab", 1280, 720, static_cast<float>(options.uiScale.value_or(0)));
  ui::Session session({std::move(simulation), options.assignments, options.frames,
                       window.renderer(), WindowLoop::wake});
  if (!options.record.empty()) session.recordTo(options.record);

  WindowLoop loop(window, session);
  loop.run(options.frames.has_value());
  if (!options.screenshot.empty()) loop.saveScreenshot(options.screenshot);
  if (const auto& failure = session.recordingFailure()) throw std::runtime_error(*failure);
  if (session.isHalted()) throw std::runtime_error(session.notice().text);
}

}  // namespace sphlab
