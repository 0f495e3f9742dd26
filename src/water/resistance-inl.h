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

/// Adds the pressure drag of the wet faces, for each kg/m³, in the hull's frame.
inline void add_pressure_drag(const HullData& hull, const WetFaces& wet, const Float6& relative,
                              Float6& drag) {
  // Pressure coefficients of a face that meets the flow and of one that leaves it. They sum to a
  // flat plate's 1.1, and give a sphere 0.55.
  constexpr float windward = 0.75f, leeward = 0.35f;
  Float6 sum{};
  for (int i = 0; i < wet.count; ++i) {
    const HullData::Face& face = hull.faces[wet.face[i]];
    const Float6 mode = splat(face.mode);
    const Float speed = dot(mode, relative);
    const Float coefficient = max(speed * (windward / 2), speed * (-leeward / 2));
    sum = sum + mode * (coefficient * speed * (wet.share[i] * face.area));
  }
  drag = drag - sum;
}

/// For each kg/m³, in the hull's frame.
KEEL_INLINE Float6 skin_friction(const HullData& hull, Float area, const Float3& center,
                                 const Float6& relative) {
  constexpr float viscosity = 1.19e-6f;  // m²/s, at 15 °C.
  constexpr float stir = 0.05f;          // m/s. Real water is never stiller, and slow hulls stop.
  const Float3 slip = motion_at(relative, center).linear;
  const Float3 swirl = splat(hull.skin_inertia) * relative.angular;
  const Float speed = square_root(dot(slip, slip) + dot(swirl, relative.angular) + stir * stir);
  // Blasius's laminar term and an eighth root: within 5% of the ITTC line from Re = 10⁶ to 10¹⁰.
  const Float root = square_root((viscosity / hull.length) / speed);
  const Float coefficient = 1.328f * root + 0.020f * square_root(square_root(root));
  return acting_at(Float6{slip, swirl}, center) * (coefficient * speed * area * -0.5f);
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

KEEL_INLINE Float6 diagonal(const Symmetric6<Float>& s) {
  return {{s(0, 0), s(1, 1), s(2, 2)}, {s(3, 3), s(4, 4), s(5, 5)}};
}

/// The mean force of the added mass over a step, apart from the body's own acceleration, in the
/// hull's frame. `before` is the diagonal that it had a step ago.
///
/// The water's acceleration pushes through it. Water that has just been caught must be brought to
/// the hull's speed, which is slamming; water that is let go takes its momentum with it.
KEEL_INLINE Float6 entrainment(const Symmetric6<Float>& added, const Float6& before,
                               const Float6& relative, const Float6& flow_change, Float slamming,
                               float dt) {
  const Float6 now = diagonal(added), caught = relative * slamming + flow_change;
  Float6 root_share, weighted;
  for (int i = 0; i < 6; ++i) {
    root_share[i] = square_root(max(now[i] - before[i], 0.0f) / (now[i] + tiny));
    weighted[i] = root_share[i] * caught[i];
  }
  Float6 slam = added * weighted;
  for (int i = 0; i < 6; ++i) slam[i] *= root_share[i];
  return (added * flow_change - slam) * (1 / dt);
}

/// The force, in the hull's frame, of added mass that turns with the hull: Kirchhoff's terms but
/// for Munk's moment, which a real stern's wake largely cancels. With the added mass it does no
/// work.
KEEL_INLINE Float6 turning_force(const Symmetric6<Float>& added, const Float3& spin,
                                 const Float3& center_velocity, const Float3& centroid_velocity,
                                 float dt) {
  const Float least = min(min(added(0, 0), added(1, 1)), added(2, 2));
  const Float3 swing = cross(spin, center_velocity);
  const Float6 force{linear_block(added) * swing - cross(spin, centroid_velocity) * least,
                     coupling_block(added) * swing};
  return force * (1.0f / (1.0f + dot(spin, spin) * (dt * dt)));  // Fades where a step is too long.
}

}  // namespace keel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
