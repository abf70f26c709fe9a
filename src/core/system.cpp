#include "core/system.h"

#include <csignal>
#include <cstdlib>

#ifdef _WIN32
#define NOMINMAX
#include <io.h>
#include <windows.h>
#else
#include <sys/utsname.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

namespace sphlab {
namespace {

std::filesystem::path pathIn(const char* variable) {
  const char* const value = std::getenv(variable);
  return value != nullptr ? value : ".";
}

}  // namespace

#ifdef _WIN32

bool isTerminal(std::FILE* stream) {
  return _isatty(_fileno(stream)) != 0;
}
bool isWritable(const std::filesystem::path& folder) {
  return _waccess(folder.c_str(), 2) == 0;
}
std::filesystem::path homeFolder() {
  return pathIn("USERPROFILE");
}
void ignoreWriteSignals() {}
std::FILE* openPipeTo(const std::string& command) {
  return _popen(command.c_str(), "wb");
}
int closePipe(std::FILE* pipe) {
  return _pclose(pipe);
}
bool runsQuietly(const std::string& command) {
  return std::system((command + " >NUL 2>&1").c_str()) == 0;
}
std::string systemName() {
  return "Windows";
}
std::size_t physicalMemoryBytes() {
  MEMORYSTATUSEX status{sizeof status};
  GlobalMemoryStatusEx(&status);
  return status.ullTotalPhys;
}

#else

bool isTerminal(std::FILE* stream) {
  return isatty(fileno(stream)) != 0;
}
bool isWritable(const std::filesystem::path& folder) {
  return access(folder.c_str(), W_OK) == 0;
}
std::filesystem::path homeFolder() {
  return pathIn("HOME");
}
void ignoreWriteSignals() {
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGPIPE, SIG_IGN);
}
std::FILE* openPipeTo(const std::string& command) {
  return popen(command.c_str(), "w");
}
int closePipe(std::FILE* pipe) {
  const int status = pclose(pipe);
  return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}
bool runsQuietly(const std::string& command) {
  return std::system((command + " >/dev/null 2>&1").c_str()) == 0;
}
std::string systemName() {
  utsname name{};
  uname(&name);
  return std::string(name.sysname) + " " + name.release + " " + name.machine;
}
std::size_t physicalMemoryBytes() {
  return static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) *
         static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
}

#endif

}  // namespace sphlab
