#pragma once

#include "core/array.h"
#include "search/hashing/cell.h"
#include "search/hashing/slot_map.h"
#include "search/point_cloud.h"
#include "search/search_settings.h"

namespace sphlab {

// The settings made concrete for one cloud: where in a table each point goes.
struct HashLayout {
  CellGrid grid;
  std::size_t hash = 0;
  HashDomain domain;
  std::uint32_t tableSize = 1;
  Cell clearBlock{1, 1, 1};  // No two cells of a block this wide share a slot, wherever it is.

  HashLayout() = default;
  // A cell size of auto counts as 1: only a NeighborSearch can choose.
  HashLayout(const PointCloud& cloud, const SearchSettings& settings);

  bool operator==(const HashLayout&) const = default;

  // HashFunction::addsX, which for the custom hash depends on what was typed.
  bool addsX() const {
    if (hash < kCustomHash) return kHashFunctions[hash].addsX;
    return domain.custom.x == 1 && domain.custom.combine == Combine::kAdd;
  }

  // With these the custom hash gives the same slots. Nothing for a hash of another form.
  std::optional<Multipliers> multipliers() const;

  // All 32 bits, before they are reduced to a slot.
  std::uint32_t hashOf(const Cell& cell) const {
    return kHashFunctions[hash].of(static_cast<std::uint32_t>(cell[0]),
                                   static_cast<std::uint32_t>(cell[1]),
                                   static_cast<std::uint32_t>(cell[2]), domain);
  }

  // Calls use(slotMap). Loops over cells go inside it.
  template <std::size_t Candidate = 0, class Use>
  [[gnu::always_inline]] decltype(auto) withSlotMap(const Use& use) const {
    if constexpr (Candidate < kCustomHash) {
      if (hash != Candidate) return withSlotMap<Candidate + 1>(use);
    } else {
      if (addsX()) return use(SlotMap<kCustomHash, true>(tableSize, domain));
    }
    return use(SlotMap<Candidate>(tableSize, domain));
  }

  std::uint32_t slotOf(const Cell& cell) const {
    return withSlotMap([&](auto slots) { return slots.slotOf(cell); });
  }

  // How often forEachSlotStretch can call its visitor. A row may wrap around once.
  std::size_t mostStretches(const CellRange& cells) const {
    return static_cast<std::size_t>((addsX() ? 2 : cells.width(0)) * cells.width(1) *
                                    cells.width(2));
  }

  // False if the cells are sure to have a slot each.
  bool mayShareSlots(const CellRange& cells) const {
    return cells.width(0) > clearBlock[0] || cells.width(1) > clearBlock[1] ||
           cells.width(2) > clearBlock[2];
  }

  // Point to cell to slot, for all points, threaded.
  void findSlots(std::span<const Point> points, Array<std::uint32_t>& slotOfPoint) const;

  // Calls visit(first, end) for stretches of slots that together cover the cells. They may overlap:
  // two cells of one query can share a slot in a table of any size.
  template <class Visit>
  [[gnu::always_inline]] void forEachSlotStretch(const CellRange& cells, const Visit& visit) const {
    withSlotMap([&](auto slots) {
      if constexpr (slots.kAddsX) {
        // A whole row is one stretch of slots, which may wrap around the end of the table.
        const auto length = std::min(static_cast<std::uint32_t>(cells.width(0)), tableSize);
        cells.forEachRow([&, size = tableSize](std::int32_t y, std::int32_t z) {
          const std::uint32_t first = slots.slotOf({cells.min[0], y, z});
          visit(first, std::min(first + length, size));
          if (first + length > size) visit(0, first + length - size);
        });
      } else {
        cells.forEachCell([&](const Cell& cell) {
          const std::uint32_t slot = slots.slotOf(cell);
          visit(slot, slot + 1);
        });
      }
    });
  }
};

}  // namespace sphlab
