#include <fmt/format.h>

#include "app/commands.h"
#include "app/progress_line.h"
#include "app/result.h"
#include "core/stopwatch.h"
#include "experiments/reports/stages.h"
#include "experiments/summary.h"
#include "io/points/point_file.h"
#include "io/workload_file.h"
#include "search/hashing/hash_functions.h"
#include "search/inspect/hash_statistics.h"
#include "search/spatial_order.h"
#include "search/suggested_radius.h"

namespace sphlab {
namespace {

// Medians over the repeats.
struct SearchTiming {
  double buildMs = 0;
  double queryMs = 0;
  double totalMs = 0;
};

// Times a full rebuild with all lists, after one untimed run in which the arrays grow. Without a
// number of repeats, takes up to 15 but stops after a second. `onProgress` gets 0 to 1.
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

}  // namespace

void runNeighbors(const Options& options) {
  const Settings settings = withAssignments({}, options.assignments);
  std::optional<ProgressLine> progress(std::in_place);
  PointFile file =
      readPointFile(options.input, options.columns, {.onProgress = progress->listener()});
  const double radius =
      options.radius ? *options.radius : suggestRadius(file.points, file.dimensions);
  requirePrecision(file, radius);
  file.exact = RawPoints();  // The lists can use the memory.
  progress.reset();
  if (!file.note.empty()) fmt::print(stderr, "sphlab: {}\n", file.note);
  if (!options.radius)
    fmt::print(stderr, "sphlab: no --radius given, so {}\n", describeSuggestedRadius(radius));
  progress.emplace();
  const PointCloud cloud{file.points, file.dimensions, static_cast<float>(radius)};

  NeighborSearch search;
  SearchTiming asGiven;
  SearchTiming ordered;
  withThreads(settings.threads, [&] {
    asGiven = timeSearch(search, cloud, settings.search, options.repeats,
                         [&](double done) { progress->show("Searching", done / 2); });
    const Array<Point> sorted = inSpatialOrder(cloud);
    ordered = timeSearch(search, {sorted, cloud.dimensions, cloud.radius}, settings.search,
                         options.repeats,
                         [&](double done) { progress->show("Searching", (1 + done) / 2); });
  });
  progress.reset();

  const SearchSettings& chosen = settings.search;
  ResultObject result{
      {"points", std::uint64_t{file.points.size()}},
      {"dimensions", static_cast<std::uint64_t>(file.dimensions)},
      {"radius", radius},
      {"pairs", search.lists().pairCount(), "each counted once"},
      {"candidates",
       static_cast<std::uint64_t>(std::llround(candidatesPerPoint(search, search.lists().size()) *
                                               static_cast<double>(search.lists().size()))),
       "proposed, over all points"},
      {"method", std::string(searchMethods()[chosen.method].name)},
      {"hash", std::string(kHashFunctions[chosen.hash].name)},
      {"cell_size", chosen.cellSize, "radii"},
      {"table_size", std::uint64_t{chosen.tableSizeFor(file.points.size())}, "slots"},
      {"threads", static_cast<std::uint64_t>(grantedThreads(settings.threads))},
      {"build_ms", ordered.buildMs},
      {"query_ms", ordered.queryMs},
      {"total_ms", ordered.totalMs, "rebuild and all lists, in spatial order"},
      {"first_ms", asGiven.totalMs, "the same in the file's order"},
      {"memory_bytes", std::uint64_t{search.memoryBytes()}}};
  const SearchMethodInfo& method = search.info();
  std::erase_if(result, [&](const ResultField& field) {
    return (field.key == "hash" && !method.hasHash) ||
           (field.key == "cell_size" && !method.hasCells) ||
           (field.key == "table_size" && !method.hasTable);
  });
  if (const auto device = search.method().describeDevice(search.lists())) {
    result.push_back({"gpu", device->renderer});
    for (const DeviceStage& stage : kDeviceStages)
      result.push_back({stage.key, (*device).*stage.time, "in the last run"});
    result.push_back(
        {"gpu_density_error", device->densityError, "the largest, as a share of the CPU's"});
  }
  printResult(result, options.json);
}

}  // namespace sphlab
