// A machine whose clock only moves by what its made-up searches cost.
#pragma once

#include <cmath>
#include <random>

#include "experiments/experiment.h"
#include "support/helpers.h"

namespace sphlab::test {

struct Noise {
  double spread = 0;  // Of the logarithm of each search's time.
  double layout = 0;  // The same, but lasting for all searches of one copy of the workload.
  double stalls = 0;  // The share of searches that take ten times as long.
  double drift = 0;   // The amplitude of a swell of the logarithm, with a period of about a second.
};

inline constexpr Noise kQuietMachine{.spread = 0.02, .layout = 0.02};
inline constexpr Noise kBusyMachine{.spread = 0.1, .layout = 0.08, .stalls = 0.02, .drift = 0.3};

class StagedMachine final : public Timer {
 public:
  using CostMs = std::function<double(const SearchSettings&)>;

  explicit StagedMachine(CostMs costMs, Noise noise = {})
      : costMs_(std::move(costMs)), noise_(noise) {}

  double seconds() const override { return now_; }
  void limit(double seconds, const std::atomic<bool>&, Work work) override {
    end_ = now_ + seconds;
    isOver_ = false;
    work(isOver_);
    end_ = HUGE_VAL;
  }

  Job job() { return {.cancel = kNeverCancel, .timer = *this}; }
  // `settings` as for --set.
  Experiment experiment(const std::vector<std::string>& settings = {}) {
    return {std::make_shared<Points>(*this, settingsWith(settings, settingsWith({"threads=1"}))), 0,
            3};
  }

 private:
  class Points final : public Workload {
   public:
    Points(StagedMachine& machine, const Settings& settings)
        : Workload("staged", "", settings, settings),
          machine_(machine),
          layout_(machine.scatter(machine.noise_.layout)) {}

    std::unique_ptr<Workload> copy() const override { return restarted(settings_); }
    std::unique_ptr<Workload> restarted(const Settings& settings) const override {
      return std::make_unique<Points>(machine_, settings);
    }
    bool step(const std::atomic<bool>& cancel) override {
      const double began = machine_.now_;
      if (!observe(cancel)) return false;
      frame_.frameMs = 1000 * (machine_.now_ - began);
      frame_.buildMs = frame_.queryMs = frame_.frameMs / 2;
      frame_.steps = 1;
      endFrame(lastFrame().frame + 1);
      return true;
    }
    bool observe(const std::atomic<bool>&) override {
      // Statistics need a real search, but no more than one of no points.
      if (search_.radius() == 0) search_.update({{}, 2, 1}, {});
      return machine_.spend(layout_ * machine_.costMs_(settings_.search));
    }
    PointCloud cloud() const override { return {points_, 2, 1}; }
    std::string checksum() const override { return "0"; }

   private:
    StagedMachine& machine_;
    double layout_;
    std::array<Point, 64> points_{};  // All in one place.
  };

  double scatter(double spread) { return std::exp(spread * normal_(random_)); }

  // False if the limit comes first.
  bool spend(double ms) {
    ms *= scatter(noise_.spread) * std::exp(noise_.drift * std::sin(6 * now_)) *
          (std::bernoulli_distribution(noise_.stalls)(random_) ? 10 : 1);
    isOver_ = now_ + ms / 1000 > end_;
    now_ = std::min(now_ + ms / 1000, std::max(now_, end_));
    return !isOver_;
  }

  CostMs costMs_;
  Noise noise_;
  std::mt19937 random_{1};
  std::normal_distribution<double> normal_;
  double now_ = 0;
  double end_ = HUGE_VAL;
  std::atomic<bool> isOver_ = false;
};

// For real searches: every trial counts as a fifth of a second, and none is cut short.
class TrialCounter final : public Timer {
 public:
  double seconds() const override { return now_; }
  void limit(double, const std::atomic<bool>& cancel, Work work) override {
    work(cancel);
    now_ += 0.2;
  }

 private:
  double now_ = 0;
};

inline double alwaysOneMs(const SearchSettings&) {
  return 1;
}

}  // namespace sphlab::test
