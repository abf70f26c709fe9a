#pragma once

#include <atomic>
#include <future>
#include <optional>

#include "session/lab/lab_experiments.h"
#include "session/notices.h"
#include "session/playback.h"
#include "session/timings.h"

namespace sphlab {

// Runs experiments on a copy of the open workload, in the background, and holds the last result.
class Lab {
 public:
  Lab(WorkloadThread& thread, Playback& playback, const Timings& timings, Notices& notices,
      std::string renderer, const std::string& label)
      : thread_(thread),
        playback_(playback),
        timings_(timings),
        notices_(notices),
        renderer_(std::move(renderer)),
        label_(label) {}
  ~Lab() { cancel(); }
  Lab(const Lab&) = delete;
  Lab& operator=(const Lab&) = delete;

  // Call once a picture. Failures become notices.
  void update();

  // Each of these is declined while another runs.
  void compareWithBaseline(const Status& present);
  void sweep(std::vector<std::string> axes);  // Each as for --vary.
  void autoTune(const Snapshot& snapshot, Timer& timer = wallTimer());
  void openRecordings(std::vector<std::string> paths);

  bool isBusy() const { return result_.valid(); }
  double progress() const { return progress_; }
  void cancel() { cancel_ = true; }

  const std::optional<LabOutcome>& outcome() const { return outcome_; }
  void applyProposal(const Status& present);
  bool canUndo() const { return !undo_.empty(); }
  void undoProposal();
  void saveReport();
  void saveFigures();
  void saveTrace();

  bool isOpen = false;  // Its view covers the window, and the water waits.

 private:
  // The task gets a copy of the workload, between two frames.
  void start(std::function<LabOutcome(const std::shared_ptr<const Workload>&, const Job&)> task);

  Report labeledReport() const;

  WorkloadThread& thread_;
  Playback& playback_;
  const Timings& timings_;
  Notices& notices_;
  std::string renderer_;
  const std::string& label_;
  std::optional<LabOutcome> outcome_;
  std::vector<Assignment> undo_;  // Back to the search before the last proposal was applied.
  std::atomic<bool> cancel_ = false;
  std::atomic<double> progress_ = 0;
  std::future<LabOutcome> result_;
};

}  // namespace sphlab
