#include "io/recording_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/machine.h"
#include "core/text.h"
#include "io/delimited_text.h"
#include "io/input_stream.h"
#include "io/recorder.h"

namespace sphlab {
namespace {

constexpr std::size_t kMaxRecordedFrames = 10'000'000;  // 46 hours at 60 Hz.
constexpr std::array<std::string_view, 5> kRequiredColumns{"frame_ms", "build_ms", "query_ms",
                                                           "order_ms", "solve_ms"};

using StoreField = std::function<void(std::string_view field, FrameRecord& frame)>;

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

template <class Number>
StoreField storeIn(Number FrameRecord::*member) {
  return [member](std::string_view field, FrameRecord& frame) {
    frame.*member = static_cast<Number>(std::is_integral_v<Number> ? amountIn(plainCount(field))
                                                                   : amountIn(field));
  };
}

StoreField storeSetting(const Setting& setting) {
  return [&setting](std::string_view field, FrameRecord& frame) {
    std::string text = setting.domain.whole ? plainCount(field) : std::string(field);
    std::ranges::replace(text, ',', '.');
    setting.set(frame.settings, setting.parse(text));
  };
}

// Nothing for a column that reports do not use, or that someone has added.
StoreField storeFor(const std::string& column) {
  for (const auto& [name, member] :
       {std::pair("frame_ms", &FrameRecord::frameMs),
        {"build_ms", &FrameRecord::buildMs},
        {"query_ms", &FrameRecord::queryMs},
        {"order_ms", &FrameRecord::orderMs},
        {"solve_ms", &FrameRecord::solveMs},
        {"upload_ms", &FrameRecord::uploadMs},
        {"draw_ms", &FrameRecord::drawMs},
        {"candidates_per_particle", &FrameRecord::candidatesPerParticle}}) {
    if (column == name) return storeIn(member);
  }
  if (column == "mixed") return storeIn(&FrameRecord::mixed);
  if (column == "particles") return storeIn(&FrameRecord::particles);
  if (column == "radius") return storeIn(&FrameRecord::radius);
  for (const Setting& setting : settingsTable()) {
    if (setting.key.substr(setting.key.find('.') + 1) == column) return storeSetting(setting);
  }
  return nullptr;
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

void requireNoRecordingAt(const std::filesystem::path& path) {
  if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) return;
  if (looksLikeRecording(path) ||
      InputStream(path).peek(64).find("sphlab recording") != std::string::npos) {
    throw InputError(path.string() +
                     " belongs to a recording, which is never overwritten; choose another name");
  }
}

Recording readRecording(const std::filesystem::path& path) {
  InputStream input(path);
  std::vector<std::string> names;
  const std::optional<char> separator = findRecordingHeader(input, names);
  for (const std::string_view required : kRequiredColumns) {
    if (!separator || std::ranges::count(names, required) != 1) {
      input.fail(
          fmt::format("not a recording in UTF-8: it needs a header with one column {}", required));
    }
  }
  std::vector<StoreField> stores(names.size());
  std::ranges::transform(names, stores.begin(), storeFor);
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
        if (stores[column]) stores[column](field, frame);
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
