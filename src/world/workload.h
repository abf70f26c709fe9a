#pragma once

#include <atomic>
#include <memory>
#include <string>

#include "search/neighbor_search.h"
#include "world/frame_record.h"

namespace sphlab {

class Simulation;

// Something that is searched frame after frame: a Simulation, or StaticPoints. Experiments and the
// window take either. It owns no thread, and its loops run on the caller's team.
class Workload {
 public:
  virtual ~Workload() = default;
  Workload& operator=(const Workload&) = delete;

  // As it now stands, with a search that has yet to run.
  virtual std::unique_ptr<Workload> copy() const = 0;
  // From its start, under other settings. Throws InputError if they do not suit it.
  virtual std::unique_ptr<Workload> restarted(const Settings& settings) const = 0;

  // Takes a step, which has one search. True if that ends a frame. Another thread may set `cancel`
  // to cut a slow search short; that frame is then marked as mixed.
  virtual bool step(const std::atomic<bool>& cancel) = 0;
  bool step() { return step(kNeverCancel); }
  const FrameRecord& runFrame();

  // Brings search() up to date without moving anything. False if cancelled.
  virtual bool observe(const std::atomic<bool>& cancel) = 0;
  bool observe() { return observe(kNeverCancel); }

  // For a copy that was taken at any moment: finishes its frame and its pending commands. It makes
  // a team of its own.
  virtual void comeToRest() {}

  // For any setting that does not restart it. The search changes at the next step, and the physics
  // at the next frame. Throws InputError, changing nothing, if the value does not suit it.
  virtual void assign(const Assignment& assignment);
  void setSearch(const SearchSettings& search) { settings_.search = search; }

  // Null for points.
  virtual const Simulation* water() const { return nullptr; }
  virtual PointCloud cloud() const = 0;
  virtual bool isBetweenFrames() const { return true; }
  virtual std::string checksum() const = 0;  // In hexadecimal.

  const std::string& name() const { return name_; }
  const std::string& description() const { return description_; }
  const Settings& settings() const { return settings_; }          // As last assigned.
  const Settings& designedSettings() const { return designed_; }  // As its file gives them.
  const NeighborSearch& search() const { return search_; }
  const FrameRecord& frameSoFar() const { return frame_; }  // Only its times and counts of steps.
  const FrameRecord& lastFrame() const { return lastFrame_; }

 protected:
  Workload(std::string name, std::string description, const Settings& designed,
           const Settings& settings)
      : settings_(settings),
        name_(std::move(name)),
        description_(std::move(description)),
        designed_(designed) {
    settings_.threads = grantedThreads(settings.threads);
    designed_.threads = grantedThreads(designed.threads);
  }
  Workload(const Workload& other);

  // Completes frame_ with what the search can tell, and makes it the last.
  void endFrame(std::uint64_t number);
  // Stands at the end of that frame, of which nothing else is known.
  void jumpToFrame(std::uint64_t number);

  Settings settings_;
  NeighborSearch search_;
  FrameRecord frame_;  // Under way.

 private:
  std::string name_;
  std::string description_;
  Settings designed_;
  FrameRecord lastFrame_;
};

}  // namespace sphlab
