#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <vector>

#include "session/notices.h"
#include "sph/probes/probe.h"

namespace sphlab {

// What the open scene's probes have read, frame by frame.
class ProbeLog {
 public:
  static constexpr std::size_t kMostFrames = 216'000;  // An hour. Older ones are dropped.

  struct Row {
    std::string scene;
    std::vector<Probe> probes;
    std::uint64_t frame = 0;
    std::vector<float> readings;
  };

  // After a rewind a frame comes again. If it reads otherwise now, all later ones are dropped.
  void add(Row row);

  // The rows up to `frame`, oldest first, or none if the log is of other probes.
  struct View {
    using Iterator = std::deque<std::vector<float>>::const_iterator;

    Iterator rows;
    std::size_t count = 0;
    std::uint64_t firstFrame = 0;

    const std::vector<float>& operator[](std::size_t row) const {
      return rows[static_cast<std::ptrdiff_t>(row)];
    }
  };
  View upTo(std::uint64_t frame, const std::vector<Probe>& probes) const;

  // Writes those rows to a new file, and tells where.
  void save(std::uint64_t frame, const std::vector<Probe>& probes, Notices& notices) const;

 private:
  std::string scene_;
  std::vector<Probe> probes_;
  std::uint64_t firstFrame_ = 0;
  std::deque<std::vector<float>> rows_;
};

}  // namespace sphlab
