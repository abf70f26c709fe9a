#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "core/text.h"
#include "render/color_scale.h"
#include "ui/panels/panels.h"
#include "ui/panels/setting_row.h"
#include "ui/widgets.h"

namespace sphlab::ui {
namespace {

void drawSliceRow(Overlay& overlay) {
  constexpr std::array kViews{Choice{"Boxes", "Every occupied cell."},
                              Choice{"Slice x", "One layer of cells across x."},
                              Choice{"Slice y", "One layer of cells across y."},
                              Choice{"Slice z", "One layer of cells across z."}};
  constexpr std::string_view kHelp = "How the cells are shown in 3D.";
  rowLabel("Shown as", kHelp);
  if (const auto row = combo("##view", kViews, overlay.sliceAxis ? *overlay.sliceAxis + 1 : 0,
                             scaled(110), kHelp)) {
    overlay.sliceAxis = *row > 0 ? std::optional(*row - 1) : std::nullopt;
  }
  if (!overlay.sliceAxis) return;
  ImGui::SameLine();
  const auto held = slider({SliderScale::Kind::kLinear, 0, 0.999, 1000}, overlay.sliceShare,
                           ImGui::GetContentRegionAvail().x);
  overlay.sliceShare = held.value_or(overlay.sliceShare);
  tooltip("Moves the slice through the scene.");
}

void drawOverlayRows(const Snapshot& snapshot, Overlay& overlay) {
  constexpr std::string_view kHelp = "What to draw over the water. Key: O";
  ImGui::BeginDisabled(!snapshot.hasCells());
  rowLabel("Overlay", kHelp);
  if (const auto row = combo("##overlay", kOverlayKinds, static_cast<std::size_t>(overlay.kind),
                             scaled(110), kHelp)) {
    overlay.kind = static_cast<Overlay::Kind>(*row);
  }
  if (overlay.kind == Overlay::Kind::kOccupancy && snapshot.hasCells()) {
    ImGui::SameLine(0, scaled(10));
    legend(occupancyScale(snapshot), ImGui::GetContentRegionAvail().x);
  }
  if (snapshot.dimensions == 3) drawSliceRow(overlay);
  ImGui::EndDisabled();
}

void drawSearchedSlots(const Inspection& inspection) {
  constexpr std::size_t kListed = 27;
  std::set<std::uint32_t> slots;
  for (const auto& searched : inspection.searched) {
    if (slots.size() < kListed) slots.insert(searched.slot);
  }
  wrappedText(fmt::format("Slots {}{}", fmt::join(slots, ", "),
                          inspection.distinctSlots > kListed ? ", …" : ""),
              color::kDim, Font::kSmall);
}

void drawInspection(const Snapshot& snapshot, std::optional<std::uint32_t> selected) {
  if (!selected || !snapshot.inspection) {
    heading("One particle's search");
    wrappedText("Click a particle to follow it. Zoom in to read the slots of its cells.",
                color::kDim);
    return;
  }
  const Inspection& inspection = *snapshot.inspection;
  heading(fmt::format("Particle {}  (Esc lets go)", withThousands(*selected)));
  readout("Neighbors", withThousands(inspection.neighbors), "Within the radius: the circle.",
          colorOf(Role::kNeighbor));
  readout("Too far", withThousands(inspection.tooFar),
          "Proposed by the method, but beyond the radius.", colorOf(Role::kTooFar));
  if (snapshot.hasTable()) {
    readout("From collisions",
            fmt::format("{} in {}", withThousands(inspection.collisions),
                        counted(inspection.intruding.size(), "far cell")),
            "In the red cells, which were not searched but share a slot with one that was.",
            colorOf(Role::kCollision));
  }
  if (!snapshot.hasCells()) return;
  const std::string slots =
      snapshot.hasTable() ? " in " + counted(inspection.distinctSlots, "slot") : "";
  readout("Searched", counted(inspection.searched.size(), "cell") + slots,
          "The cells within a radius of this particle's own cellmates, which are searched "
          "together. Where two share a slot, it is read only once.");
  if (snapshot.hasTable()) drawSearchedSlots(inspection);
}

}  // namespace

void drawLensPanel(const Snapshot& snapshot, std::optional<std::uint32_t> selected, Lens& lens) {
  drawOverlayRows(snapshot, lens.overlay);
  if (snapshot.hasTable()) {
    drawTablePicture(snapshot, lens);
  } else if (snapshot.search) {
    wrappedText(snapshot.hasCells() ? "This method has cells but no table of slots, so only the "
                                      "grid and the occupancy can be shown."
                                    : "This method has neither cells nor a table.",
                color::kDim);
  }
  drawInspection(snapshot, selected);
}

}  // namespace sphlab::ui
