// Each of these fills the current ImGui window, and has a file of its own. A panel reads the
// snapshot, and sends commands through the parts of the session that it is handed.
#pragma once

#include "io/preferences.h"
#include "session/capture.h"
#include "session/inspector.h"
#include "session/lab/lab.h"
#include "session/saving.h"
#include "session/scenes/scene_list.h"
#include "ui/lens.h"
#include "ui/toolbox.h"

namespace sphlab::ui {

// What the toolbar and the tool strip ask of the workspace.
struct ViewRequests {
  bool fitView = false;
  bool screenshot = false;
  bool saveReplay = false;
  bool saveScene = false;
  bool switchView = false;  // Between particles and the liquid.
};

void drawToolbar(const Snapshot& snapshot, const Timings& timings, Playback& playback,
                 Inspector& inspector, ViewRequests& requests);
void drawToolStrip(const Snapshot& snapshot, bool showsLiquid, Toolbox& toolbox, Capture& capture,
                   ViewRequests& requests);
void drawTimelineStrip(const Snapshot& snapshot, Playback& playback, Saving& saving);
void drawSettingsPanel(const Snapshot& snapshot, Playback& playback, SceneList& scenes,
                       Preferences& preferences);
// The buttons for a projector, which end at the window position `right`.
void drawLookButtons(Preferences& preferences, float right);
void drawStatisticsPanel(const Snapshot& snapshot);
void drawLensPanel(const Snapshot& snapshot, std::optional<std::uint32_t> selected, Lens& lens);
void drawTimingsPanel(const Snapshot& snapshot, Timings& timings, Capture& capture, Lab& lab);
// `label` is the user's own name for recordings and reports.
void drawLabView(const Snapshot& snapshot, Lab& lab, std::string& label);
// Asks which columns of a point file hold its coordinates.
void drawColumnsQuestion(SceneList& scenes);

}  // namespace sphlab::ui
