#pragma once

#include <memory>
#include <vector>

#include "session/timeline.h"

namespace sphlab {

// What the window has open, and the one owner of its settings. It decides what outlives a restart
// or another scene. A member that throws InputError has changed nothing.
class OpenWorkload {
 public:
  explicit OpenWorkload(std::shared_ptr<Workload> workload);

  Workload& get() const { return *workload_; }
  Simulation* water() const { return dynamic_cast<Simulation*>(workload_.get()); }  // Or null.
  Timeline* timeline() const { return timeline_.get(); }  // Null for points.
  std::uint64_t run() const { return run_; }              // Counts restarts.

  // The search and the threads that the user has chosen carry over. Physics and resolution do not.
  void open(std::shared_ptr<Workload> next);
  void assign(const Assignment& assignment);
  void revert(const Setting& setting);  // To the scene's own value.
  void apply(const Command& command);
  bool step(const std::atomic<bool>& cancel);
  void seek(std::int64_t frame);  // As in Timeline.

  // Starts again, with the present settings and the user's edits of the solids.
  void reset() { restart(get().settings()); }
  // Starts again, with the solids and the water as they were opened.
  void restoreDesign();

  // Sets the user's edits aside, if there are any. Whatever discards them does this first.
  void setEditsAside();
  std::vector<Scene> takeScenesSetAside() { return std::exchange(setAside_, {}); }

  void noteThatItWorks() { working_ = get().settings(); }
  // After a failure: goes back to the last radius or search that worked, or else to the default
  // search. False if there is nothing left to try.
  bool fallBack();

 private:
  void restart(Settings settings);
  void replace(std::shared_ptr<Workload> next);
  void remember();
  void setLaterEditsAside();

  std::shared_ptr<Workload> workload_;
  std::unique_ptr<Timeline> timeline_;
  std::optional<Scene> opened_;  // Nothing for points.
  double openedRadius_ = 0;      // Only for them.
  std::vector<Assignment> carried_;
  Settings working_;
  bool isEdited_ = false;            // Since it was opened, a tool has been used on the solids.
  std::optional<Scene> laterEdits_;  // Of the latest moment, while the water is in the past.
  std::vector<Scene> setAside_;
  std::uint64_t run_ = 0;
};

}  // namespace sphlab
