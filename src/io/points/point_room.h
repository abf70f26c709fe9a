#pragma once

#include <string_view>

#include "io/input_stream.h"
#include "io/points/raw_points.h"

namespace sphlab {

// Throws InputError.
[[noreturn]] void failTooManyPoints(const InputStream& input);

// Grows the array for a text file that does not say how many points it has. A file that is headed
// past kMaxFilePoints is refused early, since counting lines is far quicker than keeping them.
class PointRoom {
 public:
  using IsPoint = bool (*)(std::string_view line);

  PointRoom(const InputStream& input, IsPoint isPoint) : input_(input), isPoint_(isPoint) {}

  // For the point on the line just read. Throws InputError.
  void makeFor(RawPoints& points) {
    if (points.size() == points.capacity()) grow(points);
  }

 private:
  void grow(RawPoints& points);
  std::size_t countAll(InputStream& again, std::size_t soFar) const;

  const InputStream& input_;
  IsPoint isPoint_;
  std::size_t pointsAtLastGrowth_ = 0;
  std::uint64_t positionAtLastGrowth_ = 0;
};

}  // namespace sphlab
