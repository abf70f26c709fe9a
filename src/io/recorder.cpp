#include "io/recorder.h"

#include <fmt/chrono.h>

#include <array>
#include <nlohmann/json.hpp>

#include "core/machine.h"
#include "search/hash_functions.h"
#include "search/search_method.h"

namespace sphlab {
namespace {

using Json = nlohmann::ordered_json;
using Frame = const FrameRecord&;

struct Column {
  std::string_view name;
  std::string (*text)(Frame);
};

template <auto Field>
std::string exact(Frame frame) {
  return fmt::format("{}", +(frame.*Field));
}

template <auto Field, int Decimals = 4>
std::string rounded(Frame frame) {
  return fmt::format("{:.{}f}", frame.*Field, Decimals);
}

template <auto Field>
std::string ofFluid(Frame frame) {
  return fmt::format("{}", frame.settings.fluid.*Field);
}

// After these come `label` and `scene`, the only ones that hold the user's own text.
constexpr std::array kColumns{
    Column{"frame", exact<&FrameRecord::frame>},
    Column{"frame_ms", rounded<&FrameRecord::frameMs>},
    Column{"build_ms", rounded<&FrameRecord::buildMs>},
    Column{"query_ms", rounded<&FrameRecord::queryMs>},
    Column{"order_ms", rounded<&FrameRecord::orderMs>},
    Column{"solve_ms", rounded<&FrameRecord::solveMs>},
    Column{"particles", exact<&FrameRecord::particles>},
    Column{"cell_size", [](Frame f) { return fmt::format("{}", f.settings.search.cellSize); }},
    Column{"table_size", exact<&FrameRecord::tableSize>},
    Column{"method",
           [](Frame f) { return std::string(searchMethods()[f.settings.search.method].name); }},
    Column{"hash",
           [](Frame f) { return std::string(kHashFunctions[f.settings.search.hash].name); }},
    Column{"threads", [](Frame f) { return std::to_string(f.settings.threads); }},
    Column{
        "solver",
        [](Frame f) {
          return findSetting("fluid.solver").format(static_cast<double>(f.settings.fluid.solver));
        }},
    Column{"gravity", ofFluid<&FluidSettings::gravity>},
    Column{"tilt", ofFluid<&FluidSettings::tilt>},
    Column{"viscosity", ofFluid<&FluidSettings::viscosity>},
    Column{"surface_tension", ofFluid<&FluidSettings::surfaceTension>},
    Column{
        "pbf_steps",
        [](Frame f) { return findSetting("fluid.pbf_steps").format(f.settings.fluid.pbfSteps); }},
    Column{"density_error", ofFluid<&FluidSettings::densityError>},
    Column{"divergence_error", ofFluid<&FluidSettings::divergenceError>},
    Column{"radius", [](Frame f) { return fmt::format("{}", f.radius); }},
    Column{"upload_ms", rounded<&FrameRecord::uploadMs>},
    Column{"draw_ms", rounded<&FrameRecord::drawMs>},
    Column{"steps", exact<&FrameRecord::steps>},
    Column{"iterations", exact<&FrameRecord::iterations>},
    Column{"candidates_per_particle", rounded<&FrameRecord::candidatesPerParticle, 2>},
    Column{"mean_compression", rounded<&FrameRecord::meanCompression, 6>},
    Column{"max_speed", rounded<&FrameRecord::maxSpeed>},
    Column{"stirred", exact<&FrameRecord::stirred>},
    Column{"mixed", exact<&FrameRecord::mixed>},
};

Json settingsJson(const Settings& settings) {
  Json json;
  for (const Setting& setting : settingsTable()) {
    if (!setting.isInForce(settings)) continue;
    const double value = setting.get(settings);
    Json& entry = json[std::string(setting.key)];
    if (!setting.domain.choices.empty() || (setting.domain.hasAuto && value == 0)) {
      entry = setting.format(value);
    } else if (setting.domain.whole) {
      entry = static_cast<std::int64_t>(value);
    } else {
      entry = value;
    }
  }
  return json;
}

Json describeRecording(const Scene& scene, std::string_view renderer) {
  const Machine machine = describeMachine();
  return {
      {"format", "sphlab recording"},
      {"format_version", kRecordingFormat},
      {"sphlab_version", SPHLAB_VERSION},
      {"started", fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr)))},
      {"finished", false},
      {"scene", scene.name},
      {"dimensions", scene.dimensions},
      {"settings", settingsJson(scene.settings)},
      {"machine",
       {{"processor", machine.processor},
        {"logical_cores", machine.logicalCores},
        {"memory_bytes", machine.memoryBytes},
        {"instruction_set", machine.instructionSet},
        {"system", machine.system},
        {"compiler", machine.compiler},
        {"renderer", renderer.empty() ? Json() : Json(renderer)}}},
  };
}

// A new name is taken exclusively, so that two runs cannot both record to it.
void startFile(const std::filesystem::path& path, std::string_view text) {
  const bool isTaken = exists(std::filesystem::symlink_status(path));
  writeWhole(path, text, isTaken ? File::Mode::kReplace : File::Mode::kCreate);
}

File startCsv(const std::filesystem::path& csvPath, const Outputs& outputs) {
  outputs.check(csvPath, OutputKind::kRecording);
  outputs.check(recordingJsonOf(csvPath), OutputKind::kRecordingJson);
  std::string header;
  for (const Column& column : kColumns) header.append(column.name).append(",");
  startFile(csvPath, header + "label,scene\n");
  return {csvPath, File::Mode::kAppend};
}

}  // namespace

Recorder::Recorder(const std::filesystem::path& csvPath, const Scene& scene,
                   std::string_view renderer, std::string_view label, const Outputs& outputs)
    : csv_(startCsv(csvPath, outputs)), labelField_(csvText(label)) {
  const auto textOf = [](const Json& json) {
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
  };
  Json json = describeRecording(scene, renderer);
  startFile(recordingJsonOf(csvPath), textOf(json));
  json["finished"] = true;
  finishedJson_ = textOf(json);
}

Recorder::~Recorder() {
  try {
    if (!finishedJson_.empty())
      writeWhole(recordingJsonOf(path()), finishedJson_, File::Mode::kReplace);
  } catch (const std::exception&) {
    // Every row is safe; readers will only note that the recording was not closed.
  }
}

void Recorder::add(const FrameRecord& frame, std::string_view sceneName) {
  std::string row;
  for (const Column& column : kColumns) row.append(column.text(frame)).append(",");
  try {
    csv_.write(fmt::format("{}{},{}\n", row, labelField_, csvText(sceneName)));
  } catch (const std::runtime_error& failure) {
    finishedJson_.clear();
    throw std::runtime_error(fmt::format("{}. The recording stopped, and keeps its first {} frames",
                                         failure.what(), rowCount_));
  }
  ++rowCount_;
}

std::string jsonString(const std::string& text) {
  return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string csvText(std::string_view text) {
  const bool looksLikeFormula = text.find_first_of("=+-@' \t\r\n") == 0;
  if (!looksLikeFormula && text.find_first_of(",;\t\"\r\n") == std::string_view::npos) {
    return std::string(text);
  }
  std::string field = looksLikeFormula ? "\"'" : "\"";
  // A row stays on one line.
  for (const char c : text) field.append(c == '"' ? 2 : 1, c == '\n' || c == '\r' ? ' ' : c);
  return field + '"';
}

}  // namespace sphlab
