#include "core/system/system.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <fstream>

#ifdef _WIN32
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <io.h>
#include <windows.h>
#else
#include <pthread.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

#include "core/system/cgroup.h"

namespace sphlab {
namespace {

std::filesystem::path pathIn(const char* variable) {
  const char* const value = std::getenv(variable);
  return value != nullptr ? value : ".";
}

}  // namespace

#ifdef _WIN32

std::FILE* openFile(const std::filesystem::path& path, const std::string& mode) {
  return _wfopen(path.c_str(), std::wstring(mode.begin(), mode.end()).c_str());
}
std::string quotedForShell(std::string_view word) {
  // cmd.exe expands variables even within quotes, so each % is escaped outside them.
  std::string quoted = "\"";
  for (const char c : word) quoted += c == '%' ? R"("^%")" : c == '"' ? R"("")" : std::string(1, c);
  return quoted + '"';
}
bool isTerminal(std::FILE* stream) {
  return _isatty(_fileno(stream)) != 0;
}
bool isWritable(const std::filesystem::path& path) {
  return _waccess(path.c_str(), 2) == 0;
}
std::filesystem::path homeFolder() {
  return pathIn("USERPROFILE");
}
void ignoreWriteSignals() {}
Pipe openPipeTo(const std::string& command) {
  return {_popen(command.c_str(), "wb")};
}
bool closePipe(Pipe pipe) {
  return _pclose(pipe.input) == 0;
}
bool runsQuietly(const std::string& command) {
  return std::system((command + " >NUL 2>&1").c_str()) == 0;
}
std::string systemName() {
  return "Windows";
}
std::size_t physicalMemoryBytes() {
  MEMORYSTATUSEX status{};
  status.dwLength = sizeof status;
  GlobalMemoryStatusEx(&status);
  return status.ullTotalPhys;
}
void callBeforeEachFork(void (*)()) {}
bool isStartedFromDesktop() {
  // A console that was made for us alone closes when we end.
  DWORD process = 0;
  return isTerminal(stderr) && GetConsoleProcessList(&process, 1) == 1;
}
void runDetached(FunctionRef<void()> action) {
  action();
}

#else

namespace {

// Desktops send a program's output to /dev/null, to systemd's journal or to the session's log.
bool goesUnread(int file) {
  sockaddr_un peer{};
  socklen_t length = sizeof peer - 1;
  if (getpeername(file, reinterpret_cast<sockaddr*>(&peer), &length) == 0) {
    return std::string_view(peer.sun_path).ends_with("/journal/stdout");
  }
  std::error_code unknown;
  const std::string path =
      std::filesystem::read_symlink("/proc/self/fd/" + std::to_string(file), unknown);
  return path == "/dev/null" || path.ends_with("/.xsession-errors") ||
         path.ends_with("/xorg-session.log") || path.ends_with("/wayland-session.log");
}

}  // namespace

std::FILE* openFile(const std::filesystem::path& path, const std::string& mode) {
  return std::fopen(path.c_str(), mode.c_str());
}
std::string quotedForShell(std::string_view word) {
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? R"('\'')" : std::string(1, c);
  return quoted + '\'';
}
bool isTerminal(std::FILE* stream) {
  return isatty(fileno(stream)) != 0;
}
bool isWritable(const std::filesystem::path& path) {
  return access(path.c_str(), W_OK) == 0;
}
std::filesystem::path homeFolder() {
  return pathIn("HOME");
}
void ignoreWriteSignals() {
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGPIPE, SIG_IGN);
}
Pipe openPipeTo(const std::string& command) {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) return {};
  const pid_t child = fork();
  if (child == 0) {
    setpgid(0, 0);
    dup2(ends[0], STDIN_FILENO);
    close(ends[1]);
    execl("/bin/sh", "sh", "-c", command.c_str(), nullptr);
    _exit(127);
  }
  close(ends[0]);
  if (child > 0) return {fdopen(ends[1], "w"), child};
  close(ends[1]);
  return {};
}
bool closePipe(Pipe pipe) {
  std::fclose(pipe.input);
  int status = 0;
  while (waitpid(pipe.process, &status, 0) < 0 && errno == EINTR) {
  }
  return WIFEXITED(status) && WEXITSTATUS(status) == 0;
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
  const auto machine = static_cast<double>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  static const double cap = readCgroupLimits().memoryBytes;
  return static_cast<std::size_t>(std::min(cap, machine));
}
void callBeforeEachFork(void (*prepare)()) {
  pthread_atfork(prepare, nullptr, nullptr);
}
bool isStartedFromDesktop() {
  const bool hasTerminal = std::ifstream("/dev/tty").is_open();
  return !hasTerminal && goesUnread(STDOUT_FILENO) && goesUnread(STDERR_FILENO);
}
void runDetached(FunctionRef<void()> action) {
  if (fork() != 0) return;
  setsid();
  // Whoever started us may be waiting for one of our files to close.
  constexpr int kUsualMostFiles = 1024;
  for (int file = STDERR_FILENO + 1; file < kUsualMostFiles; ++file) close(file);
  action();
  _exit(0);
}

#endif

}  // namespace sphlab
