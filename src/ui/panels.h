// Each of these fills the current ImGui window, and has a file of its own.
#pragma once

#include "ui/lab.h"
#include "ui/lens.h"
#include "ui/session.h"
#include "ui/toolbox.h"

namespace sphlab::ui {

// What the toolbar asks of the window, as opposed to the session.
struct ViewRequests {
  bool fitView = false;
  bool screenshot = false;
  bool saveReplay = false;
  bool saveScene = false;
};

void drawToolbar(Session& session, ViewRequests& requests);
void drawToolStrip(Session& session, Toolbox& toolbox, ViewRequests& requests);
void drawSettingsPanel(Session& session);
void drawStatisticsPanel(const Snapshot& snapshot);
void drawLensPanel(Session& session, Lens& lens);
void drawTimingsPanel(Session& session, Lab& lab);

}  // namespace sphlab::ui
