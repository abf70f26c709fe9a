#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "core/function_ref.h"
#include "world/simulation.h"

namespace sphlab::test {

// An empty working directory for the length of a test.
class ScratchFolder {
 public:
  ScratchFolder();
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

 private:
  std::filesystem::path previous_;
  std::filesystem::path path_;
};

void writeText(const std::filesystem::path& path, const std::string& text);
std::string readText(const std::filesystem::path& path);

// Complete rows only, by column name. Fields hold no commas.
using CsvRow = std::map<std::string, std::string>;
std::vector<CsvRow> readCsv(const std::filesystem::path& path);

// The message of the InputError that `action` throws, or "no error".
std::string inputErrorOf(FunctionRef<void()> action);

// Polls until `condition` holds. The limit is only there to end a test that has failed.
bool eventually(FunctionRef<bool()> condition);

Settings settingsWith(const std::vector<std::string>& assignments, const Settings& base = {});
Scene sceneWith(const std::string& name, const std::vector<std::string>& assignments);

// All that can be sent as a UseTool.
std::vector<Tool> sendableTools();

// As commands.
void steer(Simulation& simulation, const std::vector<std::string>& assignments);

// On two threads. Returns the mean compression.
double runFor(Simulation& simulation, double seconds);

// Calls of operator new so far, on all threads.
std::size_t allocationCount();

}  // namespace sphlab::test
