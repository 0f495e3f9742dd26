// One step of the flight computer, with a craft in each lane.
#include <bit>

#include "core/targets.h"
#include "flight/step.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "flight/pilot/pilot.cpp"
#include <hwy/foreach_target.h>

#include "core/motion-inl.h"
#include "flight/pilot/attitude-inl.h"
#include "flight/pilot/fittings-inl.h"
#include "flight/pilot/guidance-inl.h"
#include "flight/pilot/wing-inl.h"

HWY_BEFORE_NAMESPACE();
namespace keel::HWY_NAMESPACE {
namespace {

using flight::Each;
using flight::Engines;

constexpr float tolerance = 1e-3f;  ///< For having arrived: m, m/s, rad and rad/s alike.

struct Mass {
  Float mass;
  Symmetric3<Float> inertia;
};

/// The stages of one wing's step. `Plain` says that no craft has thrusters, fittings or a course,
/// and leaves their code out. Each stage reads what it needs afresh, which is quicker than keeping
/// it.
template <bool Plain>
class Pilot {
 public:
  KEEL_INLINE Pilot(const Wing& wing, const flight::Step& step, Engines* engines)
      : wing_{wing.squadron, wing.sortie, wing.first, wing.flown, !Plain && wing.alone},
        squadron_(wing.squadron),
        engines_(engines),
        dt_(static_cast<float>(step.dt)),
        lead_(static_cast<float>(step.lead())) {}

  KEEL_INLINE void fly() const {
    const auto attitude =
        gather<Attitude>([&](int lane) { return &wing_.body(lane).motion->rotation; });
    const auto [mass, inertia] = gather<Mass>([&](int lane) { return wing_.body(lane).mass; });
    const auto forces_of = [&](int lane) { return wing_.body(lane).forces; };
    const auto forces = gather<Float6>(forces_of);
    const Stance stance = stance_after(attitude.rotation, attitude.spin, inertia, lead_);

    const Turning turning = find_torque(stance, inertia, forces.angular);
    const Guidance guidance = find_force(stance.to_body, 1.0f / mass, forces.linear, turning.error);
    const Float6 thrust = fire({guidance.thrust * mass, turning.torque});
    const Float6 demand{guidance.demand * mass, turning.demand};
    wing_.write(flight::OutcomeOf<Float>{thrust, demand - thrust}, squadron_.outcome);

    const Mask pushes = mask_of(wing_.alone ? ~0u : wing_.flown) &
                        (max(largest_part(thrust.linear), largest_part(thrust.angular)) > 0.0f);
    scatter(select(pushes, forces + stance.to_world * thrust, forces), forces_of);
    wing_.sortie.pushing |= (bits(pushes) & wing_.flown) << wing_.first;
  }

 private:
  KEEL_INLINE float lag(Engines::Kind kind) const { return wing_.alone ? engines_->lag(kind) : 0; }

  /// One of a course's vectors, in the body's frame.
  KEEL_INLINE Float3 on_course(const Vector3<Each<float>>& vector,
                               const Matrix3<Float>& to_body) const {
    if (Plain) return {0.0f, 0.0f, 0.0f};
    return where(is_set(wing_.read(squadron_.orders).navigated), to_body * wing_.read(vector));
  }

  KEEL_INLINE Turning find_torque(const Stance& stance, const Symmetric3<Float>& inertia,
                                  const Float3& applied) const {
    const Envelope envelope(wing_.read(squadron_.limits.torque), engines_, Engines::Kind::torque,
                            !wing_.alone);
    const Float3 known = stance.to_body * (wing_.read(wing_.sortie.known.angular) + applied);
    const auto orders = wing_.read(squadron_.orders);
    auto hold = wing_.read(squadron_.hold);
    const Turning turning =
        turn({envelope, stance, inertia, known, on_course(squadron_.course.spin, stance.to_body),
              dt_, lead_, lag(envelope.kind)},
             orders, follows(orders, flight::Law::off), hold);
    wing_.write(hold, squadron_.hold);
    return turning;
  }

  KEEL_INLINE Guidance find_force(const Matrix3<Float>& to_body, Float per_mass,
                                  const Float3& applied, Float turn_error) const {
    Envelope envelope(wing_.read(squadron_.limits.thrust) * per_mass, engines_,
                      Engines::Kind::force, Plain);
    Float3 known = wing_.read(wing_.sortie.known.linear) + applied * per_mass;
    if (!Plain) {
      fit_out(envelope, wing_.read(squadron_.fittings));
      known -= wing_.read(squadron_.course.acceleration);
    }
    const auto orders = wing_.read(squadron_.orders);
    const Mask turns = (turn_error > 1e-4f) | (dot(orders.spin, orders.spin) > 0.0f);
    auto plan = wing_.read(squadron_.plan);
    const Guidance guidance =
        guide({envelope, to_body, to_body * wing_.read(wing_.sortie.change), to_body * known,
               on_course(squadron_.course.offset, to_body), !Plain, turns, dt_, lag(envelope.kind)},
              orders, plan);
    plan.arrived = where(max(turn_error, guidance.error) < tolerance * tolerance, 1.0f);
    wing_.write(plan, squadron_.plan);
    return guidance;
  }

  /// Returns the thrust that the thrusters and the fuel allow.
  KEEL_INLINE Float6 fire(Float6 thrust) const {
    const auto limits = wing_.read(squadron_.limits);
    const Float3 push = thrust.linear;
    Float fuel_rate = (abs(push.x) + abs(push.y) + abs(push.z)) * limits.fuel_rate;
    if (Plain) return thrust * wing_.draw_fuel(fuel_rate * dt_);

    Fittings fittings = wing_.read(squadron_.fittings);
    fuel_rate = select(is_set(fittings.ellipsoid), length(push) * limits.fuel_rate, fuel_rate);
    Float used = boost_used(push, limits.thrust, fittings);
    if (wing_.alone) {
      const Engines::Firing firing =
          engines_->fire({PerLane3(push)[0], PerLane3(thrust.angular)[0]});
      thrust = splat(firing.thrust);
      fuel_rate = firing.fuel_rate;
      used = firing.boost_used;
    }
    const Float fuelled = wing_.draw_fuel(fuel_rate * dt_);
    if (wing_.alone) engines_->starve(PerLane(fuelled)[0]);
    warm_or_cool(fittings, used * fuelled, dt_);
    wing_.write(fittings, squadron_.fittings);
    return thrust * fuelled;
  }

  Wing wing_;
  flight::Squadron& squadron_;
  Engines* engines_;
  float dt_, lead_;
};

template <bool Plain>
HWY_NOINLINE void fly_wing(const Wing& wing, const flight::Step& step, Engines* engines) {
  Pilot<Plain>(wing, step, engines).fly();
}

}  // namespace

void fly_squadron(flight::Fleet& fleet, std::uint32_t index, const flight::Step& step,
                  flight::Sortie& sortie, flight::Rig& rig) {
  if (sortie.present == 0) return;
  flight::Squadron& squadron = fleet.squadrons[index];
  const flight::Body& some_body = sortie.bodies[std::countr_zero(sortie.present)];
  for (unsigned absent = ~sortie.present & 0xffff; absent != 0; absent &= absent - 1) {
    flight::Body& body = sortie.bodies[std::countr_zero(absent)] = some_body;
    body.forces = &sortie.spare;
  }

  for (int first = 0; first < int{flight::squadron_size}; first += lanes) {
    const auto lanes_with = [&](const Each<float>& flag)
                                HWY_ATTR { return bits(is_set(load(&flag[first]))); };
    const unsigned present = sortie.present >> first & ((1u << lanes) - 1);
    const unsigned navigated = present & lanes_with(squadron.orders.navigated);
    const unsigned rigged = present & lanes_with(squadron.limits.rigged), flown = present & ~rigged;
    for (unsigned left = navigated; left != 0; left &= left - 1) {
      const int slot = first + std::countr_zero(left);
      navigate(fleet, index * flight::squadron_size + slot, sortie.bodies[slot], step);
    }
    for (int slot = first; slot < first + lanes; ++slot) {
      flight::put(sortie.change, slot,
                  to_float(squadron.velocity[slot] - sortie.bodies[slot].motion->velocity));
    }
    const Wing wing{squadron, sortie, first, flown};
    if ((flown & (navigated | lanes_with(squadron.limits.fitted))) != 0) {
      fly_wing<false>(wing, step, nullptr);
    } else if (flown != 0) {
      fly_wing<true>(wing, step, nullptr);
    }
    for (unsigned left = rigged; left != 0; left &= left - 1) {
      const int slot = first + std::countr_zero(left);
      Engines engines(fleet, index * flight::squadron_size + slot, sortie.bodies[slot], step, rig);
      fly_wing<false>({squadron, sortie, slot, 1, true}, step, &engines);
    }
  }
}

}  // namespace keel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace keel {

void flight::fly(Fleet& fleet, std::uint32_t squadron, const Step& step, Sortie& sortie, Rig& rig) {
  KEEL_KERNEL(fly_squadron)[step.simd](fleet, squadron, step, sortie, rig);
}

}  // namespace keel
#endif
