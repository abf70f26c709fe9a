// All that bounds the water: the tank's walls, and solids, which act as walls at their surface.
#if defined(SPHLAB_SPH_BOUNDARY_BOUNDARY_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SPHLAB_SPH_BOUNDARY_BOUNDARY_INL_H
#undef SPHLAB_SPH_BOUNDARY_BOUNDARY_INL_H
#else
#define SPHLAB_SPH_BOUNDARY_BOUNDARY_INL_H
#endif

#include "sph/boundary/walls-inl.h"

HWY_BEFORE_NAMESPACE();
namespace sphlab::HWY_NAMESPACE {

// What the boundary amounts to, for each particle.
template <std::size_t D>
struct BoundarySums {
  HWY_INLINE explicit BoundarySums(const typename Walls<D>::Sample& walls)
      : density(walls.density), gradient(walls.gradient.copy()) {}

  Floats density;       // Its share of density / rest density.
  Vectors<D> gradient;  // Of that, 1/m.
  Vectors<D> velocity = Vectors<D>::zero();
  Floats densityRate = splat(0);    // What its own motion does to the density, 1/s.
  Floats massRatio = splat(0);      // As Solid::massRatio.
  Floats massRatioTerm = splat(0);  // That times the squared gradient, which adds to the stiffness.
  Floats solidWeight = splat(0);    // Times a solid's share: how much of its slope counts.
};

// The solids near one set of lanes.
template <std::size_t D>
class NearSolids {
  using Part = SolidContacts::Part;
  using Planes = SolidContacts::Planes;

 public:
  HWY_INLINE NearSolids(const State& state, Scratch& scratch, std::size_t first,
                        const Vectors<D>& position)
      : state_(state),
        scratch_(scratch),
        lanes_(state, scratch, first),
        position_(position.copy()) {}

  // Shares combine as the root of their squares: where two strokes of a wall overlap, a plain sum
  // would make a bump.
  HWY_NOINLINE HWY_FLATTEN void addTo(BoundarySums<D>& sums) const {
    Floats squares = splat(1e-20F);
    std::uint64_t touched = 0;  // A bit for each near part. Beyond 64, they share them.
    unsigned number = 0;
    scratch_.contacts.forEachNear(
        lanes_.pack(), [&](const Part& part, const Planes* planes) HWY_ATTR {
          const Floats share = touchOf(part, planes).share;
          squares = hn::MulAdd(share, share, squares);
          touched |= std::uint64_t{!hn::AllTrue(kF32, share == splat(0))} << number++ % 64;
        });
    const Floats solids = hn::Sqrt(squares);
    sums.solidWeight = (splat(1) - sums.density) / solids;
    sums.density = hn::MulAdd(solids, splat(1) - sums.density, sums.density);
    sums.gradient = sums.gradient * (splat(1) - solids);

    number = 0;
    scratch_.contacts.forEachNear(
        lanes_.pack(), [&](const Part& part, const Planes* planes) HWY_ATTR {
          if ((touched >> number++ % 64 & 1) == 0) return;
          const Solid& solid = *part.solid;
          const Touch touch = touchOf(part, planes);
          const Vectors<D> own = gradientOf(touch, sums.solidWeight);
          const Vectors<D> motion{perAxis<D>([&](std::size_t axis) HWY_ATTR {
            Floats sum = splat(solid.velocity[axis]);
            const std::size_t u = (axis + 1) % 3;
            const std::size_t v = (axis + 2) % 3;
            if (v < D) sum = hn::MulAdd(splat(solid.spin[u]), touch.arm[v], sum);
            if (u < D) sum = hn::NegMulAdd(splat(solid.spin[v]), touch.arm[u], sum);
            return sum;
          })};
          sums.gradient = sums.gradient.plus(own, splat(1));
          sums.velocity =
              sums.velocity.plus(motion, frictionShareOf(touch, sums.solidWeight / sums.density));
          sums.densityRate -= own.dot(motion);
          sums.massRatio = hn::MulAdd(frictionShareOf(touch, sums.solidWeight / sums.density),
                                      splat(solid.massRatio), sums.massRatio);
          sums.massRatioTerm =
              hn::MulAdd(own.squaredLength(), splat(solid.massRatio), sums.massRatioTerm);
        });
  }

  HWY_NOINLINE HWY_FLATTEN void reactToPressure(Floats weightedMultiplier) const {
    react([&](const Touch& touch)
              HWY_ATTR { return gradientOf(touch, hn::Neg(weightedMultiplier)); });
  }
  HWY_NOINLINE HWY_FLATTEN void reactToFriction(const Vectors<D>& weightedMove) const {
    react([&](const Touch& touch)
              HWY_ATTR { return weightedMove * frictionShareOf(touch, splat(1)); });
  }

 private:
  struct Touch {
    Vectors<D> arm;  // From the solid's center.
    Floats share;
    Vectors<D> slope;
  };

  struct Surface {
    Floats distance;
    Vectors<D> normal;
  };

  // Both of these work in the part's own coordinates. Within the inner box, the normal is 0.
  HWY_INLINE Surface surfaceOfRoundedBox(const Shape& box, const Vectors<D>& local) const {
    const Vectors<D> outside{perAxis<D>([&](std::size_t axis) HWY_ATTR {
      const Floats half = splat(box.halfSize[axis]);
      return local[axis] - hn::Clamp(local[axis], hn::Neg(half), half);
    })};
    const Floats length = hn::Max(hn::Sqrt(outside.squaredLength()), splat(1e-6F * state_.spacing));
    return {length - splat(box.radius), outside * (splat(1) / length)};
  }

  HWY_INLINE Surface surfaceOfPlanes(const Planes& planes, const Vectors<D>& local) const {
    const std::size_t lane = lanes_.first() % kPackSize;
    const Vectors<D> normal{perAxis<D>([&](std::size_t axis) HWY_ATTR {
      return hn::LoadU(kF32, &planes.normals.axes[axis][lane]);
    })};
    return {normal.dot(local) + hn::LoadU(kF32, &planes.offsets[lane]), normal.copy()};
  }

  HWY_INLINE Touch touchOf(const Part& part, const Planes* planes) const {
    const Vectors<D> offset = position_ - Vectors<D>::all(part.center);
    const Vectors<D> local{perAxis<D>(
        [&](std::size_t axis) HWY_ATTR { return offset.dot(Vectors<D>::all(part.axes[axis])); })};
    const Surface surface =
        planes != nullptr ? surfaceOfPlanes(*planes, local) : surfaceOfRoundedBox(part, local);
    const float spacing = state_.spacing;
    const Floats nearness =
        hn::Clamp(splat(1) - surface.distance * splat(1 / spacing), splat(0), splat(0.6F));
    const Floats square = nearness * nearness * splat(8 * Walls<D>::kLayerShare);
    const Floats steepness = square * splat(-3 / spacing);
    Vectors<D> slope = Vectors<D>::zero();
    for (std::size_t axis = 0; axis < D; ++axis)
      slope = slope.plus(Vectors<D>::all(part.axes[axis]), surface.normal[axis] * steepness);
    return {position_ - Vectors<D>::all(part.solid->center), square * nearness, slope.copy()};
  }

  HWY_INLINE static Vectors<D> gradientOf(const Touch& touch, Floats weight) {
    return touch.slope * (touch.share * weight);
  }
  HWY_INLINE static Floats frictionShareOf(const Touch& touch, Floats weight) {
    return touch.share * touch.share * weight;
  }

  template <class MoveOf>
  HWY_INLINE void react(const MoveOf& moveOf) const {
    scratch_.contacts.forEachNear(
        lanes_.pack(), [&](const Part& part, const Planes* planes) HWY_ATTR {
          if (!part.solid->canBePushed()) return;
          const Touch touch = touchOf(part, planes);
          if (hn::AllTrue(kF32, touch.share == splat(0))) return;
          const Vectors<D> moves = moveOf(touch);
          glm::vec3 move(0);
          glm::vec3 turn(0);
          for (std::size_t axis = 0; axis < D; ++axis) move[axis] = lanes_.sum(moves[axis]);
          for (std::size_t axis = D == 2 ? 2 : 0; axis < 3; ++axis) {
            const std::size_t u = (axis + 1) % 3;
            const std::size_t v = (axis + 2) % 3;
            turn[axis] = lanes_.sum(touch.arm[u] * moves[v] - touch.arm[v] * moves[u]);
          }
          scratch_.contacts.addReaction(*part.solid, move, turn);
        });
  }

  const State& state_;
  Scratch& scratch_;
  Lanes<D> lanes_;
  Vectors<D> position_;
};

// The boundary as the particles of one set of lanes meet it. Few are near a solid, so that case is
// a call, and works on copies: otherwise all of this would live in memory and not in registers.
template <std::size_t D>
class Boundary : public BoundarySums<D> {
 public:
  HWY_INLINE Boundary(const State& state, Scratch& scratch, const Lanes<D>& lanes,
                      const Vectors<D>& position)
      : BoundarySums<D>(Walls<D>(state).at(position)),
        state_(state),
        scratch_(scratch),
        first_(lanes.first()),
        position_(position.copy()) {
    if (!touchesSolids()) return;
    BoundarySums<D> sums({this->density, this->gradient.copy()});
    solids().addTo(sums);
    this->density = sums.density;
    this->gradient = sums.gradient.copy();
    this->velocity = sums.velocity.copy();
    this->densityRate = sums.densityRate;
    this->massRatio = sums.massRatio;
    this->massRatioTerm = sums.massRatioTerm;
    this->solidWeight = sums.solidWeight;
  }

  // The particles have moved by -multiplier x gradient. The solids take the opposite impulse.
  HWY_INLINE void reactToPressure(Floats multiplier) const {
    if (touchesSolids()) solids().reactToPressure(multiplier * this->solidWeight);
  }

  // The same for friction, which has moved them by `move`.
  HWY_INLINE void reactToFriction(const Vectors<D>& move) const {
    if (touchesSolids()) solids().reactToFriction(move * (this->solidWeight / this->density));
  }

 private:
  bool touchesSolids() const { return scratch_.contacts.anyNear(first_ / kPackSize); }
  HWY_INLINE NearSolids<D> solids() const { return {state_, scratch_, first_, position_.copy()}; }

  const State& state_;
  Scratch& scratch_;
  std::size_t first_;
  Vectors<D> position_;
};

}  // namespace sphlab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
