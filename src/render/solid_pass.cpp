#include "render/solid_pass.h"

#include <algorithm>
#include <glm/ext/matrix_transform.hpp>

#include "core/vector.h"
#include "render/color_scale.h"
#include "solids/mesh/mesh.h"

namespace sphlab {
namespace {

// Bodies darken from cork through wood to stone as they get denser.
glm::vec3 paintOf(const Solid& solid) {
  constexpr std::array<Rgb, 5> kBodies{0xFFE08A, 0xF2A65A, 0xD96C4F, 0xA85A66, 0x8A7F96};
  if (solid.isBody())
    return unpacked(ColorScale{kBodies, 0, 1, ""}.at(solid.density / (2 * kRestDensity)));
  return unpacked(solid.isPaddle()        ? 0x5C8F86
                  : !solid.isFixed        ? 0xA3B8C6
                  : solid.dimensions == 2 ? 0x5E6C82
                                          : 0xE4E0D8);
}

// It reaches over the first rows of particles, so that the jet does not start in midair.
Shape nozzleOf(const Emitter& emitter, int dimensions, float spacing) {
  const glm::vec3 ahead = glm::normalize(emitter.velocity);
  Shape nozzle = Shape::capsule(dimensions, emitter.center + 1.5F * spacing * ahead,
                                emitter.center - 0.6F * emitter.width * ahead, 0);
  nozzle.halfSize.y = 0.7F * emitter.width;
  nozzle.halfSize.z = dimensions == 3 ? nozzle.halfSize.y : 0;
  // Its corners are rounded.
  nozzle.radius = 0.12F * emitter.width;
  nozzle.halfSize = glm::max(nozzle.halfSize - nozzle.radius, 0.0F);
  return nozzle;
}

// A pin along the axis. In 3D it sticks out of the body.
Shape axleOf(const Solid& solid, float tankSize) {
  const float radius = std::min(0.007F * tankSize, 0.2F * solid.trueExtent());
  const glm::vec3 axis = glm::normalize(solid.axis);
  const float halfLength =
      solid.dimensions == 2
          ? 0
          : 2 * radius + solid.trueRadius +
                glm::dot(glm::abs(glm::conjugate(solid.orientation) * axis), solid.trueHalfSize);
  return Shape::capsule(solid.dimensions, solid.center - halfLength * axis,
                        solid.center + halfLength * axis, radius);
}

// For each corner of each triangle, its place and its normal. That is the mean of the triangles
// around the vertex, unless those meet at a crease.
std::vector<glm::vec3> cornersOf(const Mesh& mesh) {
  constexpr float kLeastCosine = 0.9F;
  const std::span<const glm::vec3> vertices = mesh.vertices();
  std::vector<glm::vec3> sums(vertices.size());
  std::vector<glm::vec3> normals;
  for (const glm::uvec3& triangle : mesh.triangles()) {
    const auto side = [&](int from, int to) {
      return glm::normalize(glm::dvec3(vertices[triangle[to % 3]] - vertices[triangle[from]]));
    };
    const glm::dvec3 across = glm::cross(side(0, 1), side(0, 2));
    normals.emplace_back(glm::length(across) > 0 ? glm::normalize(across) : glm::dvec3(0));
    for (int k = 0; k < 3 && glm::length(across) > 0; ++k) {
      const double angle =
          std::acos(std::clamp(glm::dot(side(k, k + 1), side(k, k + 2)), -1.0, 1.0));
      sums[triangle[k]] += static_cast<float>(angle) * normals.back();
    }
  }
  std::vector<glm::vec3> corners;
  corners.reserve(6 * normals.size());
  for (std::size_t k = 0; k < 3 * normals.size(); ++k) {
    const std::uint32_t vertex = mesh.triangles()[k / 3][static_cast<int>(k % 3)];
    const glm::vec3& sum = sums[vertex];
    const bool isSmooth = glm::dot(sum, normals[k / 3]) > kLeastCosine * glm::length(sum);
    corners.insert(corners.end(),
                   {vertices[vertex], isSmooth ? glm::normalize(sum) : normals[k / 3]});
  }
  return corners;
}

}  // namespace

SolidPass::LoadedMesh::LoadedMesh(const Mesh& mesh) {
  gl::stream(corners, cornersOf(mesh), GL_STATIC_DRAW);
  if (mesh.dimensions() == 3) return;
  std::vector<glm::vec3> outline(mesh.vertices().begin(), mesh.vertices().end());
  outline.push_back(mesh.vertices().front());
  gl::stream(edges, outline, GL_STATIC_DRAW);
}

void SolidPass::draw(const View& view) {
  const Snapshot& snapshot = view.snapshot;
  glEnable(view.isFlat() ? GL_BLEND : GL_DEPTH_TEST);
  // Only a box's far faces are drawn, which are there even when the camera is inside it.
  glCullFace(GL_FRONT);
  const auto drawWhole = [&](const Shape& shape, Look look) {
    look.whole = {shape.center, shape.extent()};
    float largest = 0;
    shape.forEachPart([&](const Shape& part) { largest = std::max(largest, part.extent()); });
    // In 2D the largest part must come last, to cover the roots of the others.
    for (const bool isLargest : {false, true}) {
      shape.forEachPart([&](const Shape& part) {
        if ((part.extent() == largest) != isLargest) return;
        part.mesh != nullptr ? drawMesh(view, part, look) : drawRoundedBox(view, part, look);
      });
    }
  };
  const glm::vec3 steel = unpacked(0xC9D1DC);
  for (std::size_t k = 0; k < snapshot.solids.size(); ++k) {
    const Solid& solid = snapshot.solids[k];
    const float lit = k == view.markings.litSolid ? 0.3F : 0;
    const Shape shape = solid.trueShape();
    // Drawn walls have no rims, since they are chains of bars.
    drawWhole(shape, {.paint = glm::mix(paintOf(solid), glm::vec3(1), lit),
                      .hasRim = solid.isBody() || solid.isPaddle() || solid.isFixed,
                      .isPatterned = solid.isBody() && !shape.assembly,
                      .hasPivot = solid.pivot.has_value()});
    if (solid.pivot) drawWhole(axleOf(solid, view.tankSize()), {steel});
  }
  for (const Emitter& emitter : snapshot.emitters)
    drawWhole(nozzleOf(emitter, snapshot.dimensions, snapshot.spacing), {steel});
  glCullFace(GL_BACK);
  for (const GLenum mode : {GL_CULL_FACE, GL_BLEND, GL_DEPTH_TEST}) glDisable(mode);

  boxProgram_ = nullptr;
  std::erase_if(meshes_, [](const auto& entry) { return !entry.second.isInUse; });
  for (auto& entry : meshes_) entry.second.isInUse = false;
}

void SolidPass::setLook(const gl::Program& program, const Shape& part, const Look& look) {
  program.set("toLocal",
              glm::translate(glm::mat4_cast(glm::conjugate(part.orientation)), -part.center));
  program.set("paint", look.paint);
  program.set("hasRim", static_cast<int>(look.hasRim));
  enum Pattern { kPlain, kPlanks, kSpokes, kBands };  // As in paint.glsl.
  const bool isBall = part.mesh == nullptr && part.halfSize == glm::vec3(0);
  const Pattern own = part.radius > 0 ? kBands : kPlanks;
  program.set("pattern", look.hasPivot && isBall ? kSpokes : look.isPatterned ? own : kPlain);
  program.set("halfSize", part.halfSize);
  program.set("radius", part.radius);
  program.set("whole", look.whole);
}

void SolidPass::drawRoundedBox(const View& view, const Shape& part, const Look& look) {
  const Box& tank = view.snapshot.tank;
  const Box box = reachOf(part.bounds(), 0.1F * part.thickness(), 3);
  if (!box.touches(tank)) return;
  if (boxProgram_ == nullptr) boxProgram_ = &view.use("box.vert", "solid.frag");
  const gl::Program& program = *boxProgram_;
  setLook(program, part, look);
  program.set("boxMin", glm::max(toVector(box.min), toVector(tank.min)));
  program.set("boxMax", glm::min(toVector(box.max), toVector(tank.max)));
  glEnable(GL_CULL_FACE);
  glDrawArrays(GL_TRIANGLE_STRIP, 0, 14);
}

void SolidPass::drawMesh(const View& view, const Shape& part, const Look& look) {
  const Mesh& mesh = *part.mesh;
  LoadedMesh& loaded = meshes_.try_emplace(mesh.checksum(), mesh).first->second;
  loaded.isInUse = true;
  boxProgram_ = nullptr;
  const gl::Program& program = view.use("mesh.vert", "mesh.frag");
  setLook(program, part, look);
  program.set("toWorld", glm::scale(glm::translate(glm::mat4(1), part.center) *
                                        glm::mat4_cast(part.orientation),
                                    glm::vec3(part.scale)));
  program.set("isClosed", static_cast<int>(mesh.isClosed()));
  glDisable(GL_CULL_FACE);
  glBindVertexArray(meshLayout_.name());
  const auto readPairs = [&](bool isRim) {
    program.set("isRim", static_cast<int>(isRim));
    glBindBuffer(GL_ARRAY_BUFFER, (isRim ? loaded.edges : loaded.corners).name());
    for (const GLuint attribute : {0, 1}) {
      glEnableVertexAttribArray(attribute);
      glVertexAttribDivisor(attribute, isRim ? 1 : 0);
      glVertexAttribPointer(attribute, 3, GL_FLOAT, GL_FALSE,
                            (isRim ? 1 : 2) * static_cast<GLsizei>(sizeof(glm::vec3)),
                            gl::offset(attribute * sizeof(glm::vec3)));
    }
  };
  readPairs(false);
  glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(3 * mesh.triangles().size()));
  if (!view.isFlat()) return;
  readPairs(true);
  glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(mesh.vertices().size()));
}

}  // namespace sphlab
