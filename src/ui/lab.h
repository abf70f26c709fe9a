#pragma once

#include <atomic>
#include <future>
#include <optional>
#include <thread>

#include "analysis/report.h"
#include "ui/session.h"

namespace sphlab::ui {

// Runs experiments on a copy of the session's water, in the background, and holds the last result.
class Lab {
 public:
  struct Outcome {
    Report report;
    std::optional<Scene> replay = std::nullopt;  // The workload, saved beside the report.
    std::vector<std::string> command = {};       // Its third word is the workload.
    std::optional<SearchSettings> proposal = std::nullopt;
    std::string message = {};  // Instead of a report.
  };

  explicit Lab(Session& session) : session_(session) {}
  ~Lab() { cancel(); }
  Lab(const Lab&) = delete;
  Lab& operator=(const Lab&) = delete;

  // Call once a picture. Failures become the session's notices.
  void update();

  // Each of these is declined while another runs.
  void compareWithBaseline();
  void sweep(std::vector<SweepAxis> axes);
  void autoTune();
  void saveReplay();
  void saveSetUp();
  void openRecordings(std::vector<std::string> paths);

  // Before quitting: waits for a replay or a set-up that is yet to be written.
  void finishSaving();

  bool isBusy() const { return task_ != nullptr || result_.valid(); }
  double progress() const { return progress_; }
  void cancel() { cancel_ = true; }

  const std::optional<Outcome>& outcome() const { return outcome_; }
  void applyProposal();
  void saveReport();
  void saveTrace();

  bool isOpen = false;  // Its view covers the window, and the water waits.

 private:
  // Gets a copy of the water, between two frames.
  using Task = std::function<Outcome(const std::shared_ptr<const Simulation>&, const Job&)>;

  enum class OnQuit { kCancel, kFinish };

  void start(Task task, OnQuit onQuit = OnQuit::kCancel);

  Session& session_;
  Task task_;  // Waiting for its water.
  OnQuit onQuit_ = OnQuit::kCancel;
  std::optional<Outcome> outcome_;
  std::atomic<bool> cancel_ = false;
  std::atomic<double> progress_ = 0;
  std::future<Outcome> result_;
  std::jthread worker_;
};

// Fills the current ImGui window.
void drawLabView(Lab& lab, Session& session);

}  // namespace sphlab::ui
