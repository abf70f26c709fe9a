#include "io/recordings/recording_columns.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "core/error.h"
#include "core/text.h"
#include "io/delimited_text.h"

namespace sphlab {
namespace {

double amountIn(std::string_view field) {
  const std::optional<double> number = parseField(field);
  if (!number || !(*number >= 0 && *number < 1e15))
    throw InputError(inQuotes(field) + " is not a number of 0 or more");
  return *number;
}

// A spreadsheet may have grouped a count's digits, or turned 0 and 1 into words.
std::string plainCount(std::string_view field) {
  std::string text = lowercase(field);
  if (text == "true" || text == "false") return text == "true" ? "1" : "0";
  for (const std::string_view space : {"\u00A0", "\u202F"}) {
    for (std::size_t at = 0; (at = text.find(space)) != std::string::npos;)
      text.replace(at, space.size(), 1, ' ');
  }
  if (text.size() > 4 && text.find_last_of(",. '") == text.size() - 4) {
    std::erase_if(text, [](char c) { return c == ',' || c == '.' || c == ' ' || c == '\''; });
  }
  return text;
}

// Doubles are written to so many decimals, and all else exactly.
template <class Number>
RecordingColumn numberColumn(std::string_view name, Number FrameRecord::*member, int decimals = 4) {
  return {name,
          [=](const FrameRecord& frame) {
            if constexpr (std::is_same_v<Number, double>)
              return fmt::format("{:.{}f}", frame.*member, decimals);
            return fmt::format("{}", +(frame.*member));
          },
          [=](std::string_view field, FrameRecord& frame) {
            frame.*member = static_cast<Number>(
                std::is_integral_v<Number> ? amountIn(plainCount(field)) : amountIn(field));
          }};
}

RecordingColumn stageColumn(std::string_view name, double FrameRecord::*time) {
  RecordingColumn column = numberColumn(name, time);
  column.isRequired = true;
  return column;
}

// Named by what follows the dot of its key.
RecordingColumn settingColumn(std::string_view key) {
  const Setting& setting = findSetting(key);
  return {
      key.substr(key.find('.') + 1),
      [&setting](const FrameRecord& frame) { return setting.format(setting.get(frame.settings)); },
      [&setting](std::string_view field, FrameRecord& frame) {
        std::string text = setting.domain.whole ? plainCount(field) : std::string(field);
        std::ranges::replace(text, ',', '.');
        setting.set(frame.settings, setting.parse(text));
      }};
}

// The size that `auto` came to.
RecordingColumn tableSizeColumn() {
  RecordingColumn column = settingColumn("search.table_size");
  column.write = [](const FrameRecord& frame) { return std::to_string(frame.tableSize); };
  return column;
}

}  // namespace

std::span<const RecordingColumn> recordingColumns() {
  static const std::vector<RecordingColumn> columns{
      numberColumn("frame", &FrameRecord::frame),
      stageColumn("frame_ms", &FrameRecord::frameMs),
      stageColumn("build_ms", &FrameRecord::buildMs),
      stageColumn("query_ms", &FrameRecord::queryMs),
      stageColumn("order_ms", &FrameRecord::orderMs),
      stageColumn("solve_ms", &FrameRecord::solveMs),
      numberColumn("particles", &FrameRecord::particles),
      settingColumn("search.cell_size"),
      tableSizeColumn(),
      settingColumn("search.method"),
      settingColumn("search.hash"),
      settingColumn("threads"),
      settingColumn("fluid.solver"),
      settingColumn("fluid.gravity"),
      settingColumn("fluid.tilt"),
      settingColumn("fluid.viscosity"),
      settingColumn("fluid.surface_tension"),
      settingColumn("fluid.pbf_steps"),
      settingColumn("fluid.density_error"),
      settingColumn("fluid.divergence_error"),
      numberColumn("radius", &FrameRecord::radius),
      numberColumn("upload_ms", &FrameRecord::uploadMs),
      numberColumn("draw_ms", &FrameRecord::drawMs),
      numberColumn("steps", &FrameRecord::steps),
      numberColumn("iterations", &FrameRecord::iterations),
      numberColumn("candidates_per_particle", &FrameRecord::candidatesPerParticle, 2),
      numberColumn("mean_compression", &FrameRecord::meanCompression, 6),
      numberColumn("max_speed", &FrameRecord::maxSpeed),
      numberColumn("stirred", &FrameRecord::stirred),
      numberColumn("mixed", &FrameRecord::mixed),
      settingColumn("search.multiplier_x"),
      settingColumn("search.multiplier_y"),
      settingColumn("search.multiplier_z"),
      settingColumn("search.combine"),
  };
  return columns;
}

}  // namespace sphlab
