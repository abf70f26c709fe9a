#pragma once

#include <filesystem>

namespace sphlab {

// Where the path leads, past any links, also if nothing is there yet. Absolute.
std::filesystem::path destinationOf(const std::filesystem::path& path);

// Holds files until they are complete, so that a failure touches nothing that was there before. It
// gets a name that nothing else has, and is removed in the end with all that is still in it.
class DraftFolder {
 public:
  // In the folder of `target`, because only within one file system is a move all or nothing.
  explicit DraftFolder(const std::filesystem::path& target);
  ~DraftFolder();
  DraftFolder(const DraftFolder&) = delete;
  DraftFolder& operator=(const DraftFolder&) = delete;

  // Where to write the file that is to become `target`, or a scratch file of that name.
  std::filesystem::path draftOf(const std::filesystem::path& target) const {
    return path_ / target.filename();
  }

  // Moves the draft into place. It takes over the permissions of a file that it replaces.
  void publish(const std::filesystem::path& target) const;

 private:
  std::filesystem::path path_;
};

}  // namespace sphlab
