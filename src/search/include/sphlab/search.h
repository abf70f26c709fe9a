// Fixed-radius neighbor search in 2D and 3D. Link to the CMake target sphlab::search.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace sphlab {

// None of these changes which neighbors are found, only how fast.
struct SearchOptions {
  std::string method = "hash";  // Or chained, map, sorted, grid, kdtree, bvh, brute.
  std::string hash = "rows";    // Or teschner, muller, linear, bitpack, morton, sum, custom.
  double cellSize = 0;          // In radii, 0.25 to 8. 0 chooses by the density of the points.
  std::uint32_t tableSize = 0;  // Slots, up to 2^26. 0 chooses by the number of points.
  int threads = 0;              // 0 is one a usable core, or OMP_NUM_THREADS.

  // For the hash "custom": each of a cell's coordinates is multiplied, and the products combined.
  std::uint32_t multiplierX = 73856093;
  std::uint32_t multiplierY = 19349663;
  std::uint32_t multiplierZ = 83492791;
  std::string combine = "xor";  // Or add.
};

// What Search::queryAll found. It reuses its memory from call to call.
class QueryResults {
 public:
  QueryResults();
  ~QueryResults();
  QueryResults(QueryResults&&) noexcept;
  QueryResults& operator=(QueryResults&&) noexcept;

  std::size_t size() const;

  // The points around one center, in no particular order.
  std::span<const std::uint32_t> operator[](std::size_t center) const;

 private:
  friend class Search;
  struct State;
  std::unique_ptr<State> state_;
};

// Two points are neighbors when dx*dx + dy*dy + dz*dz < radius*radius, in floats. Bad arguments,
// and work that cannot fit in memory, throw a std::exception that says why, and leave the search
// empty. The const members are safe to call from many threads at once.
class Search {
 public:
  explicit Search(const SearchOptions& options = {});
  ~Search();
  Search(Search&&) noexcept;
  Search& operator=(Search&&) noexcept;

  // Finds every point's neighbors. `coordinates` holds x y, or x y z, for each point in turn, and
  // is copied. Memory is reused from call to call, and points in spatial order go fastest.
  void update(std::span<const float> coordinates, int dimensions, float radius);

  // The same with a radius for each point. For a pair, the larger of the two counts.
  void update(std::span<const float> coordinates, int dimensions, std::span<const float> radii);

  // Takes the points only for queries, which are fastest at about this radius. Finds no neighbors.
  void build(std::span<const float> coordinates, int dimensions, float radius);

  // All below describe the last update or build, and their spans are valid until the next.

  std::size_t size() const;

  // Without the point itself, in no particular order.
  std::span<const std::uint32_t> neighbors(std::size_t point) const;

  // The points closer than any `radius` to any `center`; in 2D its z is ignored. The same thread's
  // next query of this search overwrites them.
  std::span<const std::uint32_t> query(const std::array<float, 3>& center, float radius) const;

  // The same for many centers, such as the points of another set, threaded and much faster.
  void queryAll(std::span<const float> centers, int dimensions, float radius,
                QueryResults& results) const;

  // The points' indices, sorted so that near ones are near each other. Put point order[k] in place
  // k, and the search and your own loops will both find their data in the cache.
  std::vector<std::uint32_t> spatialOrder() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace sphlab
