// A foil is a finite wing until it stalls, and then a flat plate.
#include "water/rig/passage.h"

namespace keel::rig {
namespace {

constexpr float max_lift = 1.2f;        ///< The coefficient at which it starts to stall.
constexpr float stall_width = 0.15f;    ///< In the sine of the angle of attack.
constexpr float profile_drag = 0.009f;  ///< Of a smooth section, both sides.
constexpr float span_efficiency = 0.9f;
constexpr float wash_reached = 0.8f;  ///< The share of the slipstream's final gain, at the rudder.

struct WetPart {
  float share;
  Vec3 center;
};

/// The surface cuts a sloping foil along its span, and a level one within a fifth of its chord.
WetPart wet_part(const Passage& passage, const Foil& def, const Vec3& spanwise, float chord) {
  const float drop = dot(passage.deepening, spanwise) * def.span;
  const float height = math::abs(drop) + 0.2f * chord;
  const float share = saturate(0.5f + passage.depth(def.position) / height);
  return {share, def.position + spanwise * (def.span * (1 - share) * drop / (2 * height))};
}

float wanted_angle(const Passage& passage, const FoilRecord& foil) {
  const Foil& def = foil.def;
  if (foil.kind == FoilKind::rudder) {
    return def.max_angle * steering_sense(passage.boat.hull, def.position) *
           passage.boat.helm.rudder;
  }
  // As the wand that trails from a foiling dinghy's bow works its flap.
  return def.ride_depth > 0
             ? def.max_angle * either_way(passage.depth(def.position) / def.ride_depth - 1)
             : 0;
}

/// The speed ahead that gives the mean dynamic pressure, with some of the foil in a slipstream.
float with_wash(float ahead, float wash, float share) {
  const float washed = ahead + wash * wash_reached;
  const float pressure = mix(ahead * math::abs(ahead), washed * math::abs(washed), share);
  return square_root(math::abs(pressure)) * sign_of(pressure);
}

}  // namespace

void lift(Passage& passage, FoilRecord& foil, std::span<const PropellerRecord> propellers) {
  const Foil& def = foil.def;
  const bool level = foil.kind == FoilKind::hydrofoil;
  const Mat3 mount = to_matrix(def.rotation);
  const Vec3 spanwise = level ? mount.x : mount.y, face = level ? mount.y : mount.x;
  const float chord = def.area / def.span;
  const auto [wet, at] = wet_part(passage, def, spanwise, chord);
  FoilState& state = foil.state;
  state = {.angle = def.incidence + wanted_angle(passage, foil), .immersion = wet};
  if (wet == 0) return;

  Vec3 way = passage.through_water(at);
  if (foil.washed > 0 && propellers[foil.propeller].state.wash > 0)
    way.z = with_wash(way.z, propellers[foil.propeller].state.wash, foil.washed);
  const auto [sine, cosine] = angle_of(state.angle);
  const Vec3 nose = mount.z * cosine + face * sine, normal = face * cosine - mount.z * sine;
  const float along = dot(way, nose), across = dot(way, normal);
  const float speed = square_root(along * along + across * across);
  if (speed < 1e-6f) return;
  const float slip = across / speed, glide = along / speed;
  const Vec3 track = nose * glide + normal * slip;
  const Vec3 square_to_track = (normal * glide - nose * slip) * sign_of(glide);

  // Helmbold's lift slope: Prandtl's for a long wing, and Jones's for a short one. The hull mirrors
  // a keel, which doubles its aspect ratio. Just under the surface, a level foil loses half its
  // lift.
  const float aspect = def.span * wet / chord * (foil.kind == FoilKind::keel ? 2 : 1) + 1e-3f;
  const float cover = level ? 16 * math::square(passage.depth(at) / chord) : 0;
  const float slope = 2 * half_turn * aspect / (2 + square_root(aspect * aspect + 4)) *
                      (level ? (1 + cover) / (2 + cover) : 1);
  const float attack = math::abs(slip);
  state.attack = -slip;
  state.stall = ease((attack - math::min(max_lift / slope, 0.65f)) / stall_width);

  // Coefficients for each unit of `slip`. The plate's normal force rises to 1.2 broadside on.
  const float induced = slope * slip / (half_turn * aspect * span_efficiency);
  const Vec3 reaction = (square_to_track + track * induced) * (slope * (1 - state.stall)) +
                        normal * (state.stall * 1.2f / (0.4f + 0.6f * attack));
  const float rate = passage.elements.density / 2 * def.area * wet * speed;
  const float grip = foil.kind == FoilKind::keel ? rate * passage.weatherliness() : rate;
  const float drag = rate * profile_drag * passage.body.scales.friction;
  state.force = reaction * (-grip * across) - track * (drag * speed);
  passage.push(at, state.force);
  passage.damp(at, reaction, grip / length(reaction));
  passage.damp(at, track, drag);
  if (foil.kind == FoilKind::rudder) {
    passage.authority +=
        rate * way.z * slope * def.max_angle * math::abs(passage.arm(at).z * face.x);
  }
}

}  // namespace keel::rig
