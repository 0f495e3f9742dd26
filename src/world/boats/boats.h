// Ties boats and the wind to a world's bodies.
#pragma once

#include <cstdint>

#include "keel/wind.h"
#include "water/rig/flotilla.h"

namespace keel {

struct Handover;
struct WorldImpl;

/// The boats' share of the state.
struct BoatSet {
  rig::Flotilla flotilla;
  Wind wind;

  void hash(Hasher& hasher) const {
    flotilla.hash(hasher);
    hasher.add(wind.blend).add(wind.gusts);
  }
};

/// Before the hulls' loads are worked out: eases the slamming of those that plane.
void trim_hulls(WorldImpl& world);
/// After the hulls' loads are known: adds each boat's to that of its first hull.
void sail_boats(WorldImpl& world, Time dt);
/// After the bodies have moved: finds the bottom under anchors.
void sound_anchors(WorldImpl& world);

/// Of a dynamic body as it is now, in a world with a sea.
HullForm measure_body(const WorldImpl& world, std::uint32_t body);
void hand_over_fittings(WorldImpl& world, const Handover& handover);

}  // namespace keel
