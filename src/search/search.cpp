#include "sphlab/search.h"

#include <limits>
#include <numeric>

#include "core/error.h"
#include "search/neighbor_search.h"
#include "search/search_domains.h"

namespace sphlab {

struct Search::State {
  SearchSettings settings;
  int threads = 1;
  NeighborSearch search;
  Array<Point> points;
  Array<std::uint32_t> ids;
  std::size_t size = 0;
};

Search::Search(const SearchOptions& options) : state_(std::make_unique<State>()) {
  const auto rowOf = [](const char* key, Domain domain, const std::string& name) {
    return static_cast<std::size_t>(SettingInfo{key, "", "", "", std::move(domain)}.parse(name));
  };
  SettingInfo{"cellSize", "", "", "", cellSizeDomain()}.check(options.cellSize);
  SettingInfo{"tableSize", "", "", "", tableSizeDomain()}.check(options.tableSize);
  SettingInfo{"threads", "", "", "", {.max = kMaxThreads, .whole = true}}.check(options.threads);
  state_->settings = {rowOf("method", Domain::oneOf(searchMethods()), options.method),
                      rowOf("hash", Domain::oneOf(kHashFunctions), options.hash), options.cellSize,
                      options.tableSize};
  state_->settings.custom = {
      options.multiplierX, options.multiplierY, options.multiplierZ,
      static_cast<Combine>(rowOf("combine", combineDomain(), options.combine))};
  state_->threads = options.threads > 0 ? options.threads : defaultThreadCount();
}

Search::~Search() = default;
Search::Search(Search&&) noexcept = default;
Search& Search::operator=(Search&&) noexcept = default;

void Search::update(std::span<const float> coordinates, int dimensions, float radius) {
  State& state = *state_;
  state.size = 0;
  SettingInfo{"dimensions", "", "", "", {.min = 2, .max = 3, .whole = true}}.check(dimensions);
  SettingInfo{"radius", "", "", "", radiusDomain()}.check(radius);
  const auto stride = static_cast<std::size_t>(dimensions);
  const std::size_t count = coordinates.size() / stride;
  if (coordinates.size() % stride != 0) {
    throw InputError("the number of coordinates must be a multiple of the dimensions");
  }
  if (count > std::numeric_limits<std::int32_t>::max()) throw InputError("more than 2^31 points");

  resizeForOverwrite(state.points, count);
  if (state.ids.size() != count) {
    resizeForOverwrite(state.ids, count);
    std::iota(state.ids.begin(), state.ids.end(), 0);
  }
  withThreads(state.threads, [&] {
    parallelForEach(count, [&](std::size_t i) {
      const float* const point = &coordinates[i * stride];
      state.points[i] = {point[0], point[1], dimensions == 3 ? point[2] : 0, 0};
    });
    state.search.update({state.points, dimensions, radius, state.ids}, state.settings);
  });
  state.size = count;
}

std::size_t Search::size() const {
  return state_->size;
}

std::span<const std::uint32_t> Search::neighbors(std::size_t point) const {
  if (point >= size()) throw std::out_of_range("there is no such point");
  return state_->search.lists()[point];
}

std::span<const std::uint32_t> Search::query(const std::array<float, 3>& center, float radius) {
  if (size() == 0) return {};
  return state_->search.query({center[0], center[1], center[2], 0}, radius);
}

}  // namespace sphlab
