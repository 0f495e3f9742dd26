// The flight computer: from what a pilot wants to the thrust that gives it. It needs no world.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "keel/execution.h"
#include "keel/id.h"
#include "keel/motion.h"
#include "keel/thrusters.h"
#include "keel/time.h"

namespace keel {

inline constexpr double standard_gravity = 9.80665;  ///< One g, in m/s².

/// How thrust is spent on the way to a wanted velocity. Drift is speed across that velocity.
enum class FlightMode : std::uint32_t {
  least_drift,  ///< Arrives when anti-drift would, and spends all spare thrust against drift.
  max_thrust,   ///< Each axis burns flat out until its own share is done.
  stable,       ///< One constant acceleration, along the change of velocity.
  anti_drift    ///< Ends the drift first, while still gaining on the wanted speed.
};

/// As a scene spells it, such as "least-drift".
std::string_view name_of(FlightMode mode);

enum class Piloting : std::uint32_t {
  coupled,    ///< Flies at `velocity`, plus `strafe` times `speed_limit`.
  decoupled,  ///< `strafe` sets the thrust itself, and the craft coasts and falls.
  hover,      ///< Stops, and keeps to the spot where it did.
  match,      ///< As coupled, but relative to the target.
  arrive,     ///< Flies to `position` and stays there, moving with the target if there is one.
  dock,       ///< The same, but turned to `attitude` on the target, and in along `approach`.
  off         ///< No thrust and no torque.
};

/// Each holds until it is changed. The defaults stop the craft and hold its attitude.
struct FlightControls {
  FlightMode mode = FlightMode::least_drift;
  Piloting piloting = Piloting::coupled;

  DVec3 velocity{};         ///< Wanted, in the world's frame.
  Vec3 strafe{};            ///< The stick, in the body's frame: each axis from −1 to 1.
  float speed_limit = 100;  ///< m/s, of a full strafe and of the autopilot.
  bool brake = false;       ///< Stops, steering the way that the craft would else have flown.
  Vec3 steer{};             ///< The way to steer while stopping, in the world's frame.
  bool boost = false;       ///< Lights the afterburner. The autopilot never does.

  Vec3 spin{};                     ///< Wanted, in the body's frame. Zero holds the attitude.
  std::optional<Quat> attitude{};  ///< Wanted, while `spin` is zero. A dock's is on the target.
  float spin_limit = 1.5f;         ///< rad/s, on the way to an attitude.

  BodyId target{};   ///< In a World. Without one, an Airframe gives it.
  DVec3 position{};  ///< For the body's origin: in the target's frame, or else the world's.
  Vec3 approach{};   ///< From a dock's `position` to where its straight run in starts.
};

enum class EnvelopeShape : std::uint32_t {
  box,       ///< The axes are independent.
  ellipsoid  ///< They share one supply.
};

/// Give `thrust`, or `thrusters`.
struct CraftDef {
  AxisLimits thrust{};  ///< N.
  EnvelopeShape envelope = EnvelopeShape::box;
  /// N m. Else that of the weakest thrust across each axis, at the radius of gyration.
  std::optional<AxisLimits> torque{};
  float exhaust_speed = 3000;  ///< As a Thruster's, for `thrust`.
  float boost_factor = 1;      ///< Likewise.

  std::vector<Thruster> thrusters{};

  /// The most acceleration from thrust, in g: the half-axes of an ellipsoid.
  std::optional<AxisLimits> g_limit{};
  std::optional<double> fuel{};  ///< kg, which the craft's mass includes. Else it never runs out.
  float burn_seconds = 10;       ///< Of full afterburner, from cold until it overheats.
  float cool_seconds = 20;       ///< From then until it is cold. It can relight half-way.
};

/// Of the last step.
struct FlightStatus {
  Vec6 thrust{};  ///< Force and torque, in the body's frame and about its centre of mass.
  /// What the request needed and the craft could not give. A manoeuvre that only takes time has
  /// none.
  Vec6 shortfall{};
  bool arrived = false;  ///< All that was wanted held, to a millimetre, mm/s and milliradian.
  std::optional<double> fuel{};  ///< kg left, if it is limited.
  double fuel_used = 0;          ///< kg.
  float heat = 0;                ///< Of the afterburner, from 0 to 1.
  bool overheated = false;
};

/// One craft at the start of a step, as its engine has it.
struct Airframe {
  CraftId craft{};
  Motion motion{};
  MassProperties mass{};
  Vec3 center_of_mass{};  ///< In the body's frame.
  Vec6
      known{};  ///< All other force and torque in this step, weight included; in the world's frame.
  const Motion* target = nullptr;  ///< Of the origin of the target's frame.
  Vec3 target_gravity{};           ///< Optional. The rest of its acceleration is measured.
};

/// How an engine moves a body through a step. The flight computer lands exactly by knowing it.
enum class Integration {
  semi_implicit,  ///< By its new velocity, as most game engines do.
  midpoint        ///< By the mean of its old and new ones, as a World does.
};

/// Flies any number of craft for another engine. A copy is a snapshot. A call with a stale id or an
/// invalid number throws Error and changes nothing.
class FlightComputer {
 public:
  explicit FlightComputer(Integration integration = Integration::semi_implicit);
  FlightComputer(const FlightComputer& other);
  FlightComputer& operator=(const FlightComputer& other);
  ~FlightComputer();

  CraftId add_craft(const CraftDef& def, const MassProperties& mass);
  /// Keeps its controls and its heat.
  void refit_craft(CraftId craft, const CraftDef& def, const MassProperties& mass);
  void remove_craft(CraftId craft);
  /// With its torque worked out, and its fuel and damage as they are now.
  CraftDef craft(CraftId craft) const;

  void set_controls(CraftId craft, const FlightControls& controls);
  FlightControls controls(CraftId craft) const;
  void set_thruster_health(CraftId craft, std::size_t thruster, float health);
  void set_fuel(CraftId craft, double fuel);

  /// Fills, for each airframe, the force and torque to apply through the next step: in the world's
  /// frame, about the centre of mass. Taking burnt fuel off the mass is left to the engine.
  void fly(Time dt, std::span<const Airframe> airframes, std::span<Vec6> thrusts,
           const Execution& execution = {});

  FlightStatus status(CraftId craft) const;
  /// Valid until a craft is added or removed.
  std::span<const ThrusterSetting> thruster_settings(CraftId craft) const;

 private:
  std::unique_ptr<struct FlightComputerData> data_;
};

}  // namespace keel
