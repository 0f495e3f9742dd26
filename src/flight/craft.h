// All that one craft is and remembers, as plain records with no padding.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "flight/allocation/columns.h"
#include "keel/flight.h"

namespace keel::flight {

/// How the force is chosen. The first four are the flight modes, with their values.
enum class Law : std::uint32_t { least_drift, max_thrust, stable, anti_drift, manual, homing, off };

/// The controls as the pilot's kernel reads them.
template <class T>
struct OrdersOf {
  T law{};
  Vector3<T> wanted{};  ///< Velocity in the world's frame, relative to any target.
  Vector3<T> stick{};
  T speed{};           ///< Of a full stick, or of homing.
  Vector3<T> steer{};  ///< In the world's frame.
  Vector3<T> spin{};
  T spin_limit{};
  T navigated{};  ///< 1 if the navigator gives it a Course each step.
};

template <class T>
struct LimitsOf {
  AxisLimitsOf<T> thrust{}, torque{};
  T fuel_rate{};  ///< kg/s for each newton.
  T fitted{};     ///< 1 if its Fittings do anything.
  T rigged{};     ///< 1 if it has thrusters.
};

template <class T>
struct HoldOf {
  Quaternion<T> attitude{.w = {}};  ///< To keep, or to turn to.
  T holding{};  ///< 1 if that is set; 0 if it will be once the spin stops; −1 if at once.
};

template <class T>
struct PlanOf {
  T time_left{};  ///< Until least drift is due to arrive; zero if it has no plan.
  T last_leg{};   ///< The speed to gain once the drift is gone.
  T arrived{};
};

template <class T>
struct OutcomeOf {
  Vector6<T> thrust{}, shortfall{};
};

template <class T>
struct FittingsOf {
  AxisLimitsOf<T> g_limit{};  ///< Infinite if there is none.
  T ellipsoid{};              ///< 1 if its thrust is one.
  T boost{};                  ///< With thrusters, the highest of theirs.
  T burn_seconds{}, cool_seconds{};
  T lit{};  ///< 1 while the pilot asks for the afterburner.
  T heat{}, overheated{};
};

/// Where the navigator says to go, in the world's frame.
template <class T>
struct CourseOf {
  Vector3<T> offset{};                ///< To the goal.
  Vector3<T> acceleration{}, spin{};  ///< The goal's.
};

inline constexpr std::uint32_t squadron_size = 16;
template <class T>
using Each = std::array<T, squadron_size>;

/// What a step reads of sixteen craft, field by field, so that it goes straight into lanes. A slot
/// with no craft is zero.
struct alignas(64) Squadron {
  OrdersOf<Each<float>> orders{};
  LimitsOf<Each<float>> limits{};
  HoldOf<Each<float>> hold{};
  PlanOf<Each<float>> plan{};
  OutcomeOf<Each<float>> outcome{};
  Each<DVec3> velocity{};  ///< Wanted, with any target's, but not the stick's or homing's.
  Each<double> fuel{};     ///< Infinite if it never runs out.
  Each<double> fuel_used{};
  Each<std::uint32_t> key{};  ///< What its owner knows it by.
  Each<std::uint32_t> thruster_count{};
  FittingsOf<Each<float>> fittings{};
  CourseOf<Each<float>> course{};

  void copy(std::uint32_t slot, const Squadron& from, std::uint32_t from_slot);
};

/// One craft's record, out of a squadron's.
template <template <class> class Record>
Record<float> get(const Record<Each<float>>& all, std::uint32_t slot) {
  std::array<float, sizeof(Record<float>) / sizeof(float)> fields;
  const auto* const first = reinterpret_cast<const Each<float>*>(&all);
  for (std::size_t i = 0; i < fields.size(); ++i) fields[i] = first[i][slot];
  return std::bit_cast<Record<float>>(fields);
}

template <template <class> class Record>
void put(Record<Each<float>>& all, std::uint32_t slot, const Record<float>& record) {
  const auto fields = std::bit_cast<std::array<float, sizeof record / sizeof(float)>>(record);
  auto* const first = reinterpret_cast<Each<float>*>(&all);
  for (std::size_t i = 0; i < fields.size(); ++i) first[i][slot] = fields[i];
}

/// FlightControls, with no optional and no bool.
struct Controls {
  DVec3 velocity{}, position{};
  Vec3 strafe{}, steer{}, spin{}, approach{};
  Quat attitude{};
  BodyId target{};
  float speed_limit = 0, spin_limit = 0;
  FlightMode mode{};
  Piloting piloting{};
  std::uint32_t brake = 0, boost = 0, has_attitude = 0, unused = 0;
};

struct Navigation {
  DVec3 spot{};             ///< Where a hover stopped.
  DVec3 goal_velocity{};    ///< A step ago, and with what gravity was due to add in that step.
  float last_dt = 0;        ///< Zero until there has been a step.
  std::uint32_t stage = 0;  ///< 1 once a hover has stopped, or a dock has begun its run in.
};

/// Where the solvers left off. A step's questions come in much the same order as the last one's.
struct WarmStart {
  Wrench nearest_prices{}, prices{};
  std::array<Basis, 10> bases{};
};

/// What only some craft need in a step.
struct CraftDetails {
  Controls controls{};
  Navigation navigation{};
  WarmStart warm{};
  float exhaust_speed = 0;
  std::uint32_t first_thruster = 0;
};

static_assert(sizeof(Squadron) == squadron_size * 340 && sizeof(CraftDetails) == 512,
              "Padding would make a hash differ from run to run.");

}  // namespace keel::flight
