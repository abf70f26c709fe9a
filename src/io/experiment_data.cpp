#include "io/experiment_data.h"

#include <sstream>

#include "core/embedded_file.h"
#include "io/delimited_text.h"
#include "io/scenes/scene_file.h"

namespace sphlab {

std::span<const EmbeddedFile> embeddedExperiments();

std::vector<glm::dvec2> experimentColumn(std::string_view file, std::size_t column) {
  std::istringstream lines{std::string(contentsOf(embeddedExperiments(), file))};
  std::vector<glm::dvec2> points;
  std::vector<std::string_view> fields;
  for (std::string line; std::getline(lines, line);) {
    splitRow(line, ',', fields);
    if (const auto x = parseField(fields.at(0)))
      points.emplace_back(*x, parseField(fields.at(column)).value());
  }
  return points;
}

Scene experimentScene(const std::string& name) {
  return parseScene(contentsOf(embeddedExperiments(), name + ".toml"), name);
}

}  // namespace sphlab
