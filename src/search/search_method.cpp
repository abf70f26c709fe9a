#include "search/search_method.h"

#include <array>

#include "search/brute_force.h"
#include "search/flat_hash.h"

namespace sphlab {
namespace {

template <class Method>
std::unique_ptr<SearchMethod> create() {
  return std::make_unique<Method>();
}

constexpr std::array kMethods{
    SearchMethodInfo{"hash", "A flat table, rebuilt every step by a counting sort.", true,
                     create<FlatHash>},
    SearchMethodInfo{"brute", "Every point is a candidate for every other: the baseline.", false,
                     create<BruteForce>},
};

}  // namespace

std::span<const SearchMethodInfo> searchMethods() {
  return kMethods;
}

}  // namespace sphlab
