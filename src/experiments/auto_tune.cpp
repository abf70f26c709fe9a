#include "experiments/auto_tune.h"

#include <algorithm>
#include <utility>

#include "experiments/sweep.h"
#include "search/hashing/hash_functions.h"
#include "world/static_points.h"

namespace sphlab {

Comparison autoTune(const Workload& workload, const Job& job) {
  // Only the search is tuned, so water can stand still.
  const PointCloud cloud = workload.cloud();
  const auto count = static_cast<double>(cloud.points.size());
  const auto points =
      std::make_shared<PointSet>(PointSet{.name = workload.name(),
                                          .dimensions = cloud.dimensions,
                                          .points = {cloud.points.begin(), cloud.points.end()}});
  Settings present = workload.settings();
  present.radius = cloud.radius;
  Experiment frozen(std::make_shared<StaticPoints>(points, present), 0,
                    static_cast<std::uint64_t>(std::clamp(3e5 / count, 1.0, 30.0)));
  Settings& best = frozen.settings;

  const SearchMethodInfo& method = searchMethods()[present.search.method];
  best.search = {present.search.method};
  std::vector<SweepAxis> stages;
  if (method.hasHash) {
    SweepAxis& hashes = stages.emplace_back(SweepAxis{&findSetting("search.hash"), {}});
    for (std::size_t hash = 0; hash < kHashFunctions.size(); ++hash)
      hashes.values.push_back(static_cast<double>(hash));
  }
  if (method.hasCells)
    stages.push_back({&findSetting("search.cell_size"), {0.7, 1, 1.25, 1.5, 2, 2.5, 3, 4}});
  if (method.hasTable) {
    SweepAxis& sizes = stages.emplace_back(SweepAxis{&findSetting("search.table_size"), {0}});
    for (const double share : {0.125, 0.25, 0.5, 2.0, 4.0}) {
      sizes.values.push_back(std::clamp<double>(
          share * best.search.tableSizeFor(cloud.points.size()), 1, kMaxTableSize));
    }
  }

  // Enough for a sensible case; a hopeless one is dropped after that.
  const double caseSeconds = std::max(0.1, 4e-7 * count);
  for (std::size_t stage = 0; stage < stages.size(); ++stage) {
    const Sweep tried =
        sweep(frozen, {stages[stage]}, job.part(0, 0.7).nthPart(stage, stages.size()), caseSeconds);
    if (const std::vector<const SweepCase*> leaders = tried.leaders(); !leaders.empty())
      best = withAssignments(best, leaders[0]->assignments);
  }

  // If the present settings are very slow, one search in each repeat is enough to show it.
  const Settings tuned = std::exchange(best, present);
  const SweepAxis unchanged{&findSetting("threads"), {static_cast<double>(present.threads)}};
  if (sweep(frozen, {unchanged}, job.part(0.7, 0.75), caseSeconds).cases[0].cutShort)
    frozen.frames = 1;
  return compare(frozen, present, tuned, job.part(0.75, 1));
}

}  // namespace sphlab
