// What a hull meets as a whole, and its triangles cannot tell one by one: the waves that it makes,
// its lift as a wing, and the wind.
#include "water/rig/passage.h"

namespace keel::rig {
namespace {

// The hull's lift acts as if a skeg just let it hold a course: this share of its length abaft the
// centre of mass, and spread this far either way.
constexpr float lift_abaft = 0.05f, lift_spread = 0.12f;
/// The cross-flow drag coefficient of the eddies from a keel and bilges, which smooth faces miss.
constexpr float eddy_drag = 0.3f;
constexpr float hump_froude = 0.47f;
constexpr float head_windage = 0.5f, beam_windage = 0.8f;  ///< Drag coefficients.

/// The share of its peak that wave resistance has reached, at a Froude number squared. It climbs
/// with the sixth power of speed until the hull is shorter than its own wave, and then slowly
/// falls.
float wave_share(float froude_squared) {
  const float x = math::min(froude_squared / (hump_froude * hump_froude), 1e4f), climb = x * x * x;
  return climb / ((1 + climb) * (1 + froude_squared * 0.25f));
}

void catch_wind(Passage& passage, const Vec3& middle, float exposed) {
  const HullForm& hull = passage.boat.hull;
  const Vec3 at = middle + Vec3{0, hull.freeboard / 2, 0};
  const Vec3 way = passage.through_air(at);
  passage.boat.readings.apparent_wind = -way;
  const float rate = air_density / 2 * length(way) * exposed;
  passage.resist<0>(at, way.x, rate * beam_windage * hull.length);
  passage.resist<2>(at, way.z, rate * head_windage * hull.beam);
}

/// Drag that goes with the square of speed never quite stops a boat. This takes off the last of its
/// way, as the stir of real water does, and fades out above a crawl.
void settle(Passage& passage, const Vec3& at, const Vec3& way, float wet) {
  constexpr float crawl = 0.15f;        // m/s.
  constexpr float seconds_a_metre = 8;  // The time constant, for each metre of length.
  const HullForm& hull = passage.boat.hull;
  const float pace = (way.x * way.x + way.z * way.z) / (crawl * crawl);
  const float rate = passage.elements.density * hull.volume * wet * passage.body.scales.friction /
                     (seconds_a_metre * hull.length * (1 + pace * pace));
  passage.resist<0>(at, way.x, rate);
  passage.resist<2>(at, way.z, rate);
  passage.resist_spin(1, rate * hull.length * hull.length / 12);
}

}  // namespace

void make_way(Passage& passage) {
  const HullForm& hull = passage.boat.hull;
  const Elements& elements = passage.elements;
  const WaterScales& scales = passage.body.scales;
  const Vec3 middle = hull.stern + Vec3{0, 0, hull.length / 2};
  const float sinkage = passage.depth(middle), awash = math::max(sinkage - hull.freeboard, 0.0f);
  catch_wind(passage, middle,
             math::clamp(hull.freeboard - sinkage, 0.0f, hull.freeboard + hull.draft));

  const Vec3 underwater = middle - Vec3{0, hull.draft / 2, 0};
  const Vec3 way = passage.boat.readings.way = passage.through_water(underwater);
  const auto wet = [&](const Vec3& at) {
    return math::square(saturate(1 + passage.depth(at) / hull.draft));
  };
  const float speed = math::abs(way.z);
  // Two strips, this far from amidships, give the moment of a whole length that spins.
  for (const float along : {-0.315f, 0.315f}) {
    const Vec3 strip = underwater + Vec3{0, 0, along * hull.length};
    const float slip = passage.through_water(strip).x;
    passage.resist<0>(strip, slip,
                      elements.density / 4 * eddy_drag * hull.length * hull.draft * wet(strip) *
                          math::abs(slip) * scales.drag);
  }
  if (speed < 1) settle(passage, underwater, way, wet(middle));
  if (speed < 1e-6f) return;

  // A hull that has dived leaves the surface alone.
  const float near_surface = 1 / (1 + math::square(math::square(8 * awash / hull.length)));
  const float waves = elements.density * elements.gravity * hull.volume * passage.boat.wave_making *
                      wave_share(speed * speed / (elements.gravity * hull.length + tiny)) *
                      wet(middle) * near_surface * scales.drag;
  passage.resist<2>(underwater, way.z, waves / speed);

  // Jones's slender wing, as deep as the hull, with Clarke's allowance for a full and shallow one.
  const float span_squared = hull.draft * hull.draft + 0.4f * hull.volume / hull.length;
  const float grip = half_turn / 2 * elements.density * span_squared * speed *
                     math::max(wet(middle), wet(hull.stern));
  const Vec3 at{underwater.x, underwater.y,
                passage.body.center_of_mass.z - lift_abaft * hull.length};
  passage.resist<0>(at, passage.through_water(at).x, grip * passage.weatherliness());
  passage.resist_spin(1, grip * math::square(lift_spread * hull.length));
}

}  // namespace keel::rig
