// A sail is a soft wing: it flogs when it points into the wind, and its sheet can only hold it in.
#include "water/rig/passage.h"

namespace keel::rig {
namespace {

constexpr float luff_angle = 4 * one_degree;   ///< Of attack, below which it flogs.
constexpr float best_angle = 20 * one_degree;  ///< Of attack, for the most lift.
constexpr float sail_stall_width = 30 * one_degree;
constexpr float max_sail_lift = 1.4f, broadside_drag = 1.3f;
constexpr float rig_drag = 0.06f, flogging_drag = 0.04f;
constexpr float headsail_share = 0.3f;
constexpr float gybe_angle = 15 * one_degree;  ///< How far by the lee it sails before it gybes.

/// How far out the boom would like to be, with the wind this far from the bow.
float trimmed(const Passage& passage, const Sail& def, float wind_angle) {
  const BoatRecord& boat = passage.boat;
  float sheet = mix(def.min_angle, def.max_angle, boat.orders.sheet);
  if (boat.orders.sheets_by_hand == 0) {
    // The crew starts to spill wind at two thirds of the greatest heel.
    const float heel = math::abs(boat.readings.up.x) / angle_of(boat.max_heel).sine;
    sheet = math::clamp(wind_angle - best_angle * saturate(3 * (1 - heel)), def.min_angle,
                        def.max_angle);
  }
  return math::min(sheet, wind_angle);
}

/// With no way on, the rudder does nothing. So the crew holds a headsail aback, to blow the bow
/// off the wind and out of irons. `force` is the wind's pressure times the area that is set.
void back_headsail(Passage& passage, const Vec3& track, float wind_speed, float force, float turn) {
  const BoatRecord& boat = passage.boat;
  const float stopped = saturate(1 - boat.readings.way.z / steerage_way(passage, wind_speed));
  // It cannot be done with the wind abeam, nor to turn towards a wind that is well on the bow.
  const float chance = saturate(3 * track.z - 0.5f) * saturate(1 + 4 * track.x * sign_of(turn));
  const float push = headsail_share * force * stopped * chance * turn;
  const Vec3 bow = boat.hull.stern + Vec3{0, boat.hull.freeboard, boat.hull.length};
  passage.push(bow, {-push, 0, -0.5f * math::abs(push)});
}

}  // namespace

void draw(Passage& passage, SailRecord& sail, const Commands& commands) {
  const Sail& def = sail.def;
  SailState& state = sail.state;
  const float pace = passage.elements.dt / passage.boat.rudder_time;
  state = {.boom = state.boom, .reef = toward(state.reef, commands.reef, pace / 4)};
  if (state.reef == 1) return;

  // A reef leaves a smaller sail of the same shape on the same boom, which is 0.4 of the height
  // below the centre of effort.
  const float size = square_root(1 - state.reef);
  const Vec3 at = def.position - Vec3{0, 0.4f * def.height * (1 - size), 0};
  const float dry = saturate(
      0.5f - passage.depth(at) / (math::abs(passage.deepening.y) * def.height * size + 0.1f));
  Vec3 way = passage.through_air(at);
  way.y = 0;  // What blows along the mast does nothing, and so a heeled sail draws less.
  const float speed = length(way);
  if (speed < 1e-6f || dry == 0) return;

  // The wind comes from the way that the sail moves through the air. From port, it sets to
  // starboard.
  float wind_angle = bearing_of(way) * sail.side;
  if (wind_angle < gybe_angle - half_turn) wind_angle += 2 * half_turn;
  if (wind_angle < 0) {
    sail.side = -sail.side;
    wind_angle = -wind_angle;
  }
  state.boom = toward(state.boom, trimmed(passage, def, wind_angle) * sail.side, half_turn * pace);
  state.attack = math::max(wind_angle - state.boom * sail.side, 0.0f);
  state.fill = saturate((state.attack - luff_angle) / (best_angle - luff_angle));
  state.stall = ease((state.attack - best_angle) / sail_stall_width);

  // The sea beneath mirrors some of the sail, which lessens its induced drag.
  const float aspect = 1.3f * def.height * def.height / def.area;
  const auto [sine, cosine] = angle_of(state.attack);
  const float drawing = max_sail_lift * state.fill;
  const float lift = mix(drawing, 1.5f * broadside_drag * sine * cosine, state.stall);
  const float drag =
      rig_drag + flogging_drag * (1 - state.fill) +
      mix(drawing * drawing / (half_turn * aspect), broadside_drag * math::abs(sine), state.stall);
  const float rate =
      air_density / 2 * def.area * size * size * dry * speed * passage.body.scales.sail_power;
  const Vec3 track = way / speed, to_lee = Vec3{-track.z, 0, track.x} * sail.side;
  state.force = (to_lee * lift - track * drag) * (rate * speed);
  passage.push(at, state.force);
  if (passage.boat.orders.sheets_by_hand == 0)
    back_headsail(passage, track, speed, rate * speed, commands.turn);
  passage.damp(at, track, 2 * rate * drag);
  passage.damp(at, to_lee, rate * (drag + max_sail_lift / best_angle * (1 - state.stall)));
}

}  // namespace keel::rig
