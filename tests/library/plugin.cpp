// A shared object that holds the search, as an engine's plug-in or a Python module would.
#include <sphlab/search.h>

extern "C" std::size_t countNeighbors(const float* xy, std::size_t points, float radius) {
  sphlab::Search search;
  search.update({xy, 2 * points}, 2, radius);
  return search.neighbors(0).size();
}
