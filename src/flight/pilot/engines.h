// One craft's thrusters, for the length of one step.
#pragma once

#include <span>
#include <utility>

#include "flight/step.h"

namespace keel::flight {

/// Forces are for each kilogram of the craft here, as in the laws of flight; torques are whole.
class Engines {
 public:
  enum class Kind { force, torque };

  Engines(Fleet& fleet, std::uint32_t place, const Body& body, const Step& step, Rig& rig);

  /// The seconds that a change takes from `origin` with none of the other kind, and the normal of
  /// the face that limits it.
  std::pair<float, Vec3> time_for(Kind kind, const Vec3& origin, const Vec3& change);
  float support(Kind kind, const Vec3& way) const;
  Vec3 nearest_force(const Vec3& demand);
  /// The time to allow for spooling.
  float lag(Kind kind) const { return kind == Kind::force ? force_lag_ : torque_lag_; }

  struct Firing {
    Vec6 thrust;
    float fuel_rate;
    float boost_used;  ///< The largest share of its afterburner that any thruster draws on.
  };
  /// Sets the throttles for a force in newtons and a torque. It ends the step's questions.
  Firing fire(const Vec6& demand);
  /// Cuts them to the share that there was fuel for.
  void starve(float share) {
    for (ThrusterSetting& setting : settings_) setting.throttle *= share;
  }

 private:
  Vec6 wrench(Kind kind, const Vec3& v) const {
    return kind == Kind::force ? Vec6{v * mass_, {}} : Vec6{{}, v};
  }

  Rig& rig_;
  WarmStart& warm_;
  std::span<const Thruster> thrusters_;
  std::span<ThrusterSetting> settings_;
  double dt_;
  float mass_;
  float force_lag_ = 0, torque_lag_ = 0;
  std::size_t questions_ = 0;
};

}  // namespace keel::flight
