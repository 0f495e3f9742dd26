// Ties rails to a world's bodies.
#pragma once

#include <cstdint>
#include <vector>

#include "core/hash.h"
#include "dynamics/proxy_tree.h"
#include "geometry/collision/collision.h"
#include "keel/body.h"
#include "keel/events.h"
#include "keel/rail.h"
#include "keel/timers.h"

namespace keel {

struct WorldImpl;
struct WorldState;

/// A body on a rail. It is kinematic while it rides.
struct Rider {
  std::uint32_t body = 0;
  BodyType own_type = BodyType::dynamic;  ///< What it goes back to.
  KeyLatch boost{}, brake{};
  float right = 0, up = 0;
  RailState state{};
  RailState previous{};  ///< Before the last step, for drawing.
};

/// A rider's part that is touching one which the solver cannot push.
struct Strike {
  Touched obstacle{}, rider{};
  std::uint64_t sensor = 0;
};

/// The rails' share of the state.
struct RailSet {
  std::vector<Rider> riders;    ///< By rising body.
  std::vector<Rail> rails;      ///< One for each rider.
  std::vector<Strike> strikes;  ///< By rising parts.

  /// The place of a body in `riders`, or where it would go.
  std::size_t place_for(std::uint32_t body) const;
  bool carries(std::uint32_t body) const;
  void hash(Hasher& hasher) const;
};

/// Working memory.
struct RailScratch {
  std::vector<RailShip> arrivals;  ///< By rider: its centre of mass at the step's end.
  ProxyTree tree;
  std::vector<std::uint32_t> members;
  std::vector<std::uint64_t> keys;
  std::vector<Manifold> manifolds;
  std::vector<ContactEvent> touches;
};

/// Where the rail puts a rider's centre of mass. The velocity leaves out what its spin adds.
RailShip rider_center(const WorldState& state, std::size_t place);
/// Before contacts are found: flies each rail, and aims its body at where that leads.
void aim_riders(WorldImpl& world, double dt);
/// After they are found: the events of riders that meet static and kinematic bodies.
void report_strikes(WorldImpl& world, double dt);
/// After the bodies have moved: takes out the rounding, and gives the velocity at the step's end.
void land_riders(WorldImpl& world);

/// Before a part is added to a body. If that is a rider, this throws unless the part suits its own
/// type too, and makes the part's convex pieces, so that no step has to.
void prepare_rider_part(const WorldImpl& world, BodyId body, const PartDef& def);
/// Before a body is removed.
void forget_rider(WorldImpl& world, std::uint32_t body);
/// Throws if a rail decides the body's motion.
void require_off_rail(const WorldImpl& world, BodyId body);

}  // namespace keel
