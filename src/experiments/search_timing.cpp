#include "experiments/search_timing.h"

#include "core/stopwatch.h"
#include "experiments/summary.h"

namespace sphlab {

SearchTiming timeSearch(NeighborSearch& search, const PointCloud& cloud,
                        const SearchSettings& settings, std::optional<std::size_t> repeats,
                        FunctionRef<void(double)> onProgress) {
  onProgress(0);
  search.update(cloud, settings);

  std::vector<double> build;
  std::vector<double> query;
  std::vector<double> total;
  const Stopwatch spent;
  for (double done = 0; done < 1;) {
    search.update(cloud, settings);
    build.push_back(search.buildMs());
    query.push_back(search.queryMs());
    total.push_back(search.buildMs() + search.queryMs());
    done = static_cast<double>(total.size()) / static_cast<double>(repeats.value_or(15));
    if (!repeats) done = std::max(done, spent.elapsedSeconds());
    onProgress(std::min(done, 1.0));
  }
  return {summarize(build).p50, summarize(query).p50, summarize(total).p50};
}

}  // namespace sphlab
