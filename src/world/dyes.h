#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace sphlab {

struct Dye {
  std::string_view name;
  std::string_view help;
  std::uint32_t color;  // 0xRRGGBB
};

inline constexpr std::array kDyes{
    Dye{"none", "Clear water.", 0x1F86E8},
    Dye{"red", "", 0xF2455A},
    Dye{"amber", "", 0xF5A623},
    Dye{"green", "", 0x35D08A},
    Dye{"violet", "", 0xB06CF5},
};

}  // namespace sphlab
