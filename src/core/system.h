// The few calls that Windows spells differently.
#pragma once

#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>

namespace sphlab {

std::FILE* openFile(const std::filesystem::path& path, const std::string& mode);  // As fopen.
bool isTerminal(std::FILE* stream);
bool isWritable(const std::filesystem::path& folder);
std::filesystem::path homeFolder();

// A write past a limit on file sizes, or to a program that has gone, then fails instead of killing.
void ignoreWriteSignals();

// Quotes a word so that the system's shell takes it literally.
std::string quotedForShell(std::string_view word);

// A shell command that reads `input`. It does not hear Ctrl-C, and so finishes what it is given.
struct Pipe {
  std::FILE* input = nullptr;  // Null if it could not start.
  int process = 0;
};
Pipe openPipeTo(const std::string& command);
bool closePipe(Pipe pipe);  // True if the command ended well.
bool runsQuietly(const std::string& command);

std::string systemName();
// The machine's, or a container's cap if that is lower.
std::size_t physicalMemoryBytes();

}  // namespace sphlab
