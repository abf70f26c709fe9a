// The few calls that Windows spells differently.
#pragma once

#include <cstdio>
#include <filesystem>
#include <string>

namespace sphlab {

bool isTerminal(std::FILE* stream);
bool isWritable(const std::filesystem::path& folder);
std::filesystem::path homeFolder();

// A write past a limit on file sizes, or to a program that has gone, then fails instead of killing.
void ignoreWriteSignals();

// A shell command that reads what is written to the stream. Null on failure.
std::FILE* openPipeTo(const std::string& command);
int closePipe(std::FILE* pipe);  // Returns the exit status.
bool runsQuietly(const std::string& command);

std::string systemName();
std::size_t physicalMemoryBytes();

}  // namespace sphlab
