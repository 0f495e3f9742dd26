// One boat in one step: the water and air as it meets them, and the load that adds up.
#pragma once

#include <span>

#include "core/scalar_math.h"
#include "water/rig/breeze.h"
#include "water/rig/flotilla.h"

namespace keel::rig {

inline constexpr float air_density = 1.225f;
inline constexpr auto half_turn = static_cast<float>(pi);
inline constexpr auto one_degree = static_cast<float>(degree);
/// Stands in for zero under a division.
inline constexpr float tiny = 1e-20f;

KEEL_INLINE float mix(float a, float b, float share) { return a + (b - a) * share; }
KEEL_INLINE float saturate(float x) { return math::clamp(x, 0.0f, 1.0f); }
KEEL_INLINE float either_way(float x, float limit = 1) { return math::clamp(x, -limit, limit); }
KEEL_INLINE float sign_of(float x) { return x < 0 ? -1.0f : 1.0f; }
/// From 0 to 1 as x is, with no corners.
KEEL_INLINE float ease(float x) {
  const float t = saturate(x);
  return t * t * (3 - 2 * t);
}
KEEL_INLINE float toward(float value, float goal, float step) {
  return math::clamp(goal, value - step, value + step);
}

struct Angle {
  float sine, cosine;
};
/// Of an angle within a whole turn of zero, to 1e-5.
KEEL_INLINE Angle angle_of(float radians) {
  const float x = radians / 4, xx = x * x;
  Angle a{x * (1 - xx * (1.0f / 6 - xx * (1.0f / 120 - xx * (1.0f / 5040 - xx * (1.0f / 362880))))),
          1 - xx * (0.5f - xx * (1.0f / 24 -
                                 xx * (1.0f / 720 - xx * (1.0f / 40320 - xx * (1.0f / 3628800)))))};
  for (int i = 0; i < 2; ++i) a = {2 * a.sine * a.cosine, 1 - 2 * a.sine * a.sine};
  return a;
}

/// From +Z towards +X.
KEEL_INLINE float bearing_of(const Vec3& v) {
  const float across = math::abs(v.x), ahead = math::abs(v.z);
  const float t = math::min(across, ahead) / (math::max(across, ahead) + 1e-30f);
  // Taylor's series, about 0 or about an eighth of a turn: good to 1e-6.
  const bool wide = t > 0.4142f;
  const float x = wide ? (t - 1) / (t + 1) : t, xx = x * x;
  const float series =
      x *
      (1 - xx * (1.0f / 3 - xx * (0.2f - xx * (1.0f / 7 - xx * (1.0f / 9 - xx * (1.0f / 11))))));
  const float least = wide ? half_turn / 4 + series : series;
  const float acute = across > ahead ? half_turn / 2 - least : least;
  return (v.z < 0 ? half_turn - acute : acute) * sign_of(v.x);
}

/// What all boats share in a step.
struct Elements {
  Breeze breeze{};
  float dt = 0;
  float density = 0, gravity = 0;
  Vec3 current{};
  bool calm = true;
};

/// Vectors and places are in the body's frame unless they say otherwise.
struct Passage {
  const Elements& elements;
  const BoatBody& body;
  BoatRecord& boat;
  Mat3 axes{}, to_body{};
  Vec6 velocity{};  ///< Of the centre of mass, over the ground.

  // The water is read at the stern and the bow, and taken to vary evenly between them.
  float stern_depth = 0;
  Vec3 deepening{};
  Vec3 stern_water{}, water_gradient{};

  Load load{};
  float authority = 0;  ///< As in HelmRecord.

  /// What the `leeway` multiplier does to the lift of the hull and its keels.
  KEEL_INLINE float weatherliness() const { return 1 / math::max(body.scales.leeway, 0.01f); }
  KEEL_INLINE Vec3 arm(const Vec3& at) const { return at - body.center_of_mass; }
  KEEL_INLINE DVec3 in_world(const Vec3& at) const {
    return body.motion.position + to_double(axes * arm(at));
  }
  /// Negative in the air.
  KEEL_INLINE float depth(const Vec3& at) const {
    return stern_depth + dot(deepening, at - boat.hull.stern);
  }
  KEEL_INLINE Vec3 over_ground(const Vec3& at) const { return motion_at(velocity, arm(at)).linear; }
  KEEL_INLINE Vec3 through_water(const Vec3& at) const {
    return over_ground(at) - (stern_water + water_gradient * (at.z - boat.hull.stern.z));
  }
  KEEL_INLINE Vec3 through_air(const Vec3& at) const {
    if (elements.calm) return over_ground(at);
    return over_ground(at) - to_body * elements.breeze.at(in_world(at));
  }

  KEEL_INLINE void push(const Vec3& at, const Vec3& force) {
    load.force = load.force + acting_at(Vec6{force, {}}, arm(at));
  }
  /// Says that the force along `way` falls by `rate` for each m/s that the place gains that way.
  KEEL_INLINE void damp(const Vec3& at, const Vec3& way, float rate) {
    load.damping = load.damping + outer(acting_at(Vec6{way, {}}, arm(at)), rate);
  }
  /// A force of `rate` for each m/s of `speed`, against it.
  KEEL_INLINE void resist(const Vec3& at, const Vec3& way, float speed, float rate) {
    push(at, way * (-speed * rate));
    damp(at, way, rate);
  }
  /// The same along one of the body's axes, where most of the terms are zero.
  template <int Axis>
  KEEL_INLINE void resist(const Vec3& at, float speed, float rate) {
    constexpr int next = (Axis + 1) % 3, last = (Axis + 2) % 3;
    constexpr int rows[] = {Axis, 3 + next, 3 + last};
    const float levers[] = {1, arm(at)[last], -arm(at)[next]};
    for (int i = 0; i < 3; ++i) {
      load.force[rows[i]] -= levers[i] * (speed * rate);
      for (int j = 0; j <= i; ++j) load.damping(rows[i], rows[j]) += levers[i] * levers[j] * rate;
    }
  }
  /// The same for spin about one of the body's axes.
  KEEL_INLINE void resist_spin(int axis, float rate) {
    load.force.angular[axis] -= velocity.angular[axis] * rate;
    load.damping(3 + axis, 3 + axis) += rate;
  }
};

/// The speed that carries a sailing boat through the eye of a wind.
KEEL_INLINE float steerage_way(const Passage& passage, float wind_speed) {
  const float wave_speed = square_root(passage.elements.gravity * passage.boat.hull.length);
  return math::min(0.2f * wind_speed, 0.15f * wave_speed) + tiny;
}

/// What the crew does in this step: the orders, with the helm's changes.
struct Commands {
  float throttle = 0, rudder = 0, reef = 0;
  float turn = 0;  ///< The way that the bow should go, as `rudder` would be with way on.
};

// Each of these adds to the passage's load, and brings its record up to date.
Commands steer(Passage& passage, std::span<const DVec3> waypoints,
               std::span<const PropellerRecord> propellers);
void make_way(Passage& passage);
void plane(Passage& passage);
void drive(Passage& passage, PropellerRecord& propeller, float throttle);
void lift(Passage& passage, FoilRecord& foil, std::span<const PropellerRecord> propellers);
void draw(Passage& passage, SailRecord& sail, const Commands& commands);
void ride(Passage& passage, AnchorRecord& anchor);

/// 1 for what steers from abaft amidships, and −1 for what does so from the bow.
KEEL_INLINE float steering_sense(const HullForm& hull, const Vec3& at) {
  return sign_of(hull.stern.z + hull.length / 2 - at.z);
}

KEEL_INLINE float disc_area(const Propeller& propeller) {
  return half_turn / 4 * propeller.diameter * propeller.diameter;
}

}  // namespace keel::rig
