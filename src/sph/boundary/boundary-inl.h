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

// The boundary as the particles of one set of lanes meet it.
template <std::size_t D>
class Boundary {
 public:
  HWY_INLINE Boundary(const State& state, Scratch& scratch, const Lanes<D>& lanes,
                      const Vectors<D>& position)
      : state_(state), scratch_(scratch), lanes_(lanes), position_(position) {
    const auto walls = Walls<D>(state).at(position);
    density = walls.density;
    gradient = walls.gradient;
    if (touchesSolids()) addSolids();
  }

  bool touchesSolids() const { return scratch_.contacts.anyNear(lanes_.pack()); }

  // The particles have moved by -multiplier x gradient. The solids take the opposite impulse.
  HWY_INLINE void reactToPressure(Floats multiplier) const {
    if (!touchesSolids()) return;
    react([&](const Touch& touch) HWY_ATTR { return gradientOf(touch) * hn::Neg(multiplier); });
  }

  // The same for friction, which has moved them by `move`.
  HWY_INLINE void reactToFriction(const Vectors<D>& move) const {
    if (!touchesSolids()) return;
    react([&](const Touch& touch) HWY_ATTR { return move * frictionShareOf(touch); });
  }

  Floats density;       // Its share of density / rest density.
  Vectors<D> gradient;  // Of that, 1/m.
  Vectors<D> velocity = Vectors<D>::zero();
  Floats densityRate = splat(0);  // What its own motion does to the density, 1/s.
  Floats massRatio = splat(0);    // As Solid::massRatio.
  Floats massRatioTerm =
      splat(0);  // That times the squared gradient: what the solids add to the stiffness.

 private:
  struct Touch {
    const Solid& solid;
    Vectors<D> arm;  // From the solid's center.
    Floats share;
    Vectors<D> slope;
  };

  HWY_INLINE Touch touchOf(const Solid& solid) const {
    const glm::mat3 axes = glm::mat3_cast(solid.orientation);
    const Vectors<D> arm = position_ - Vectors<D>::all(solid.center);
    Vectors<D> outside = Vectors<D>::zero();
    for (std::size_t axis = 0; axis < D; ++axis) {
      const Vectors<D> direction = Vectors<D>::all(axes[axis]);
      const Floats along = arm.dot(direction);
      const Floats half = splat(solid.halfSize[axis]);
      outside = outside.plus(direction, along - hn::Clamp(along, hn::Neg(half), half));
    }
    const float spacing = state_.spacing;
    const Floats length = hn::Max(hn::Sqrt(outside.squaredLength()), splat(1e-6F * spacing));
    const Floats nearness = hn::Clamp(
        splat(1) - (length - splat(solid.radius)) * splat(1 / spacing), splat(0), splat(0.6F));
    const Floats square = nearness * nearness * splat(8 * Walls<D>::kLayerShare);
    return {solid, arm, square * nearness, outside * (square * splat(-3 / spacing) / length)};
  }

  // Shares combine as the root of their squares: where two strokes of a wall overlap, a plain sum
  // would make a bump.
  HWY_NOINLINE void addSolids() {
    Floats squares = splat(1e-20F);
    scratch_.contacts.forEachNear(lanes_.pack(), [&](const Solid& solid) HWY_ATTR {
      const Floats share = touchOf(solid).share;
      squares = hn::MulAdd(share, share, squares);
    });
    const Floats solids = hn::Sqrt(squares);
    weight_ = (splat(1) - density) / solids;
    density = hn::MulAdd(solids, splat(1) - density, density);
    gradient = gradient * (splat(1) - solids);

    scratch_.contacts.forEachNear(lanes_.pack(), [&](const Solid& solid) HWY_ATTR {
      const Touch touch = touchOf(solid);
      const Vectors<D> own = gradientOf(touch);
      Vectors<D> motion = Vectors<D>::all(solid.velocity);
      for (std::size_t axis = 0; axis < D; ++axis) {
        motion = motion.plus(Vectors<D>::all(glm::cross(solid.spin, glm::mat3(1)[axis])),
                             touch.arm[axis]);
      }
      gradient = gradient.plus(own, splat(1));
      velocity = velocity.plus(motion, frictionShareOf(touch));
      densityRate -= own.dot(motion);
      massRatio = hn::MulAdd(frictionShareOf(touch), splat(solid.massRatio), massRatio);
      massRatioTerm = hn::MulAdd(own.squaredLength(), splat(solid.massRatio), massRatioTerm);
    });
  }

  HWY_INLINE Vectors<D> gradientOf(const Touch& touch) const {
    return touch.slope * (touch.share * weight_);
  }
  HWY_INLINE Floats frictionShareOf(const Touch& touch) const {
    return touch.share * touch.share * weight_ / density;
  }

  template <class MoveOf>
  HWY_NOINLINE void react(const MoveOf& moveOf) const {
    scratch_.contacts.forEachNear(lanes_.pack(), [&](const Solid& solid) HWY_ATTR {
      if (solid.inverseMass == 0) return;
      const Touch touch = touchOf(solid);
      const Vectors<D> moves = moveOf(touch);
      glm::vec3 move(0);
      glm::vec3 turn(0);
      for (std::size_t axis = 0; axis < D; ++axis) move[axis] = lanes_.sum(moves[axis]);
      for (std::size_t axis = D == 2 ? 2 : 0; axis < 3; ++axis) {
        const std::size_t u = (axis + 1) % 3;
        const std::size_t v = (axis + 2) % 3;
        turn[axis] = lanes_.sum(touch.arm[u] * moves[v] - touch.arm[v] * moves[u]);
      }
      scratch_.contacts.addReaction(solid, move, turn);
    });
  }

  const State& state_;
  Scratch& scratch_;
  Lanes<D> lanes_;
  Vectors<D> position_;
  Floats weight_ = splat(0);  // Times a solid's share: how much of its slope counts.
};

}  // namespace sphlab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
