#include "search/search_method.h"

#include <array>

#include "core/error.h"
#include "search/hashing/flat_hash.h"
#include "search/methods/brute_force.h"
#include "search/methods/bvh.h"
#include "search/methods/cell_map.h"
#include "search/methods/chained_hash.h"
#include "search/methods/dense_grid.h"
#include "search/methods/kd_tree.h"
#include "search/methods/sorted_cells.h"

namespace sphlab {
namespace {

template <class Method>
std::unique_ptr<SearchMethod> create() {
  return std::make_unique<Method>();
}

std::unique_ptr<SearchMethod> (*gpuFactory)() = nullptr;

std::unique_ptr<SearchMethod> createOnGpu() {
  if (gpuFactory == nullptr) throw InputError("the gpu method is not part of the search library");
  return gpuFactory();
}

constexpr std::array kMethods{
    SearchMethodInfo{"hash", "A flat table, rebuilt every step by a counting sort.",
                     create<FlatHash>, true, true, true},
    SearchMethodInfo{"chained", "A fixed table of growable buckets, cleared and refilled.",
                     create<ChainedHash>, true, true, true},
    SearchMethodInfo{"map",
                     "A dictionary of the occupied cells, which sizes itself. Only particles that "
                     "changed cell are moved.",
                     create<CellMap>, true, true},
    SearchMethodInfo{"sorted", "Particles sorted by their cell's number, found by binary search.",
                     create<SortedCells>, true},
    SearchMethodInfo{"grid", "An entry for every cell of the bounding box, empty or not.",
                     create<DenseGrid>, true},
    SearchMethodInfo{"kdtree", "A k-d tree, built by nanoflann on one thread.", create<KdTree>},
    SearchMethodInfo{"bvh", "A hierarchy of boxes over particles in Morton order.", create<Bvh>},
    SearchMethodInfo{"brute", "Every point is a candidate for every other: the baseline.",
                     create<BruteForce>},
    SearchMethodInfo{"gpu",
                     "The flat table in OpenGL compute shaders. The solver stays on the CPU, so "
                     "all lists must be read back.",
                     createOnGpu, true, true, true},
};

}  // namespace

void provideGpuMethod(std::unique_ptr<SearchMethod> (*create)()) {
  gpuFactory = create;
}

std::span<const SearchMethodInfo> searchMethods() {
  return kMethods;
}

}  // namespace sphlab
