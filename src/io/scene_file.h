#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/scene.h"

namespace sphlab {

inline constexpr int kSceneFormat = 1;

// A replay is a scene file with one more table, [replay].
inline constexpr int kReplayFormat = 1;
inline constexpr std::string_view kReplayExtension = ".replay";

// The default scene comes first.
std::vector<std::string> builtInSceneNames();

// Loads a built-in scene by name, or else a scene or replay file. Throws InputError.
Scene loadScene(const std::string& nameOrPath);

// `source` names the text in errors, which also give the line. Throws InputError.
Scene parseScene(std::string_view text, const std::string& source);

}  // namespace sphlab
