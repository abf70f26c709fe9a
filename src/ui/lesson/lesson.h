// The walk-through: which points it runs on, and how far it has got.
#pragma once

#include "render/camera.h"
#include "session/inspector.h"
#include "session/notices.h"
#include "session/playback.h"
#include "ui/lesson/trace.h"

namespace sphlab::ui {

// The parts of the session that lessons use.
struct Classroom {
  const Snapshot& snapshot;
  Playback& playback;
  Inspector& inspector;
  Notices& notices;
};

// Twenty points to drag about. The radius and the cell size are both 1.
struct LessonExample {
  static constexpr Box kArea{{-3, -2}, {3, 3}};

  LessonExample();
  PointCloud cloud() const { return {points, 2, 1, {}, &kArea}; }

  std::vector<Point> points;
  Settings start;
  Settings settings;
};

class Lesson {
 public:
  // Fills the rest of the current ImGui window, on the snapshot's points or on the example.
  void draw(const Classroom& room, bool onOwnPoints);
  // Where the last draw left the water to be drawn.
  const std::optional<Camera>& tank() const { return tank_; }
  // The snapshot's points may have changed unseen.
  void forgetPoints() { built_.reset(); }

  // Both go on into the next step, or back into the one before.
  void moveByLine(int direction);
  void moveToEdge(int direction);  // The step's end or its start.

 private:
  // What the model was built from.
  struct Source {
    bool isOwn = false;
    std::uint64_t run = 0;
    std::uint64_t frame = 0;
    HashLayout layout;

    bool operator==(const Source&) const = default;
  };
  static constexpr std::uint64_t kEnd = UINT64_MAX;

  void rebuild(const Classroom& room, bool onOwnPoints);
  void goTo(int step, std::uint64_t tick);
  void follow(const Trace& trace, std::uint32_t particle);
  void drawStepBar();
  void drawPictures(const Classroom& room, const Trace& trace, bool onOwnPoints, glm::vec2 size);
  void drawStepper(std::uint64_t endTick);

  LessonExample example_;
  std::uint64_t exampleMoves_ = 0;  // They stand in for its frames.
  Walkthrough model_;
  std::optional<Source> built_;
  std::optional<Box> framed_;
  Camera camera_;
  std::optional<Camera> tank_;
  LessonStep step_ = LessonStep::kAllPairs;
  std::uint64_t tick_ = 0;
  std::uint32_t followed_ = 0;
};

// The pictures. Each returns the particle that the user has just picked.

// `points` are the model's, to be dragged.
std::optional<std::uint32_t> drawExampleBoard(const Trace& trace, std::vector<Point>& points,
                                              glm::vec2 size);
// The cells around the lit one; in 3D, one layer of them.
std::optional<std::uint32_t> drawCloseUp(const Trace& trace, glm::vec2 size);
// Over the whole of the water, which the window draws through `camera`.
std::optional<std::uint32_t> drawLessonTank(const Trace& trace, const Snapshot& snapshot,
                                            Camera& camera, glm::vec2 size);

void drawLessonArrays(const Trace& trace, float height);

}  // namespace sphlab::ui
