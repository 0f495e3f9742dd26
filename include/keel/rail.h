// Flight along a rail, with boost and brake on a meter. It needs no world.
//
// The level mover is a point that travels along the path. The ship flies near it: to the side as
// the stick says, ahead of it in a boost, and behind it in a brake. Metres, seconds and radians.
#pragma once

#include <cstdint>

#include "keel/rail_path.h"
#include "keel/time.h"

namespace keel {

struct ChaseCameraDef {
  double distance = 20;    ///< Behind the ship, along the path.
  double height = 5;       ///< Above it.
  double look_ahead = 40;  ///< It aims this far in front of the ship.
  double follow = 0.7;     ///< Its share of the ship's sideways motion.
  double stretch = 0.6;    ///< The offset changes `distance` by up to this share.
  double hertz = 1.5;      ///< Of the spring that it trails on.
  double bank_share = 0.2;
  double field_of_view = 60 * degree;
  double boost_widening = 10 * degree;  ///< A brake narrows the view by as much.
};

struct RailDef {
  double throttle = 200;    ///< The speed at the start, with no boost.
  double boost_factor = 2;  ///< A boost multiplies the throttle by this, and a brake divides it.
  double kick = 0.5;        ///< The ship's share of the boost at its start.
  double reset_factor = 2;  ///< The reset fades over refill_seconds divided by this.
  double drain_seconds = 3.33;
  double refill_seconds = 5;
  double axis_rise = 4, axis_fall = 3;  ///< Of every key's axis, per second.

  double side_speed = 40;  ///< At full stick.
  double half_width = 30, half_height = 18;
  double softness = 0.3;  ///< The outer share of those in which the ship eases to a stop.

  double bank = 45 * degree;  ///< The most, from the stick and the path's turning together.
  double full_bank_turn = 30 * degree;  ///< The rate of turn that alone gives it: per second.
  double lean = 10 * degree;            ///< How far the nose follows the stick.

  ChaseCameraDef camera{};
};

struct RailInput {
  bool boost = false, brake = false;
  float right = 0, up = 0;  ///< The stick, as the pilot sees it: from −1 to 1.
};

enum class RailPhase : std::uint32_t {
  cruising,      ///< The ship is home, level with the mover.
  accelerating,  ///< In a boost or a brake.
  resetting      ///< On its way home.
};

/// One of the two sideways motions.
struct RailSlide {
  double position = 0;
  double axis = 0;  ///< The stick, softened.
};

/// All that changes. Get one from Rail::start. A game may change the fields down to `meter`.
struct RailState {
  double throttle = 0;
  double distance = 0;  ///< The ship's, along the path. The mover's is this less the offset.
  RailSlide right{}, up{};
  double meter = 1;  ///< From 0 to 1.

  RailPhase phase = RailPhase::cruising;
  std::uint32_t unused = 0;
  double offset = 0;                           ///< How far the ship is ahead of the mover.
  double axis = 0;                             ///< From −1, a full brake, to 1, a full boost.
  double release_axis = 0, release_share = 0;  ///< What the reset fades from.
  double reset_seconds = 0;                    ///< How far into that fade it is.
  DVec3 camera{}, camera_velocity{};           ///< In the path's frame, from the ship's distance.
};

/// Along the path, at one moment.
struct RailSpeeds {
  double component = 0;  ///< What a boost adds to the throttle; negative in a brake.
  double ship_part = 0;  ///< Of the component. In the reset, the ship flies it backwards.
  double mover = 0;      ///< Throttle and the rest; in the reset, also twice the ship's part.
  double level = 0;      ///< The ship's, through the level: always throttle plus component.
};

/// The position-changed event, which every step gives. A local position is the ship's from the
/// mover, along the path's axes: x to the left, y up, and z the offset.
struct RailMove {
  DVec3 previous_position{}, position{};
  DVec3 previous_local_position{}, local_position{};
  RailPhase previous_phase = RailPhase::cruising, phase = RailPhase::cruising;
  RailSpeeds speeds{};      ///< At the step's end.
  double mover_travel = 0;  ///< Through the whole step.
};

/// In the world's frame.
struct RailShip {
  Pose pose{};
  DVec3 velocity{};
};

struct CameraView {
  Pose pose{};  ///< It looks along its own +Z, with +Y up.
  double field_of_view = 0;
};

/// The rules and the path. Immutable and cheap to copy; one serves any number of ships.
class Rail {
 public:
  explicit Rail(const RailDef& def, RailPath path = RailPath());

  const RailDef& def() const { return def_; }
  const RailPath& path() const { return path_; }

  /// At home with a full meter, this far along the path.
  RailState start(double distance = 0) const;
  /// The ship's motion is in closed form, so it does not depend on `dt`, which is at most 1,000 s.
  RailMove step(RailState& state, const RailInput& input, Time dt) const;

  /// Whether a boost or a brake can start: the meter is full, and the ship is home.
  static bool is_ready(const RailState& state);
  RailSpeeds speeds(const RailState& state) const;
  RailShip ship(const RailState& state) const;
  Pose mover(const RailState& state) const;
  CameraView camera(const RailState& state) const;

 private:
  RailDef def_;
  RailPath path_;
};

}  // namespace keel
