// How far a cell's samples are from solids, and which of its corners are behind a thin wall.
#pragma once

#include "sph/grid/cell_samples.h"

namespace sphlab {

// Round numbers put nodes right in the middle of a wall. Rounding must not pick their side anew in
// each cell, so all are moved a hair in an odd direction. In m.
inline glm::vec3 nodeNudgeOf(const Lattice& lattice) {
  return glm::vec3(0.0031F, 0.0013F, 0.0019F) * lattice.cellSize();
}

class CellSurvey {
 public:
  // From each corner to the place from which it looks, in m.
  using Shifts = std::array<glm::vec3, 8>;

  // Of the cell that starts at `low`, with its samples moved by `offset`. No part counts until it
  // is added, but a wall seals against any of them.
  CellSurvey(const Lattice& lattice, const glm::vec3& low, CuttingParts parts,
             const glm::vec3& offset = glm::vec3(0));

  void addDistances(const CuttingPart& part);
  // Its distances too.
  void addShadows(const CuttingPart& part, const Shifts& shifts = {});

  glm::vec3 pointOf(int sample) const { return low_ + offset_ + places_.at(sample) * size_; }
  // Between two parts, or a part and a wall, and too narrow for a particle.
  bool isCrevice(const glm::vec3& point) const;

  std::array<unsigned, kMostSamples + 1> hidden{};  // A bit for each corner.
  SamplePoints::Values nearest;                     // The distance to a part.
  SamplePoints::Values second;                      // And to the next.

 private:
  // The cell in a part's own coordinates.
  struct Frame {
    glm::vec3 at(const glm::vec3& place, const glm::vec3& shift) const {
      return low + edges * place + toLocal * shift;
    }

    glm::mat3 toLocal;
    glm::vec3 low;
    glm::mat3 edges;
    SamplePoints samples;
  };

  Frame frameOf(const Shape& part) const;
  void meet(const Shape& part, const Frame& frame);
  void shadeByRoundedBox(const CuttingPart& box, const Frame& frame, const Shifts& shifts);
  void shadeByMesh(const CuttingPart& mesh, const Frame& frame, const Shifts& shifts);
  bool isClear(const glm::vec3& point, float margin, const Shape& skipped,
               const glm::vec3& going = glm::vec3(0)) const;

  const Lattice& lattice_;
  CuttingParts parts_;
  const SamplePoints& places_;
  int count_;
  glm::vec3 low_;
  glm::vec3 offset_;
  glm::vec3 size_;
};

}  // namespace sphlab
