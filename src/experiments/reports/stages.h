// The parts of a frame, and of a search on the GPU, as charts and tables name them.
#pragma once

#include <array>
#include <string_view>

#include <span>
#include "charts/chart.h"
#include "search/search_method.h"
#include "world/frame_record.h"

namespace sphlab {

struct DeviceStage {
  std::string_view name;
  std::string_view key;
  double DeviceStatistics::*time;
};

inline constexpr std::array kDeviceStages{
    DeviceStage{"upload", "gpu_upload_ms", &DeviceStatistics::uploadMs},
    DeviceStage{"build", "gpu_build_ms", &DeviceStatistics::buildMs},
    DeviceStage{"density", "gpu_density_ms", &DeviceStatistics::densityMs},
    DeviceStage{"lists", "gpu_lists_ms", &DeviceStatistics::listsMs},
    DeviceStage{"read-back", "gpu_read_back_ms", &DeviceStatistics::readBackMs},
};

struct Stage {
  std::string_view name;
  std::string_view help;
  double FrameRecord::*time;
  Rgb color;
  bool isInFrame;  // Part of the simulation's frame, as opposed to beside it.
};

// The simulation's four stages, then the window's two. The colors are Okabe and Ito's, which
// color-blind readers can tell apart.
inline constexpr std::array kStages{
    Stage{"Build", "Hashing every particle and filling the table.", &FrameRecord::buildMs, 0xE69F00,
          true},
    Stage{"Query", "Testing the candidates and writing every particle's neighbor list.",
          &FrameRecord::queryMs, 0x56B4E9, true},
    Stage{"Order",
          "Sorting particles and lists, so that the water is the same under any search settings.",
          &FrameRecord::orderMs, 0xCC79A7, true},
    Stage{"Solve", "Density, pressure, viscosity and the brush.", &FrameRecord::solveMs, 0x009E73,
          true},
    Stage{"Upload", "Copying particles to OpenGL. Runs on the window's thread, beside the frame.",
          &FrameRecord::uploadMs, 0xF0E442, false},
    Stage{"Draw", "Drawing water and panels. Runs on the window's thread, beside the frame.",
          &FrameRecord::drawMs, 0xC9D1DC, false},
};

inline constexpr auto kFrameStages = std::span(kStages).first<4>();
static_assert(kFrameStages.back().isInFrame && !kStages[kFrameStages.size()].isInFrame);

}  // namespace sphlab
