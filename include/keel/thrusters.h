// Real thrusters, and the sharing of a force and a torque among them. It needs no world.
#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "keel/execution.h"
#include "keel/math.h"

namespace keel {

inline constexpr std::size_t max_thrusters = 4096;  ///< On one craft.

/// In the body's frame.
struct Thruster {
  Vec3 position{};
  Vec3 direction{0, 0, 1};     ///< Of the force on the body; any length but zero.
  float force = 0;             ///< N, at full throttle.
  float reverse_force = 0;     ///< N, for one that can also pull.
  float gimbal = 0;            ///< How far it swivels from `direction`, any way: up to π/2.
  float spool_time = 0;        ///< Seconds from idle to full throttle, and back.
  float exhaust_speed = 3000;  ///< m/s. It burns its force over this, in kg/s.
  float boost_factor = 1;      ///< The multiplier on its force that the afterburner allows.
  float health = 1;            ///< The share of its force that damage has left it.
};

struct ThrusterSetting {
  float throttle = 0;  ///< A share of `force`, or if negative of `reverse_force`. Boost passes 1.
  Vec3 direction{};    ///< Where its gimbal points it; of unit length.
};

/// Magnitudes, towards each end of each of the body's axes.
template <class T>
struct AxisLimitsOf {
  Vector3<T> negative{}, positive{};
};
using AxisLimits = AxisLimitsOf<float>;

/// The largest force with no torque, and the largest torque with no force.
struct Authority {
  AxisLimits force{}, torque{};
};

/// In the body's frame, about its centre of mass.
struct Allocation {
  Vec6 thrust{};
  Vec6 shortfall{};     ///< The demand less the thrust.
  float fuel_rate = 0;  ///< kg/s.
};

/// Sets the throttles of one layout, as they would be once spooled up and with no afterburner.
/// Each answer starts from the last one's, takes bounded work and allocates nothing.
class Allocator {
 public:
  explicit Allocator(std::span<const Thruster> thrusters, const Vec3& center_of_mass = {},
                     Simd simd = Simd::best);
  Allocator(Allocator&&) noexcept;
  Allocator& operator=(Allocator&&) noexcept;
  ~Allocator();

  void set_center_of_mass(const Vec3& center_of_mass);
  void set_health(std::size_t thruster, float health);

  /// The largest force along a direction, with no torque and no force across it.
  float largest_force(const Vec3& direction);
  /// The largest torque about an axis, with no force and no torque across it.
  float largest_torque(const Vec3& axis);
  /// Those two along each axis.
  Authority authority();

  /// The torque closest to the demand's; with that, the closest force; with both, the least fuel.
  Allocation closest(const Vec6& demand);

  /// For the last answer, by thruster. Valid until the next call.
  std::span<const ThrusterSetting> settings();

  /// Has the next answers start afresh. Only their cost depends on it, rounding aside.
  void forget();

 private:
  std::unique_ptr<struct AllocatorData> data_;
};

}  // namespace keel
