// The dynamic lift of a planing bottom, by Savitsky's formulas (1964). Each side of the V is worked
// out alone, which steadies the boat in roll and banks it into turns.
#include "water/rig/passage.h"

namespace keel::rig {
namespace {

/// The Froude numbers between which the flow breaks clear of the transom and the chines.
constexpr float first_froude = 0.4f, full_froude = 0.9f;
constexpr float max_trim = 25 * one_degree;
/// The formulas are for steady running. Pitch and roll are damped as if the pressure were spread
/// over this share of the wetted length and the beam, which keeps a boat from porpoising.
constexpr float steadying = 0.8f;

/// On the beam squared. It is Savitsky's, less what the hull's own triangles give: their buoyancy,
/// and the push of the water that they meet. `gravity` is g b / V².
float lift_coefficient(double trim, double beams_wet, double deadrise, double gravity) {
  const double flat = math::pow(trim / degree, 1.1) * square_root(beams_wet) *
                      (0.012 + 0.0055 * beams_wet * beams_wet * gravity);
  const double whole = flat - 0.0065 * (math::atan2(deadrise, 1) / degree) * math::pow(flat, 0.6);
  const double level_wet = math::max(beams_wet - 0.045 * deadrise / trim, 0.0);  // With no pile-up.
  const double counted =
      trim * level_wet * (level_wet * gravity + 0.75 * trim / (1 + deadrise * deadrise));
  return static_cast<float>(
      math::max(whole - counted, 0.2 * flat));  // The fit fails for slight lifts.
}

/// The mean of the wetted lengths at the keel and at the chine, with the keel `depth` under at the
/// transom. Water piles up on a V, and wets it π/2 times as far out as its level would.
float wetted_length(const Passage& passage, float depth) {
  const HullForm& hull = passage.boat.hull;
  const float chine = hull.planing_beam * hull.deadrise / half_turn;
  const float mean_depth = depth > chine ? depth - chine / 2 : depth * depth / (2 * chine);
  return mean_depth / math::max(-passage.deepening.z, mean_depth / hull.length + tiny);
}

}  // namespace

void plane(Passage& passage) {
  const HullForm& hull = passage.boat.hull;
  const Elements& elements = passage.elements;
  Readings& readings = passage.boat.readings;
  readings.planing = 0;
  const float speed = readings.way.z, beam = hull.planing_beam;
  const float froude = speed / square_root(elements.gravity * hull.length + tiny);
  // It takes a free surface: a hull that is upside down or has dived has none by its bottom.
  const float afloat = saturate(2 - passage.depth(hull.stern) / (hull.freeboard + hull.draft)) *
                       saturate(2 * readings.up.y);
  const float share = ease((froude - first_froude) / (full_froude - first_froude)) * afloat;
  readings.skimming = share * saturate(2 * beam / (hull.beam + tiny));
  if (share == 0 || beam == 0) return;

  const Vec3 keel = hull.stern - Vec3{0, hull.planing_draft, 0};
  const float keel_wetted = wetted_length(passage, math::max(passage.depth(keel), 1e-4f * beam));
  for (const float side : {-1.0f, 1.0f}) {
    const Vec3 transom = keel + Vec3{side * beam / 4, 0, 0};
    const float depth = passage.depth(transom);
    if (depth < 1e-4f * beam) continue;
    const float wetted = wetted_length(passage, depth);
    const Vec3 at = transom + Vec3{0, beam / 4 * hull.deadrise, 0.75f * keel_wetted};
    const Vec3 normal{-side * hull.deadrise, 1, 0};
    const float trim = math::min(-dot(passage.through_water(at), normal) / speed, max_trim);
    if (trim < 1e-5f) continue;
    const float lift = share * elements.density / 4 * math::square(speed * beam) *
                       lift_coefficient(trim, math::min(wetted / beam, 4.0f), hull.deadrise,
                                        elements.gravity * beam / (speed * speed));
    const float rate = lift / (trim * speed);
    passage.push(at, normal * lift);
    passage.damp(at, normal, rate + lift / depth * (elements.dt / 4));
    passage.resist_spin(0, rate * math::square(steadying * wetted));
    passage.resist_spin(2, rate * math::square(steadying * beam));
    readings.planing += lift / (elements.density * elements.gravity * hull.volume + tiny);
  }
}

}  // namespace keel::rig
