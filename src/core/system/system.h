// The calls that differ between POSIX and Windows.
#pragma once

#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>

#include "core/function_ref.h"

namespace sphlab {

std::FILE* openFile(const std::filesystem::path& path, const std::string& mode);  // As fopen.
bool isTerminal(std::FILE* stream);
bool isWritable(const std::filesystem::path& path);
std::filesystem::path homeFolder();

// A write past a limit on file sizes, or to a program that has gone, then fails instead of killing.
void ignoreWriteSignals();

// Quotes a word so that the system's shell takes it literally.
std::string quotedForShell(std::string_view word);

// A shell command that reads `input`. Ctrl-C does not reach it, so it finishes what it is given.
struct Pipe {
  std::FILE* input = nullptr;  // Null if it could not start.
  int process = 0;
};
Pipe openPipeTo(const std::string& command);
bool closePipe(Pipe pipe);  // True if the command succeeded.
bool runsQuietly(const std::string& command);

void callBeforeEachFork(void (*prepare)());

// True if nobody will see what is printed: there is no terminal, and no pipe or file of the user's.
bool isStartedFromDesktop();
// In a process of its own, where the system can fork, so that this one can end without waiting.
void runDetached(FunctionRef<void()> action);

std::string systemName();
// The machine's, or the cap of this process's control group if that is lower.
std::size_t physicalMemoryBytes();

}  // namespace sphlab
