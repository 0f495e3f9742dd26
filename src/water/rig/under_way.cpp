#include "water/rig/under_way.h"

namespace keel::rig {
namespace {

void read_water(Passage& passage, const WaterSample& stern, const WaterSample& bow) {
  const HullForm& hull = passage.boat.hull;
  const Vec3 normal = stern.normal + bow.normal, port = passage.axes.x;
  const Vec3 slope{-(normal.x * port.x + normal.z * port.z) / normal.y, 0,
                   (bow.height - stern.height) / hull.length};
  passage.stern_depth = static_cast<float>(stern.height - passage.in_world(hull.stern).y);
  passage.deepening = slope - passage.boat.readings.up;
  passage.stern_water = passage.to_body * stern.velocity;
  passage.water_gradient = passage.to_body * (bow.velocity - stern.velocity) / hull.length;
}

}  // namespace

void take_bearings(BoatRecord& boat, const Quat& rotation) {
  const Mat3 axes = to_matrix(rotation);
  boat.readings.bow = axes.z;
  boat.readings.up = transposed(axes).y;
}

Elements elements_of(const Sea& sea, const Wind& wind, Time dt) {
  const Time time = sea.time() - dt / 2;
  return {Breeze::of(wind, time), static_cast<float>(to_seconds(dt)),
          sea.def().density,      sea.gravity(),
          sea.def().current,      wind.is_calm(time)};
}

void place_gauges(const BoatRecord& boat, const BoatBody& body, std::span<DVec3, 2> points,
                  std::span<std::optional<Wash>, 2> washes) {
  Vec3 gauge = boat.hull.stern - Vec3{0, 0.7f * boat.hull.draft, 0} - body.center_of_mass;
  for (std::size_t i = 0; i < 2; ++i, gauge.z += boat.hull.length) {
    const Vec3 arm = rotate(body.motion.rotation, gauge);
    points[i] = body.motion.position + to_double(arm);
    washes[i] = wash_at(body.wash, arm);
  }
}

Effort sail_on(Flotilla& flotilla, BoatRecord& boat, const BoatBody& body, const Elements& elements,
               std::span<const WaterSample, 2> water) {
  const Mat3 axes = to_matrix(body.motion.rotation), to_body = transposed(axes);
  // In a steady turn the velocity swings round with the hull. Fittings meet it as it will be
  // half-way, and damp only the change beyond that swing, so that a turn is the same at any rate.
  const Vec3 velocity = to_float(body.motion.velocity);
  const float turn = either_way(body.motion.spin.y * elements.dt, 0.2f);
  const Vec3 swing = to_body * cross(Vec3{0, turn, 0}, velocity - elements.current);
  Passage passage{elements, body,    boat,
                  axes,     to_body, {to_body * velocity + swing / 2, to_body * body.motion.spin}};
  take_bearings(boat, body.motion.rotation);
  read_water(passage, water[0], water[1]);

  make_way(passage);
  plane(passage);
  const auto propellers = slice(flotilla.propellers, boat.propellers);
  const Commands commands = steer(passage, slice(flotilla.waypoints, boat.waypoints), propellers);
  const float old_rudder = boat.helm.rudder;
  boat.helm.rudder = toward(old_rudder, commands.rudder, elements.dt / boat.rudder_time);
  const bool sunk = passage.stern_depth > 2 * boat.hull.freeboard;
  bool busy = (!elements.calm && !sunk) || boat.helm.rudder != old_rudder;

  for (PropellerRecord& propeller : propellers) {
    drive(passage, propeller, commands.throttle);
    busy = busy || propeller.state.throttle != 0;
  }
  for (FoilRecord& foil : slice(flotilla.foils, boat.foils)) lift(passage, foil, propellers);
  for (SailRecord& sail : slice(flotilla.sails, boat.sails)) {
    draw(passage, sail, commands);
    busy = busy || sail.state.reef != commands.reef;
  }
  for (AnchorRecord& anchor : slice(flotilla.anchors, boat.anchors)) {
    const float rode = anchor.state.rode;
    ride(passage, anchor);
    busy = busy || anchor.state.rode != rode;
  }
  boat.helm.authority = passage.authority;

  const Load& load = passage.load;
  return {{.force = axes * (load.force + load.damping * Vec6{swing, {}}),
           .damping = rotate(axes, load.damping)},
          busy};
}

void take_soundings(Flotilla& flotilla, const Sea& sea, Ground ground) {
  constexpr double spacing = 0.5;  // m, between soundings.
  constexpr double climb = 3;      // m. It is dragged up a step of this height.
  constexpr double no_bottom = -1e9;
  for (AnchorRecord& anchor : flotilla.anchors) {
    const DVec3& at = anchor.state.position;
    if (anchor.state.phase == AnchorPhase::stowed) {
      anchor.sounded = 0;
      continue;
    }
    const double moved =
        math::square(at.x - anchor.sounding.x) + math::square(at.z - anchor.sounding.z);
    if (anchor.sounded != 0 && moved < spacing * spacing) continue;
    const DVec3 from{at.x, at.y + math::min<double>(climb, anchor.state.depth), at.z};
    const double bottom = ground(from, anchor.def.rode + climb).value_or(no_bottom);
    anchor.sounding = {at.x, math::max<double>(bottom, -sea.depth_at(at)), at.z};
    anchor.sounded = 1;
    // Dragged off a ledge, it falls again.
    if (anchor.sounding.y < at.y - climb) anchor.grounded = 0;
  }
}

}  // namespace keel::rig
