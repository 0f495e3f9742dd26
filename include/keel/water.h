// The water's forces on hulls, from plain state. It needs no world.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "keel/execution.h"
#include "keel/motion.h"
#include "keel/sea.h"
#include "keel/shape.h"

namespace keel {

/// A shape with its flow worked out, which takes a few milliseconds. Immutable, and cheap to copy.
class Hull {
 public:
  explicit Hull(const Shape& shape);

  /// Deep under water, about the shape's centroid and in its frame, for each kg/m³ of the water.
  const Sym6& added_mass() const;

  const struct HullData& data() const { return *data_; }

 private:
  std::shared_ptr<const HullData> data_;
};

/// Multipliers on each of the water's terms, for designers.
struct WaterScales {
  float buoyancy = 1;
  float drag = 1;
  float friction = 1;
  float added_mass = 1;
  float wave_damping = 1;
  float slamming = 1;  ///< At most 1.
  float righting = 1;  ///< Buoyancy's moment about the body's z axis.
  float leeway = 1;    ///< Divides the lift of a boat's hull and keels.
  float sail_power = 1;
  float flood_rate = 1;  ///< The flow through holes and doors, and over rims.
  float wake = 1;        ///< The height of the wake and the splashes that it makes.

  friend bool operator==(const WaterScales&, const WaterScales&) = default;
};

/// A hull fixed to a body.
struct HullPart {
  const Hull* hull = nullptr;  ///< Null is skipped.
  std::uint32_t body = 0;      ///< Index into the motions.
  Vec3 position{};  ///< Of the shape's origin from the centre of mass, in the body's frame.
  Quat rotation{};  ///< Of the shape in the body's frame.
  WaterScales scales{};
  /// Multipliers along the shape's axes, for a part whose neighbours keep the flow off it.
  Vec3 drag_by_axis{1, 1, 1}, added_mass_by_axis{1, 1, 1};
};

/// What one part remembers from step to step. Reset it to the default after a teleport.
template <class T>
struct HullMemoryOf {
  Symmetric6<T> added_mass{{-1.0f}};  ///< In the shape's frame; starts with −1 while unknown.
  Vector6<T> flow{};                  ///< The water's velocity and spin about the hull.
};
using HullMemory = HullMemoryOf<float>;

/// Whether the part touched water in the last step.
KEEL_INLINE bool is_wet(const HullMemory& memory) {
  const Sym6& added = memory.added_mass;
  return added(0, 0) + added(1, 1) + added(2, 2) > 0;
}

/// Works out the loads on many hulls at once. It keeps only scratch memory.
class Hydrodynamics {
 public:
  /// Fills one load and updates one memory for each part, for a step of `dt` that ends at the sea's
  /// present time. `motions` holds the poses at which forces act and the velocities before they do.
  void compute(const Sea& sea, Time dt, std::span<const Motion> motions,
               std::span<const HullPart> parts, std::span<HullMemory> memories,
               std::span<Load> loads, const Execution& execution = {});
  /// The wakes and rings that a body felt in the last `compute`, about its centre of mass.
  Wash wash(std::uint32_t body) const;

 private:
  void group_by_hull(std::span<const HullPart> parts);
  void find_washes(const struct SeaField& field, std::span<const Motion> motions,
                   std::span<const HullPart> parts, const Execution& execution);

  std::vector<const HullData*> hulls_;
  std::vector<std::uint32_t> order_;
  std::vector<std::uint32_t> task_starts_;
  std::vector<std::uint32_t> slots_;  ///< By body: its place in the three that follow.
  std::vector<Footprint> footprints_;
  std::vector<float> volumes_;
  std::vector<Wash> washes_;  ///< About the centre of mass.
};

/// For other engines: the impulse and angular impulse that the water gives a body in one step.
/// `other_forces` is all else that the engine will apply in that step, weight included.
Vec6 water_impulse(const Load& load, const MassProperties& mass, const Quat& rotation,
                   const Vec6& other_forces, Time dt);

}  // namespace keel
