// What drives, steers and holds a boat. Places are in the body's frame, where the bow is towards +Z
// and starboard towards −X. A size or a time that is left at zero is worked out from the hull.
#pragma once

#include "keel/math.h"

namespace keel {

/// As a position: wherever a boatbuilder would put it.
inline constexpr Vec3 usual_place{unlimited, 0, 0};

/// Give its `power` or its `thrust`.
struct Propeller {
  float power = 0;   ///< At the shaft, W.
  float thrust = 0;  ///< Its bollard pull: N, with the boat held still.
  Vec3 position = usual_place;
  Vec3 direction{0, 0, 1};  ///< Of its push on the boat. One that lies across is a side thruster.
  float diameter = 0;
  float efficiency = 0.7f;  ///< The share of the power that an ideal disc would need.
  float astern = 0.5f;      ///< Its thrust in reverse, as a share of that ahead.
  float max_angle = 0;      ///< How far the wheel turns it, as it does an outboard or a pod.
  float spool_time = 0;     ///< s, from stop to full ahead.
};

struct PropellerState {
  float throttle = 0;   ///< Its revolutions, as a share of the most. Negative is astern.
  float angle = 0;      ///< About +Y.
  float thrust = 0;     ///< N.
  float wash = 0;       ///< The speed that it adds to its slipstream, m/s.
  float immersion = 0;  ///< The share of its disc that is under water.
};

/// A wing in the water. A rudder or a keel stands upright, and a hydrofoil lies level.
struct Foil {
  float area = 0;               ///< Of one side, m².
  Vec3 position = usual_place;  ///< Of its middle. A hydrofoil must be given one.
  float span = 0;
  Quat rotation{};       ///< From upright or level: about z for a dihedral.
  float incidence = 0;   ///< Its angle at rest: nose to port, or for a hydrofoil nose up.
  float max_angle = 0;   ///< How far it turns from there: 35° for a rudder, 6° with a `ride_depth`.
  float ride_depth = 0;  ///< If given, a hydrofoil trims itself to run this deep.
};

struct FoilState {
  float angle = 0;   ///< As `incidence`, which it includes.
  float attack = 0;  ///< The sine of its angle to the flow.
  float stall = 0;   ///< From 0 for attached flow to 1.
  float immersion = 0;
  Vec3 force{};  ///< In the body's frame.
};

struct Sail {
  float area = 0;               ///< m².
  Vec3 position = usual_place;  ///< Of its centre of effort, with no reef in.
  float height = 0;             ///< From its foot to its head.
  /// How near to the centreline its boom can be hauled, and how far it can be let out. A square
  /// sail's yard comes no nearer than about 35°.
  float min_angle = static_cast<float>(12 * degree), max_angle = static_cast<float>(85 * degree);
};

struct SailState {
  float boom = 0;    ///< About +Y, from pointing aft. Positive is out to starboard.
  float reef = 0;    ///< The share of its area that is taken in.
  float attack = 0;  ///< Its angle to the apparent wind.
  float fill = 0;    ///< From 0 while it flogs to 1.
  float stall = 0;
  Vec3 force{};  ///< In the body's frame.
};

struct Anchor {
  Vec3 position = usual_place;  ///< Where its rode leaves the boat.
  float holding = 0;            ///< The pull at which it drags, N, with enough rode out.
  float rode = 0;               ///< The length of its chain or rope.
  float scope = 5;              ///< How much of that is let out, for each metre down to the bottom.
  float winch_speed = 0.5f;     ///< m/s.
};

enum class AnchorPhase : int {
  stowed,
  falling,
  hanging,  ///< All the rode is out, and it finds no bottom.
  holding,
  dragging,
  weighing
};

struct AnchorState {
  DVec3 position{};  ///< In the world.
  AnchorPhase phase = AnchorPhase::stowed;
  float rode = 0;     ///< How much is out.
  float tension = 0;  ///< N.
  float depth = 0;    ///< From where the rode leaves the boat.
};

}  // namespace keel
