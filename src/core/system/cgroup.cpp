#include "core/system/cgroup.h"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <sstream>
#include <string>
#include <vector>

#include "core/text.h"

namespace sphlab {
namespace {

// Where a hierarchy of groups, or a part of one, can be read.
struct CgroupMount {
  std::filesystem::path group;  // The one that `folder` shows.
  std::filesystem::path folder;
  bool isVersion2 = false;
  std::string options;  // In version 1, these name the hierarchy's controllers.
};

std::vector<std::string> wordsOf(std::istream&& text) {
  return {std::istream_iterator<std::string>(text), {}};
}

// The list of mounts writes a space or a backslash as a backslash and three octal digits.
std::string unescapedMountPath(std::string path) {
  for (std::size_t at = 0; (at = path.find('\\', at)) != std::string::npos; ++at) {
    const long code = std::strtol(path.substr(at + 1, 3).c_str(), nullptr, 8);
    path.replace(at, 4, 1, static_cast<char>(code));
  }
  return path;
}

std::vector<CgroupMount> readCgroupMounts(const std::filesystem::path& process) {
  std::vector<CgroupMount> mounts;
  std::ifstream list(process / "mountinfo");
  for (std::string line; std::getline(list, line);) {
    // The last three words are the type, the source and the options.
    const std::vector<std::string> words = wordsOf(std::istringstream(line));
    if (words.size() < 10 || !words.end()[-3].starts_with("cgroup")) continue;
    mounts.push_back({unescapedMountPath(words[3]), unescapedMountPath(words[4]),
                      words.end()[-3] == "cgroup2", words.back()});
  }
  return mounts;
}

// 0 if the file lacks that word, or has "max" there.
double numberInFile(const std::filesystem::path& file, std::size_t word = 0) {
  const std::vector<std::string> words = wordsOf(std::ifstream(file));
  return word < words.size() ? parseNumber(words[word]).value_or(0) : 0;
}

void applyLimitsOfGroup(const std::filesystem::path& folder, bool isVersion2,
                        CgroupLimits& limits) {
  const double quota = numberInFile(folder / (isVersion2 ? "cpu.max" : "cpu.cfs_quota_us"));
  const double period =
      isVersion2 ? numberInFile(folder / "cpu.max", 1) : numberInFile(folder / "cpu.cfs_period_us");
  const double bytes = numberInFile(folder / (isVersion2 ? "memory.max" : "memory.limit_in_bytes"));
  if (quota > 0 && period > 0) limits.cores = std::min(limits.cores, quota / period);
  if (bytes > 0) limits.memoryBytes = std::min(limits.memoryBytes, bytes);
}

}  // namespace

CgroupLimits readCgroupLimits(const std::filesystem::path& process) {
  CgroupLimits limits;
  const std::vector<CgroupMount> mounts = readCgroupMounts(process);
  // A line is "number:controllers:group". Version 2 names no controllers.
  std::ifstream memberships(process / "cgroup");
  for (std::string number, controllers, group; std::getline(memberships, number, ':') &&
                                               std::getline(memberships, controllers, ':') &&
                                               std::getline(memberships, group);) {
    for (const CgroupMount& mount : mounts) {
      const bool isItsHierarchy =
          controllers.empty()
              ? mount.isVersion2
              : (',' + mount.options + ',').find(',' + controllers + ',') != std::string::npos;
      const auto subgroups = std::filesystem::path(group).lexically_relative(mount.group);
      if (!isItsHierarchy || subgroups.empty() || *subgroups.begin() == "..") continue;
      std::filesystem::path folder = mount.folder;
      applyLimitsOfGroup(folder, mount.isVersion2, limits);
      for (const auto& child : subgroups)
        applyLimitsOfGroup(folder /= child, mount.isVersion2, limits);
    }
  }
  return limits;
}

}  // namespace sphlab
