// One step of the flight computer, with a craft in each lane.
#include <bit>

#include "core/targets.h"
#include "flight/step.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "flight/pilot/pilot.cpp"
#include <hwy/foreach_target.h>

#include "core/motion-inl.h"
#include "flight/pilot/attitude-inl.h"
#include "flight/pilot/guidance-inl.h"
#include "flight/pilot/wing-inl.h"

HWY_BEFORE_NAMESPACE();
namespace keel::HWY_NAMESPACE {
namespace {

using flight::Each;
using flight::Engines;
using Fittings = flight::FittingsOf<Float>;

constexpr float tolerance = 1e-3f;  ///< For having arrived: m, m/s, rad and rad/s alike.

struct Pushes {
  Float6 known;
  Float3 change;
};

struct Mass {
  Float mass;
  Symmetric3<Float> inertia;
};

/// Shapes the envelope of force by the afterburner, an ellipsoid and a g limit.
void fit_out(Envelope& envelope, const Fittings& fittings) {
  envelope.box = envelope.box * select(fittings.lit > fittings.overheated, fittings.boost, 1.0f);
  const AxisLimitsOf<Float>& box = envelope.box;
  AxisLimitsOf<Float>& round = envelope.ellipsoid;
  round = fittings.g_limit * static_cast<float>(standard_gravity);
  envelope.projected = is_set(fittings.ellipsoid);
  Float corner = 0.0f;  // Of the box, against the g limit.
  for (int i = 0; i < 3; ++i) {
    const Float share =
        max(box.negative[i] / round.negative[i], box.positive[i] / round.positive[i]);
    corner += share * share;
    round.negative[i] =
        select(envelope.projected, min(round.negative[i], box.negative[i]), round.negative[i]);
    round.positive[i] =
        select(envelope.projected, min(round.positive[i], box.positive[i]), round.positive[i]);
  }
  envelope.rounded = envelope.projected | (corner > 1.0f);
}

/// The share of its afterburner that a force draws on.
Float boost_used(const Float3& force, const AxisLimitsOf<Float>& limits, const Fittings& fittings) {
  const Float3 shares = over(force, facing(limits, force));
  const Float share = select(is_set(fittings.ellipsoid), length(shares),
                             max(abs(shares.x), max(abs(shares.y), max(abs(shares.z), 0.0f))));
  return (share - 1.0f) / (fittings.boost - 1.0f);
}

void warm_or_cool(Fittings& fittings, Float used, float dt) {
  const Mask burning =
      (fittings.lit > fittings.overheated) & (fittings.boost > 1.0f) & (used > 1e-4f);
  const Float change = select(burning, used / fittings.burn_seconds, -1.0f / fittings.cool_seconds);
  fittings.heat = min(max(fittings.heat + change * dt, 0.0f), 1.0f);
  fittings.overheated =
      where(~(fittings.heat < 1.0f) | (is_set(fittings.overheated) & (fittings.heat > 0.5f)), 1.0f);
}

/// `Plain` says that no craft has thrusters, fittings or a course, and leaves their code out.
template <bool Plain>
void fly_wing(Wing wing, const flight::Step& step, Engines* engines) {
  if (Plain) wing.alone = false;
  flight::Squadron& squadron = wing.squadron;
  const auto dt = static_cast<float>(step.dt), lead = static_cast<float>(step.lead());
  const auto attitude =
      gather<Attitude>([&](int lane) { return &wing.body(lane).motion->rotation; });
  const auto [mass, inertia] = gather<Mass>([&](int lane) { return wing.body(lane).mass; });
  const auto [known, change] = gather<Pushes>([&](int lane) { return &wing.body(lane).known; });
  const auto forces_of = [&](int lane) { return wing.body(lane).forces; };
  const auto forces = gather<Float6>(forces_of);
  const auto orders = wing.read(squadron.orders);
  const auto limits = wing.read(squadron.limits);
  auto memory = wing.read(squadron.memory);

  const Stance stance = stance_after(attitude.rotation, attitude.spin, inertia, lead);
  const Matrix3<Float>& to_body = stance.to_body;
  const Float per_mass = 1.0f / mass;
  Float3 pull = known.linear + forces.linear * per_mass, offset{0.0f, 0.0f, 0.0f},
         frame_spin = offset;
  Envelope force(limits.thrust * per_mass, engines, Engines::Kind::force, Plain);
  const Envelope torque(limits.torque, engines, Engines::Kind::torque, !wing.alone);
  Fittings fittings;
  if (!Plain) {
    const auto course = wing.read(squadron.course);
    pull -= course.acceleration;
    offset = where(is_set(orders.navigated), to_body * course.offset);
    frame_spin = where(is_set(orders.navigated), to_body * course.spin);
    fittings = wing.read(squadron.fittings);
    fit_out(force, fittings);
  }

  const auto lag = [&](Engines::Kind kind) { return wing.alone ? engines->lag(kind) : 0; };
  const Turning turning = turn({torque, stance, inertia, to_body * (known.angular + forces.angular),
                                frame_spin, dt, lead, lag(torque.kind)},
                               orders, follows(orders, flight::Law::off), memory);
  const Mask turns = (turning.error > 1e-4f) | (dot(orders.spin, orders.spin) > 0.0f);
  const Guidance guidance = guide({force, to_body, to_body * change, to_body * pull, offset, !Plain,
                                   turns, dt, lag(force.kind)},
                                  orders, memory);
  memory.arrived = where(max(turning.error, guidance.error) < tolerance * tolerance, 1.0f);

  Float6 thrust{guidance.thrust * mass, turning.torque};
  const Float3& push = thrust.linear;
  Float effort = abs(push.x) + abs(push.y) + abs(push.z), used = 0.0f;
  if (!Plain) {
    effort = select(force.projected, length(push), effort);
    used = boost_used(push, limits.thrust, fittings);
  }
  Float fuel_rate = effort * limits.fuel_rate;
  if (wing.alone) {
    const Engines::Firing firing = engines->fire({PerLane3(push)[0], PerLane3(thrust.angular)[0]});
    thrust = splat(firing.thrust);
    fuel_rate = firing.fuel_rate;
    used = firing.boost_used;
  }
  const Float fuelled = wing.draw_fuel(fuel_rate * dt);
  thrust = thrust * fuelled;
  if (wing.alone) engines->starve(PerLane(fuelled)[0]);
  if (!Plain) {
    warm_or_cool(fittings, used * fuelled, dt);
    wing.write(fittings, squadron.fittings);
  }

  const Float6 demand{guidance.demand * mass, turning.demand};
  wing.write(flight::OutcomeOf<Float>{thrust, demand - thrust}, squadron.outcome);
  wing.write(memory, squadron.memory);
  const Mask pushes = mask_of(wing.alone ? ~0u : wing.flown) &
                      (max(largest_part(thrust.linear), largest_part(thrust.angular)) > 0.0f);
  scatter(select(pushes, forces + stance.to_world * thrust, forces), forces_of);
  wing.sortie.pushing |= (bits(pushes) & wing.flown) << wing.first;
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
      flight::Body& body = sortie.bodies[slot];
      body.change = to_float(squadron.velocity[slot] - body.motion->velocity);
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
