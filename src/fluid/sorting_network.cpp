#include "fluid/sorting_network.h"

#include <array>
#include <vector>

#include "core/lanes.h"

namespace sphlab {

std::span<const Comparator> tabulatedNetwork(std::size_t count) {
  static const auto networks = [] {
    std::array<std::vector<Comparator>, kMaxTabulatedNetwork + 1> all;
    for (std::size_t size = 0; size < all.size(); ++size) {
      forEachComparator(size, [&](std::size_t low, std::size_t high) {
        all[size].push_back({static_cast<std::uint16_t>(low * kMaxLanes),
                             static_cast<std::uint16_t>(high * kMaxLanes)});
      });
    }
    return all;
  }();
  return networks[count];
}

}  // namespace sphlab
