// The water's terms that depend on motion. docs/water.md derives them.
#if defined(KEEL_WATER_RESISTANCE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KEEL_WATER_RESISTANCE_INL_H
#undef KEEL_WATER_RESISTANCE_INL_H
#else
#define KEEL_WATER_RESISTANCE_INL_H
#endif

#include "water/wetting-inl.h"

HWY_BEFORE_NAMESPACE();
namespace keel::HWY_NAMESPACE {

/// Stands in for zero under a division.
inline constexpr float tiny = 1e-30f;

/// Newton's estimate of the pressure drag, for each kg/m³ and in the hull's frame.
struct Impact {
  Float6 force;
  Float swept;  ///< The volume that faces move through in a second, inwards and outwards.
};

// Pressure coefficients of a face that meets the flow square on, and of one that leaves it. They
// sum to a flat plate's 1.1.
inline constexpr float windward = 0.75f, leeward = 0.35f;

/// The leeward coefficient. Suction cannot exceed the water's own pressure, since air would come
/// down behind the hull, as it does behind a fast boat's transom.
KEEL_INLINE Float suction_of(const HullData& hull, const Float* heads, const Float3& velocity,
                             float gravity) {
  Float deepest = 0.0f;
  for (std::size_t i = 0; i < hull.points.size(); ++i) deepest = max(deepest, heads[i]);
  return min(leeward, deepest * gravity / (dot(velocity, velocity) + 1e-12f));
}

inline void add_impact(const HullData& hull, const WetFaces& wet, const Float6& relative,
                       Float suction, Impact& impact) {
  Impact sum = impact;
  for (int i = 0; i < wet.count; ++i) {
    const HullData::Face& face = hull.faces[wet.face[i]];
    const Float6 mode = splat(face.mode);
    const Float speed = dot(mode, relative), swept = abs(speed) * (wet.share[i] * face.area);
    sum.force = sum.force - mode * (max(speed * (suction * 0.5f), speed * (windward / 2)) * swept);
    sum.swept += swept;
  }
  impact = sum;
}

/// How the wetted surface moves through the water, in the hull's frame.
struct Slip {
  Float6 mean;  ///< Of its velocity, and of that velocity's moment.
  Float mean_square;

  KEEL_INLINE static Slip of(const HullData& hull, const Float3& center, const Float6& relative) {
    const Float3 linear = motion_at(relative, center).linear;
    const Float3 swirl = splat(hull.skin_inertia) * relative.angular;
    return {acting_at(Float6{linear, swirl}, center),
            dot(linear, linear) + dot(swirl, relative.angular)};
  }
};

/// Water closes in behind a streamlined body and gives back most of the push that it took at the
/// bow. How blunt a body is shows in the estimate itself: 1 for a plate, and 0.5 for a sphere. The
/// share that is kept gives a sphere its measured 0.47, and falls steeply for finer bodies, since
/// the flow stays attached to them: a ship's form adds only a fraction to its friction.
KEEL_INLINE Float6 pressure_drag(const Impact& impact, const Slip& slip, const Float6& relative) {
  const Float resistance = -dot(impact.force, relative) / (slip.mean_square + tiny);
  const Float bluntness = resistance / (impact.swept * ((windward + leeward) / 4) + tiny);
  const Float squared = bluntness * bluntness;
  const Float kept = bluntness * min(0.45f + 60.0f * squared * squared, 1.7f);
  return impact.force + slip.mean * (resistance * max(1.0f - kept, 0.0f));
}

/// For each kg/m³, in the hull's frame.
KEEL_INLINE Float6 skin_friction(const HullData& hull, Float area, const Slip& slip) {
  constexpr float viscosity = 1.19e-6f;  // m²/s, at 15 °C.
  constexpr float stir = 0.05f;          // m/s. Real water is never stiller, and slow hulls stop.
  const Float speed = square_root(slip.mean_square + stir * stir);
  // Blasius's laminar term and an eighth root: within 6% of the ITTC line from Re = 10⁶ to 10¹⁰.
  const Float root = square_root((viscosity / hull.length) / speed);
  const Float coefficient = 1.328f * root + 0.020f * square_root(square_root(root));
  return slip.mean * (coefficient * speed * area * -0.5f);
}

/// The area that the surface cuts, taken to be spread like the solid seen from above.
struct Waterplane {
  Float area;
  Float3 center;     ///< From the hull's centroid, in the world's frame.
  Float xx, zz, xz;  ///< Its second moments for each m².

  /// The matrix of a pressure that opposes the plane's rise, with other second moments for its
  /// tilt.
  KEEL_INLINE Symmetric6<Float> against_rise(Float heave, Float tilt_xx, Float tilt_zz,
                                             Float tilt_xz) const {
    Symmetric6<Float> m{};
    m(1, 1) = heave;
    m(3, 1) = -heave * center.z;
    m(5, 1) = heave * center.x;
    m(3, 3) = tilt_zz - m(3, 1) * center.z;
    m(5, 5) = tilt_xx + m(5, 1) * center.x;
    m(5, 3) = m(3, 1) * center.x - tilt_xz;
    return m;
  }

  KEEL_INLINE Symmetric6<Float> stiffness(Float weight_density) const {
    const Float k = area * weight_density;
    return against_rise(k, k * xx, k * zz, k * xz);
  }

  /// What the waves that the hull makes carry away, at its own frequency of heave.
  ///
  /// Haskind's relation gives damping from the force X of a passing wave: b = k ω X² / (2 ρ g²).
  /// At that frequency X is ρ g A / e, less what cancels across a plane that is wider than a wave.
  /// Tilting pushes water down on one side and up on the other, which also cancels if they are
  /// near.
  KEEL_INLINE Symmetric6<Float> wave_damping(Float volume_with_added, float gravity,
                                             Float density) const {
    constexpr auto half_over_e_squared =
        static_cast<float>(0.5 / std::numbers::e / std::numbers::e);
    const Float k = min(area / (volume_with_added + tiny), 1e4f), kk = k * k;
    const Float both = kk * max(xx * zz - xz * xz, 0.0f), excess = kk * (xx + zz + both);
    const Float coherence = 1.0f / (1.0f + excess);
    const Float heave =
        density * half_over_e_squared * area * (area * k) * square_root(k * gravity * coherence);
    const Float tilt = heave * coherence;
    return against_rise(heave, tilt * (xx * excess - both), tilt * (zz * excess - both),
                        tilt * xz * excess);
  }
};

/// The mean force of the added mass over a step, apart from the body's own acceleration, in the
/// hull's frame. `before` is what it was a step ago, unless that is `unknown`.
///
/// The water's acceleration pushes through it. Water that has just been caught must be brought to
/// the hull's speed, which is slamming; water that is let go takes its momentum with it.
///
/// This and the next force are the added mass times some velocity. Any other would find a motion
/// that moves no water, and fling a light body along it.
KEEL_INLINE Float6 entrainment(const Symmetric6<Float>& added, const Symmetric6<Float>& before,
                               Mask unknown, const Float6& relative, const Float6& flow_change,
                               Float slamming, float dt) {
  // The share of the water's kinetic energy that is new.
  const Float kept = dot(relative, before * relative) / (dot(relative, added * relative) + tiny);
  const Float share = where(~unknown, clamp(1.0f - kept, 0.0f, 1.0f));
  return added * ((flow_change * (1.0f - share) - relative * (share * slamming)) * (1 / dt));
}

/// The force, in the hull's frame, of added mass that turns with the hull, as far as that differs
/// by axis. This is Kirchhoff's term without Munk's moment, which a real stern's wake cancels.
KEEL_INLINE Float6 turning_force(const Symmetric6<Float>& added, const Float3& spin,
                                 const Float3& velocity, float dt) {
  const Float least = min(min(added(0, 0), added(1, 1)), added(2, 2));
  const Float most = max(max(added(0, 0), added(1, 1)), added(2, 2));
  const Float unresolved = 1.0f + dot(spin, spin) * (dt * dt);  // Fades it if a step is too long.
  const Float3 swing = cross(spin, velocity) * ((most - least) / (most * unresolved + tiny));
  return {linear_block(added) * swing, coupling_block(added) * swing};
}

}  // namespace keel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
