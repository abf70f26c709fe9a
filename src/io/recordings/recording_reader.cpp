#include "io/recordings/recording_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/system/machine.h"
#include "core/text.h"
#include "io/delimited_text.h"
#include "io/input_stream.h"
#include "io/recordings/recorder.h"
#include "io/recordings/recording_columns.h"

namespace sphlab {
namespace {

constexpr std::size_t kMaxRecordedFrames = 10'000'000;  // 46 hours at 60 Hz.

// Null for a column that someone has added.
const RecordingColumn* columnNamed(const std::string& name) {
  const auto column = std::ranges::find(recordingColumns(), name, &RecordingColumn::name);
  return column != recordingColumns().end() ? &*column : nullptr;
}

// Pouring and draining change the count of particles, but not the resolution that was set.
void inferResolutions(std::vector<FrameRecord>& frames) {
  const FrameRecord* first = frames.data();
  for (FrameRecord& frame : frames) {
    if (frame.radius == 0 || frame.radius != first->radius) first = &frame;
    frame.settings.fluid.particles = first->particles;
  }
}

// Returns the separator.
std::optional<char> findRecordingHeader(InputStream& input, std::vector<std::string>& names) {
  std::vector<std::string_view> fields;
  while (input.lineNumber() < 100) {
    const std::optional<std::string_view> line = input.line();
    if (!line) break;
    const std::string lower = lowercase(*line);
    for (const char separator : kSeparators) {
      splitRow(lower, separator, fields);
      if (fields.size() < 2 || std::ranges::count(fields, "frame_ms") == 0) continue;
      names.assign(fields.begin(), fields.end());
      return separator;
    }
  }
  return std::nullopt;
}

// Undoes csvText.
std::string userText(std::string_view field) {
  std::string text(field.substr(field.starts_with('\'') ? 1 : 0));
  for (std::size_t at = 0; (at = text.find("\"\"", at)) != std::string::npos;) text.erase(at++, 1);
  return text;
}

// Returns whether the recording was closed properly, if that is known.
std::optional<bool> readCompanion(std::filesystem::path path, Recording& recording) {
  if (std::error_code ignored; !std::filesystem::exists(path.replace_extension(".json"), ignored)) {
    recording.notes.push_back(
        fmt::format("{} is missing, so the machine is unknown", path.filename().string()));
    return std::nullopt;
  }
  try {
    const nlohmann::json json = nlohmann::json::parse(readFile(path, 1 << 20));
    // Unlike a conversion, this refuses what is not a whole number of 0 or more.
    const auto countIn = [](const nlohmann::json& value) {
      return value.get_ref<const nlohmann::json::number_unsigned_t&>();
    };
    if (const auto format = countIn(json.at("format_version")); format > kRecordingFormat) {
      throw InputError(
          fmt::format("{}: the recording has format {}, but this sphlab reads up to {}",
                      path.string(), format, kRecordingFormat));
    }
    const nlohmann::json& machine = json.at("machine");
    recording.machine = summarize(Machine{
        machine.at("processor"), static_cast<unsigned>(countIn(machine.at("logical_cores"))),
        countIn(machine.at("memory_bytes")), machine.at("instruction_set"), machine.at("system"),
        machine.at("compiler")});
    if (machine.at("renderer").is_string()) recording.renderer = machine.at("renderer");
    return json.at("finished").get<bool>();
  } catch (const nlohmann::json::exception& error) {
    throw InputError(fmt::format("{} is damaged: {}; without it the CSV file opens on its own",
                                 path.string(), error.what()));
  }
}

}  // namespace

bool looksLikeRecording(const std::filesystem::path& path) {
  if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) return false;
  InputStream input(path);
  return extensionOf(path) != ".toml" &&
         lowercase(input.peek(1024)).find("frame_ms") != std::string::npos;
}

Recording readRecording(const std::filesystem::path& path) {
  InputStream input(path);
  std::vector<std::string> names;
  const std::optional<char> separator = findRecordingHeader(input, names);
  for (const RecordingColumn& column : recordingColumns()) {
    if (column.isRequired && (!separator || std::ranges::count(names, column.name) != 1)) {
      input.fail(fmt::format("not a recording in UTF-8: it needs a header with one column {}",
                             column.name));
    }
  }
  std::vector<const RecordingColumn*> columns(names.size());
  std::ranges::transform(names, columns.begin(), columnNamed);
  Recording recording;
  recording.name = path.stem().string();
  const std::optional<bool> finished = readCompanion(path, recording);
  if (finished == false) {
    recording.notes.emplace_back(
        "the recording was never closed: it was still running, or ended in a crash or a full disk. "
        "Its frames up to then are whole");
  }

  const FrameRecord blank;
  std::vector<std::string_view> fields;
  while (const std::optional<std::string_view> line = input.line()) {
    const std::size_t count = splitRow(*line, *separator, fields);
    if (fields.empty()) continue;
    if (count < names.size() && finished != true && input.bytesLeft() == 0) {
      recording.notes.push_back(
          fmt::format("line {}, the last, is cut short and was left out", input.lineNumber()));
      break;
    }
    if (count < names.size() || fields.size() > names.size()) {
      input.failHere(fmt::format("expected {} columns but found {}; the file is damaged",
                                 names.size(), count));
    }
    if (recording.frames.size() == kMaxRecordedFrames)
      input.failHere(fmt::format("more than {} frames", withThousands(kMaxRecordedFrames)));
    fields.resize(names.size());
    FrameRecord& frame = recording.frames.emplace_back(blank);
    for (std::size_t column = 0; column < names.size(); ++column) {
      const std::string_view field = fields[column];
      try {
        if (columns[column] != nullptr) columns[column]->read(field, frame);
      } catch (const InputError& error) {
        input.failHere(fmt::format("in column {}, {}", names[column], error.what()));
      }
      if (names[column] == "label" && !field.empty()) recording.name = userText(field);
      if (names[column] == "scene" &&
          (recording.scenes.empty() || recording.scenes.back() != userText(field))) {
        recording.scenes.push_back(userText(field));
      }
    }
  }
  if (recording.frames.empty()) input.fail("the recording has no frames");
  inferResolutions(recording.frames);
  return recording;
}

}  // namespace sphlab
