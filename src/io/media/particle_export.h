#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "io/outputs/series.h"
#include "world/simulation.h"

namespace sphlab {

// Writes a run's particles as .csv or legacy .vtk: a row or a vertex for each, in the order of
// their ids. That is one file as they end or, given `every` in s, a series from time 0.
class ParticleExport {
 public:
  // Claims the files for a run of so many frames. Throws InputError.
  ParticleExport(std::filesystem::path path, std::optional<double> every, std::uint64_t frames,
                 Outputs& outputs);

  // Before the first frame, and after each.
  void addIfDue(Simulation& simulation);

  // The simulation's measurements must be up to date.
  void finish(const Simulation& simulation);

 private:
  std::size_t filesDueBy(std::uint64_t frame) const;
  bool hasIndex() const;
  std::filesystem::path indexPath() const;

  std::filesystem::path path_;
  double every_;
  const Outputs& outputs_;
  std::optional<SeriesWriter> series_;
  std::vector<double> times_;  // Of the series' files, in s.
};

}  // namespace sphlab
