#include "io/scene_or_points.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/error.h"
#include "core/text.h"
#include "io/file.h"
#include "io/point_file.h"
#include "io/scene_file.h"
#include "search/point_cloud.h"
#include "search/suggested_radius.h"

namespace sphlab {
namespace {

bool namesPoints(const std::filesystem::path& path) {
  std::error_code ignored;
  const std::string extension = extensionOf(path);
  return std::filesystem::exists(path, ignored) && extension != ".toml" &&
         extension != kReplayExtension &&
         std::ranges::count(builtInSceneNames(), lowercase(path.string())) == 0;
}

Scene sceneOfPoints(const std::string& path, const Settings& settings, std::string_view columns) {
  PointFile file = readPointFile(path, columns);
  if (file.points.empty()) throw InputError(path + " holds no points");

  Scene scene;
  scene.name = path;
  scene.description = withThousands(file.points.size()) + " points";
  scene.dimensions = file.dimensions;
  scene.settings = settings;
  if (settings.radius == 0) {
    scene.settings.radius = suggestRadius(file.points, file.dimensions);
    scene.description += "; " + describeSuggestedRadius(scene.settings.radius);
  }
  if (!file.note.empty()) scene.description += "; " + file.note;
  requirePrecision(file, scene.settings.radius);
  const Box bounds = boundsOf(file.points);
  scene.tank = reachOf(bounds, static_cast<float>(scene.settings.radius), file.dimensions);
  // Scans of the land and of streets are low, and have z up.
  const auto extent = [&](std::size_t axis) { return bounds.max[axis] - bounds.min[axis]; };
  if (file.dimensions == 3 && extent(2) < 0.9F * std::min(extent(0), extent(1))) scene.upAxis = 2;
  scene.stillPoints = std::make_shared<const Array<Point>>(std::move(file.points));
  return scene;
}

}  // namespace

Scene loadSceneOrPoints(const std::string& nameOrPath, std::span<const Assignment> assignments,
                        std::string_view columns) {
  if (namesPoints(nameOrPath)) {
    return sceneOfPoints(nameOrPath, withAssignments({}, assignments), columns);
  }
  Scene scene = loadScene(nameOrPath);
  if (!columns.empty()) throw InputError("--columns is for point files, not for a scene");
  scene.settings = withAssignments(scene.settings, assignments);
  if (scene.settings.radius != 0) {
    throw InputError("--radius is for point files; in a scene the radius is twice fluid.spacing");
  }
  return scene;
}

std::string describeSuggestedRadius(double radius) {
  return fmt::format("chose a radius of {}, aiming at about {} neighbors a point", radius,
                     kSuggestedNeighbors);
}

}  // namespace sphlab
