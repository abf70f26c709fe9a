#include "io/fitted_counts.h"

#include <sstream>

#include "core/error.h"
#include "io/file.h"
#include "io/toml_table.h"

namespace sphlab {

FittedCounts readFittedCounts(const std::filesystem::path& path) {
  FittedCounts fitted;
  try {
    const toml::table table = parseToml(readFile(path, 1 << 16), path.string());
    fitted.machine = table["machine"].value_or("");
    if (const toml::table* const counts = table["particles"].as_table()) {
      for (const auto& [scene, node] : *counts) {
        if (const auto count = node.value_exact<std::int64_t>(); count && *count > 0)
          fitted.counts.emplace(scene.str(), *count);
      }
    }
  } catch (const InputError&) {
    return {};
  }
  return fitted;
}

void writeFittedCounts(const std::filesystem::path& path, const FittedCounts& fitted) {
  toml::table counts;
  for (const auto& [scene, count] : fitted.counts)
    counts.insert(scene, static_cast<std::int64_t>(count));
  std::ostringstream text;
  text << toml::table{{"format", 1}, {"machine", fitted.machine}, {"particles", counts}} << '\n';
  writeWhole(path, text.str(), File::Mode::kReplace);
}

}  // namespace sphlab
