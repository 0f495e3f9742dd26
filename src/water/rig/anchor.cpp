// An anchor is a point that sticks to the bottom until it is pulled too hard, or too steeply.
#include "water/rig/passage.h"

namespace keel::rig {
namespace {

constexpr float fall_speed = 3;  ///< m/s.
/// The sag of a chain, or the stretch of a rope, is a spring: it starts to pull this share of its
/// length short of straight, and has the anchor's full holding when straight.
constexpr float give = 0.1f;
constexpr float winch_share = 0.3f;  ///< Of the holding: the pull at which the winch stalls.

/// The share of its holding that is left when the rode leads up at an angle of this sine.
float grip_at(float steepness) { return mix(1, 0.05f, saturate((steepness - 0.25f) / 0.65f)); }

void hang(AnchorRecord& anchor, const DVec3& hawse, float dt) {
  AnchorState& state = anchor.state;
  const bool down = anchor.down != 0;
  state.rode = toward(state.rode, down ? anchor.def.rode : 0,
                      (down ? fall_speed : anchor.def.winch_speed) * dt);
  state.position = hawse - DVec3{0, state.rode, 0};
  state.tension = 0;
  state.phase = down ? (state.rode < anchor.def.rode ? AnchorPhase::falling : AnchorPhase::hanging)
                     : (state.rode > 0 ? AnchorPhase::weighing : AnchorPhase::stowed);
  anchor.grounded = down && anchor.sounded != 0 && state.position.y <= anchor.sounding.y ? 1 : 0;
}

void hold(Passage& passage, AnchorRecord& anchor, const DVec3& hawse) {
  const Anchor& def = anchor.def;
  AnchorState& state = anchor.state;
  const float dt = passage.elements.dt;
  state.position.y = anchor.sounding.y;
  Vec3 lead = to_float(hawse - state.position);
  const float depth = math::max(lead.y, 0.0f), distance = length(lead) + 1e-6f;
  if (anchor.down != 0) {
    // Rode runs out as fast as the boat takes it, and none comes back in a trough.
    const float wanted = math::min(def.rode, def.scope * math::max(depth, 1.0f));
    if (state.rode < wanted)
      state.rode =
          math::min(math::max(state.rode + fall_speed * dt, distance / (1 - give)), wanted);
  } else if (state.tension < winch_share * def.holding) {
    state.rode = math::max(state.rode - def.winch_speed * dt, 0.0f);
  }
  if (state.rode <= depth) anchor.grounded = 0;  // It is aweigh.

  const float slack = (1 - give) * state.rode;
  const float stiffness = def.holding / (give * state.rode + 1e-3f);
  const float most = def.holding * grip_at(depth / distance), reach = slack + most / stiffness;
  const bool drags = distance > reach;
  state.phase = anchor.down == 0 ? AnchorPhase::weighing
                : drags          ? AnchorPhase::dragging
                                 : AnchorPhase::holding;
  if (drags) {
    const float off = square_root(lead.x * lead.x + lead.z * lead.z) + 1e-6f;
    const float kept = square_root(math::max(reach * reach - depth * depth, 0.0f));
    state.position += to_double(Vec3{lead.x, 0, lead.z} * math::max(1 - kept / off, 0.0f));
  }

  // Lifting chain through the water damps the surge, at about half the critical rate.
  const Vec3 out = passage.to_body * (lead / distance);
  const float spring = stiffness * math::max(distance - slack, 0.0f);
  const float rate =
      square_root(stiffness * passage.body.mass.mass) * saturate(10 * spring / def.holding);
  const float pull = spring + rate * dot(passage.over_ground(def.position), out);
  state.tension = drags ? most : math::clamp(pull, 0.0f, most);
  passage.push(def.position, out * -state.tension);
  if (spring > 0) passage.damp(def.position, out, rate + stiffness * dt);
}

}  // namespace

void ride(Passage& passage, AnchorRecord& anchor) {
  const DVec3 hawse = passage.in_world(anchor.def.position);
  if (anchor.grounded == 0) hang(anchor, hawse, passage.elements.dt);
  if (anchor.grounded != 0) hold(passage, anchor, hawse);
  anchor.state.depth = static_cast<float>(hawse.y - anchor.state.position.y);
}

}  // namespace keel::rig
