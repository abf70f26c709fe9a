// The values that the search accepts, for the program's settings and the library alike.
#pragma once

#include "core/setting_info.h"
#include "search/point_cloud.h"
#include "search/search_settings.h"

namespace sphlab {

inline Domain cellSizeDomain() {
  return {.min = 0.25, .max = kMaxCellSize, .hasAuto = true};
}

inline Domain tableSizeDomain() {
  return {.min = 1, .max = kMaxTableSize, .whole = true, .hasAuto = true};
}

inline Domain multiplierDomain() {
  return {.min = 0, .max = UINT32_MAX, .whole = true};
}

// In the order of Combine.
inline Domain combineDomain() {
  return {
      .choices = {{"xor", "Bit by bit, without carries."},
                  {"add", "With an x multiplier of 1, a row of cells gets consecutive slots."}}};
}

inline Domain radiusDomain() {
  return {.min = kMinRadius, .max = kMaxRadius};
}

}  // namespace sphlab
