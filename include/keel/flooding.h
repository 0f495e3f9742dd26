// Water inside ships, from plain state. It needs no world.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "keel/compartment.h"
#include "keel/execution.h"
#include "keel/motion.h"
#include "keel/sea.h"
#include "keel/shape.h"

namespace keel {

/// One of the solids that make up a hull.
struct HullPiece {
  const Shape* shape = nullptr;
  Vec3 position{};  ///< In the body's frame, like the rotation.
  Quat rotation{};
};

/// All that a Flood holds: plain records, and geometry that copies share.
struct FloodState {
  /// Water is counted in whole drops, so that none is made or lost on its way through a ship.
  static constexpr double drop = 0x1p-36;  // m³.

  struct Pool {
    std::int64_t water = 0, capacity = 0;
    Vec3 center{}, surface{};
    float area = 0;      ///< Of the surface, less what is not permeable.
    float pressure = 0;  ///< Head above the top of a full compartment, m.
    float inflow = 0;
    float intact = 1;  ///< The share of the compartment's shape that has not broken off.
  };

  struct Status {
    std::int64_t water = 0;  ///< In all the pools.
    DVec3 velocity{};        ///< The body's, a step ago, if `tracking`.
    Vec3 acceleration{};     ///< As much of the body's as the water has followed.
    Vec3 up{0, 1, 0};        ///< In the body's frame.
    float density = 1025;
    float plating = 0;
    float next_reading = 0;  ///< Seconds until the sea is read at the holes again.
    std::uint32_t max_holes = 0;
    std::uint16_t automatic_holes = 1, tracking = 0, flowing = 0;
    std::uint16_t fresh = 0;  ///< Some hole is.
  };

  std::shared_ptr<const struct Interior> interior;
  std::vector<Pool> pools;
  std::vector<Opening> holes, doors;
  std::vector<Pump> pumps;
  Status status;
};

/// One ship's compartments, and the water in them. A copy is cheap. Everything is in the body's
/// frame. Indices stay put. An invalid call throws Error and changes nothing.
class Flood {
 public:
  Flood(const FloodDef& def, const Shape& hull);
  Flood(const FloodDef& def, std::span<const HullPiece> hull);

  /// Of all the water aboard, m³.
  double volume() const;
  /// Whether the water was still rising, falling or being pumped in the last step.
  bool is_flowing() const { return state_.status.flowing != 0; }

  std::size_t compartment_count() const { return state_.pools.size(); }
  CompartmentState compartment(std::uint32_t index) const;
  const std::string& name(std::uint32_t compartment) const;
  std::optional<std::uint32_t> find(std::string_view name) const;
  std::optional<std::uint32_t> compartment_at(const Vec3& point) const;

  /// Negative takes water out. Returns the m³ that there was room or water for.
  double add_water(std::uint32_t compartment, double volume);

  std::span<const Opening> holes() const { return state_.holes; }
  std::uint32_t add_hole(const HoleDef& def);
  /// Opens or widens the hole that `energy` joules make in a hull of `strength` Pa. None if the
  /// plating holds, or no compartment is there.
  std::optional<std::uint32_t> strike(const Vec3& point, double energy, double strength);
  /// 0 patches it, and 1 tears the patch off.
  void set_hole(std::uint32_t hole, float open);
  void patch(std::uint32_t hole) { set_hole(hole, 0); }
  void set_automatic_holes(bool on) { state_.status.automatic_holes = on ? 1 : 0; }

  std::span<const Opening> doors() const { return state_.doors; }
  std::uint32_t add_door(const DoorDef& def);
  void set_door(std::uint32_t door, float open);

  std::span<const Pump> pumps() const { return state_.pumps; }
  std::uint32_t add_pump(const Pump& pump);
  void set_pump(std::uint32_t pump, float power);

  /// For drawing. Each is closed, and changes only when the ship breaks or docks.
  Mesh compartment_mesh(std::uint32_t compartment) const;
  /// The closed body of water, as it lies now.
  Mesh water_mesh(std::uint32_t compartment) const;

  const FloodState& state() const { return state_; }

 private:
  friend struct FloodAccess;
  explicit Flood(FloodState state);
  FloodState state_;
};

/// A ship for one step.
struct FloodedBody {
  Flood* flood = nullptr;
  Motion motion{};        ///< The pose at which forces act, and the velocities before they do.
  Vec3 center_of_mass{};  ///< Of the dry ship, in the body's frame.
  Vec3 gravity{0, -9.81f, 0};
  float flood_rate = 1;  ///< Multiplies the flow through holes and doors, and over rims.
  /// From Hydrodynamics::wash. With none, each opening searches for wakes and rings by itself.
  std::optional<Wash> wash{};
};

/// Moves the water in many ships at once. It keeps only scratch memory.
class Flooding {
 public:
  Flooding();
  Flooding(Flooding&&) noexcept;
  Flooding& operator=(Flooding&&) noexcept;
  ~Flooding();

  /// Advances each ship's water by a step of `dt` that ends at the sea's present time, and fills
  /// one load for each: the water's weight and inertia. Add that to the hull's own. With no sea,
  /// water only drains.
  void compute(const Sea* sea, Time dt, std::span<const FloodedBody> bodies, std::span<Load> loads,
               const Execution& execution = {});

 private:
  std::vector<struct FloodTask> tasks_;
};

}  // namespace keel
