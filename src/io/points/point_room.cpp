#include "io/points/point_room.h"

#include <fmt/format.h>

#include "core/text.h"

namespace sphlab {

void failTooManyPoints(const InputStream& input) {
  input.fail(
      fmt::format("the file has more than the limit of {} points", withThousands(kMaxFilePoints)));
}

void PointRoom::grow(RawPoints& points) {
  constexpr std::size_t kFewestToJudgeBy = 1 << 16;
  const std::size_t size = points.size();
  if (size >= kMaxFilePoints) failTooManyPoints(input_);
  if (size < kFewestToJudgeBy) return;

  const double pointsPerByte = static_cast<double>(size - pointsAtLastGrowth_) /
                               static_cast<double>(input_.position() - positionAtLastGrowth_);
  const double expected = 1.05 * pointsPerByte * static_cast<double>(input_.bytesLeft());
  pointsAtLastGrowth_ = size;
  positionAtLastGrowth_ = input_.position();

  std::size_t room = 2 * size;
  if (2 * (static_cast<double>(size) + expected) < kMaxFilePoints) {
    room = size + std::max(static_cast<std::size_t>(expected), size / 4);
  } else if (std::optional<InputStream> again = input_.again("Counting")) {
    room = countAll(*again, size + 1);
  }
  points.reserve(std::min(room, kMaxFilePoints));
}

std::size_t PointRoom::countAll(InputStream& again, std::size_t soFar) const {
  while (const std::optional<std::string_view> line = again.line()) {
    if (again.lineNumber() > input_.lineNumber() && isPoint_(*line) && ++soFar > kMaxFilePoints)
      failTooManyPoints(input_);
  }
  return soFar;
}

}  // namespace sphlab
