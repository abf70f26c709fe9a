#include "io/recordings/recorder.h"

#include <fmt/chrono.h>

#include <nlohmann/json.hpp>

#include "core/system/machine.h"
#include "io/recordings/recording_columns.h"

namespace sphlab {
namespace {

using Json = nlohmann::ordered_json;

Json settingsJson(const Settings& settings) {
  Json json;
  for (const Setting& setting : settingsTable()) {
    if (!setting.isInForce(settings)) continue;
    const double value = setting.get(settings);
    Json& entry = json[std::string(setting.key)];
    if (!setting.domain.choices.empty() || setting.domain.isAuto(value)) {
      entry = setting.format(value);
    } else if (setting.domain.whole) {
      entry = static_cast<std::int64_t>(value);
    } else {
      entry = value;
    }
  }
  return json;
}

Json describeRecording(const Recorder::Subject& subject, std::string_view renderer) {
  const Machine machine = describeMachine();
  return {
      {"format", "sphlab recording"},
      {"format_version", kRecordingFormat},
      {"sphlab_version", SPHLAB_VERSION},
      {"started", fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr)))},
      {"finished", false},
      {"scene", subject.name},
      {"dimensions", subject.dimensions},
      {"settings", settingsJson(subject.settings)},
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
  for (const RecordingColumn& column : recordingColumns()) header.append(column.name).append(",");
  startFile(csvPath, header + "label,scene\n");
  return {csvPath, File::Mode::kAppend};
}

}  // namespace

Recorder::Recorder(const std::filesystem::path& csvPath, const Recorder::Subject& subject,
                   std::string_view renderer, std::string_view label, const Outputs& outputs)
    : csv_(startCsv(csvPath, outputs)), labelField_(csvText(label)) {
  const auto textOf = [](const Json& json) {
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
  };
  Json json = describeRecording(subject, renderer);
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
  for (const RecordingColumn& column : recordingColumns())
    row.append(column.write(frame)).append(",");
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
