// A hull under way: its fittings, its helm, and what speed adds to the water's forces on it.
// It needs no world.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "keel/fittings.h"
#include "keel/motion.h"
#include "keel/sea.h"
#include "keel/shape.h"
#include "keel/water.h"
#include "keel/wind.h"

namespace keel {

/// The particulars of a hull that floats upright, in the body's frame.
struct HullForm {
  Vec3 stern{};  ///< The after end of its wet part, on the centreline and the waterline.
  float length = 0, beam = 0;
  float draft = 0;  ///< The mean along its length.
  float freeboard = 0;
  float volume = 0;  ///< Displaced.
  /// The after bottom, on which it planes. A hull with a pointed stern has next to no beam there.
  float planing_beam = 0, planing_draft = 0;
  float deadrise = 0;  ///< The slope of that bottom from the keel outwards, as a tangent.
};

/// A shape in a body's frame.
struct PlacedShape {
  Shape shape;
  Vec3 position{};
  Quat rotation{};
};

/// Of the parts of one body, when they displace `volume` or else are under water.
HullForm measure_hull(std::span<const PlacedShape> parts, float volume);

inline constexpr std::size_t max_fittings = 256;  ///< Of each kind, on one boat.
inline constexpr std::size_t max_waypoints = 65'536;

/// With no fittings at all, it still makes waves, resists leeway, planes and catches the wind.
struct BoatDef {
  std::vector<Propeller> propellers{};
  std::vector<Foil> rudders{}, keels{}, hydrofoils{};
  std::vector<Sail> sails{};
  std::vector<Anchor> anchors{};
  float rudder_time = 0;  ///< s, from amidships to hard over. Zero suits the hull's length.
  /// Sails that trim themselves are eased so as to heel it no further.
  float max_heel = static_cast<float>(30 * degree);
  /// The nearest to the wind that the helm sails on a route.
  float close_hauled = static_cast<float>(50 * degree);
  std::optional<HullForm> hull{};  ///< A world measures it from the body's parts and mass.
};

struct BoatControls {
  float throttle = 0;  ///< From −1, full astern, to 1. It sets the revolutions.
  float rudder = 0;    ///< From −1 to 1, which turns to starboard.
  float right = 0;     ///< For side thrusters: from −1 to 1, which pushes to starboard.
  /// For the helm to hold, in place of `rudder`: radians from +Z towards +X.
  std::optional<float> heading{};
  /// From 0, hauled in, to 1, let right out. Without it the sails trim themselves.
  std::optional<float> sheet{};
  float reef = 0;  ///< The share of the sails to take in: 1 furls them.

  friend bool operator==(const BoatControls&, const BoatControls&) = default;
};

/// While it has waypoints, the helm follows them in place of `heading` and `rudder`. At the last it
/// stops the boat and furls its sails.
struct Route {
  std::vector<DVec3> waypoints{};  ///< Their y is ignored.
  bool loop = false;
  float radius = 0;  ///< How near counts as there. Zero is a length and a half of the boat.
};

/// As of the last step. The lists match those of the BoatDef.
struct BoatStatus {
  float heading = 0;
  float speed = 0;           ///< Ahead, through the water.
  float leeway = 0;          ///< The angle of its track to starboard of its keel.
  float heel = 0;            ///< To starboard.
  float rudder = 0;          ///< Where the wheel is, from −1 to 1.
  float planing = 0;         ///< The share of its displacement that the planing bottom lifts.
  Vec3 apparent_wind{};      ///< The air's velocity past the deck, in the body's frame.
  std::size_t waypoint = 0;  ///< The one that it is making for.
  bool arrived = false;
  std::vector<PropellerState> propellers{};
  std::vector<FoilState> rudders{}, keels{}, hydrofoils{};
  std::vector<SailState> sails{};
  std::vector<AnchorState> anchors{};
};

/// The body that a boat is fitted to.
struct BoatBody {
  Motion motion{};  ///< The pose half-way through the step, and the velocity at its start.
  MassProperties mass{};
  Vec3 center_of_mass{};  ///< In the body's frame.
  WaterScales scales{};
  Wash wash{};  ///< The wakes and rings that it feels: see Hydrodynamics::wash.
};

/// One boat, for another engine. A copy holds all its state, for rollback. Each call throws Error
/// for bad input, and then changes nothing.
class Boat {
 public:
  /// `def.hull` must be given: see measure_hull. `density` is the water's.
  explicit Boat(const BoatDef& def, float density = 1025);
  Boat(const Boat& other);
  Boat& operator=(const Boat& other);
  ~Boat();

  /// With all that was left out filled in.
  BoatDef def() const;
  void set_controls(const BoatControls& controls);
  BoatControls controls() const;
  void set_route(const Route& route);
  void drop_anchor(std::size_t anchor = 0);
  void weigh_anchor(std::size_t anchor = 0);
  BoatStatus status() const;

  /// What to give its HullParts for the next step: planing takes over from some of their slamming.
  WaterScales hull_scales(WaterScales scales = {}) const;
  /// The load for a step of `dt` that ends at the sea's present time. Add it to the hull's own.
  /// `ground` gives the y of any bottom under a point, for anchors.
  Load step(const BoatBody& body, const Sea& sea, const Wind& wind, Time dt,
            const std::function<std::optional<double>(const DVec3&)>& ground = {});

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace keel
