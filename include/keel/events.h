// What happened in a step. Each list is in a fixed order, the same on every machine.
#pragma once

#include <cstdint>
#include <vector>

#include "keel/breaking.h"
#include "keel/compartment.h"
#include "keel/id.h"
#include "keel/math.h"
#include "keel/rail.h"

namespace keel {

/// One side of a contact. In an end event, the ids may be stale.
struct Touched {
  BodyId body{};
  PartId part{};
  std::uint64_t body_tag = 0, part_tag = 0;
};

struct ContactEvent {
  Touched a{}, b{};
  DVec3 point{};        ///< In the world, after the step.
  Vec3 normal{};        ///< From a to b.
  float impulse = 0;    ///< Along the normal, in this step: N s.
  float speed = 0;      ///< Of approach, before the step.
  bool sensor = false;  ///< One of the two is a sensor.
};

/// The position-changed event of a body on a rail.
struct RailEvent {
  BodyId body{};
  std::uint64_t tag = 0;
  RailMove move{};
};

/// A hole has opened or widened.
struct HoleEvent {
  BodyId body{};
  std::uint64_t tag = 0;
  std::uint32_t hole = 0, compartment = 0;
  DVec3 point{};   ///< In the world, after the step.
  float area = 0;  ///< m².
  HoleCause cause = HoleCause::given;
};

struct WreckEvent {
  BodyId body{};
  std::uint64_t tag = 0;
  DVec3 position{};  ///< Of its centre of mass.
};

/// What the last wreck events said, unless the ship has since been righted or raised.
struct Fate {
  bool capsized = false, sunk = false;
};

/// A body's lowest point has gone into the sea faster than SeaDef::splash_speed.
struct SplashEvent {
  BodyId body{};
  std::uint64_t tag = 0;
  DVec3 point{};     ///< On the surface.
  Vec3 velocity{};   ///< Through the water, before the step.
  float radius = 0;  ///< Of the body, seen from above.
  float energy = 0;  ///< That the blow cost the body, J.
};

struct Events {
  std::vector<ContactEvent> begins;  ///< Two parts have come to touch.
  std::vector<ContactEvent> ends;    ///< They have parted, or one is gone. It gives only who.
  std::vector<ContactEvent> hits;    ///< They met faster than WorldDef::hit_speed.
  std::vector<JointId> broken_joints;
  std::vector<BreakEvent> breaks;     ///< With those that the game caused since the step before.
  std::vector<RailEvent> rail_moves;  ///< One for each body on a rail.
  std::vector<HoleEvent> holes;
  std::vector<WreckEvent> capsizes;  ///< It has gone over on its beam ends.
  std::vector<WreckEvent> sinkings;  ///< It has been under for two seconds.
  std::vector<SplashEvent> splashes;
};

}  // namespace keel
