// All the boats' state, as flat arrays of records with no padding.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/hash.h"
#include "keel/boat.h"

namespace keel::rig {

struct PropellerRecord {
  Propeller def{};
  PropellerState state{};
  float differential = 0;  ///< The throttle that full rudder adds, where nothing else steers.
};

enum class FoilKind : std::uint32_t { rudder, keel, hydrofoil };

struct FoilRecord {
  Foil def{};
  FoilState state{};
  FoilKind kind = FoilKind::rudder;
  std::uint32_t propeller = 0;  ///< Among its boat's: the one whose slipstream it is in.
  float washed = 0;             ///< The share of its area that is.
};

struct SailRecord {
  Sail def{};
  SailState state{};
  float side = 1;  ///< 1 if it sets to starboard, and −1 if to port.
};

struct AnchorRecord {
  AnchorState state{};
  DVec3 sounding{};  ///< The bottom, where it was last sought.
  Anchor def{};
  std::uint32_t down = 0;  ///< What was ordered.
  std::uint32_t grounded = 0;
  std::uint32_t sounded = 0;
};

/// BoatControls, with no padding.
struct Orders {
  float throttle = 0, rudder = 0, right = 0, heading = 0, sheet = 0, reef = 0;
  std::uint32_t holds_heading = 0, sheets_by_hand = 0;
};

struct HelmRecord {
  DVec3 leg_start{};
  float radius = 0;
  std::uint32_t loop = 0;
  std::uint32_t waypoint = 0;  ///< One past the last when it has arrived.
  std::uint32_t on_leg = 0;    ///< Whether `leg_start` is known.
  float tack = 0;       ///< While beating, the sign of its heading from the wind's eye; else 0.
  float standing = 0;   ///< The rudder that it takes to go straight.
  float authority = 0;  ///< Full rudder's torque to starboard, in the last step.
  float rudder = 0;     ///< Where the wheel is.
};

/// What the last step found, for the status.
struct Readings {
  Vec3 bow{0, 0, 1};  ///< In the world's frame, and the rest in the body's.
  Vec3 up{0, 1, 0}, way{}, apparent_wind{};
  float planing = 0;
  float skimming = 0;  ///< How far the flow has broken clear of the hull, from 0 to 1.
};

struct Range {
  std::uint32_t first = 0, count = 0;
};

struct BoatRecord {
  HelmRecord helm{};
  std::uint32_t body = 0;
  Range propellers{}, foils{}, sails{}, anchors{}, waypoints{};
  HullForm hull{};
  float rudder_time = 0, max_heel = 0, close_hauled = 0;
  float wave_making = 0;  ///< The most that waves resist it, as a share of its weight.
  Orders orders{};
  Readings readings{};
};

/// One boat, taken out to be changed.
struct Outfit {
  BoatRecord boat{};
  std::vector<PropellerRecord> propellers{};
  std::vector<FoilRecord> foils{};
  std::vector<SailRecord> sails{};
  std::vector<AnchorRecord> anchors{};
  std::vector<DVec3> waypoints{};
};

/// Each call that takes a `body` throws Error unless that is a boat, or if other input is bad.
struct Flotilla {
  std::vector<BoatRecord> boats;  ///< By rising body. Their ranges rise too.
  std::vector<PropellerRecord> propellers;
  std::vector<FoilRecord> foils;
  std::vector<SailRecord> sails;
  std::vector<AnchorRecord> anchors;
  std::vector<DVec3> waypoints;

  /// Null if the body is no boat.
  const BoatRecord* find(std::uint32_t body) const;
  const BoatRecord& at(std::uint32_t body) const;
  BoatRecord& at(std::uint32_t body);

  Outfit outfit(std::uint32_t body) const;
  /// Adds a boat, or replaces that of the same body.
  void put(const Outfit& outfit);
  void remove(std::uint32_t body);

  // orders.cpp
  /// A body that is a boat already keeps its orders, and each fitting the state of that in its
  /// place.
  void set(std::uint32_t body, const BoatDef& def, const HullForm& hull, float density);
  BoatDef def(std::uint32_t body) const;
  void set_controls(std::uint32_t body, const BoatControls& controls);
  BoatControls controls(std::uint32_t body) const;
  void set_route(std::uint32_t body, const Route& route);
  Route route(std::uint32_t body) const;
  void order_anchor(std::uint32_t body, std::size_t anchor, bool down);
  BoatStatus status(std::uint32_t body) const;

  void hash(Hasher& hasher) const;
};

/// Brings the readings of a boat's attitude up to date.
void take_bearings(BoatRecord& boat, const Quat& rotation);

/// A boat's share of one of the arrays.
template <class Array>
auto slice(Array& array, const Range& range) {
  return std::span(array).subspan(range.first, range.count);
}

}  // namespace keel::rig
