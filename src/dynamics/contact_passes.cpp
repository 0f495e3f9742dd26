// The solver's passes over contacts, one in each lane.
#include "core/targets.h"
#include "dynamics/contact_solver.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "dynamics/contact_passes.cpp"
#include <hwy/foreach_target.h>

#include "dynamics/contact_rows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace keel::HWY_NAMESPACE {
namespace {

// A contact is a spring of this share of the sub-step rate, which is as stiff as stays calm.
constexpr float stiffness = 0.22f, damping_ratio = 10;
constexpr float fastest_parting = 2;    // m/s, for bodies that overlap.
constexpr float slowest_blow = 0.1f;    // m/s.
constexpr float slowest_bounce = 0.5f;  // m/s.
constexpr float slowest_slide = 5e-3f;  // m/s. Below it, static friction applies.

struct Links {
  const ContactLink* first;
  int count;

  const ContactLink& operator[](int lane) const { return first[lane < count ? lane : 0]; }
};

template <class Rows>
void prepare(const SolverProblem& problem, const Links& links, Rows& rows) {
  constexpr int points = Rows::point_count;
  rows.movable_a = rows.movable_b = 0;
  for (int lane = 0; lane < lanes; ++lane) {
    rows.a[lane] = links[lane].a;
    rows.b[lane] = links[lane].b;
    rows.movable_a |= unsigned{problem.responses[rows.a[lane]] != Response::immovable} << lane;
    rows.movable_b |= unsigned{problem.responses[rows.b[lane]] != Response::immovable} << lane;
  }
  const auto contact = [&](int lane) { return problem.contacts + links[lane].contact; };
  const auto shape = gather<ContactShapeOf<Float>>([&](int lane) { return &contact(lane)->shape; });
  const auto last =
      gather<ContactOutcomeOf<Float>>([&](int lane) { return &contact(lane)->outcome; });
  const auto frame = gather<PairFrameOf<Float>>([&](int lane) { return links[lane].frame; });

  // Friction acts at the middle of the points that are nearest to touching.
  Float gaps[points], least = 1e30f, weights = 0.0f;
  for (int i = 0; i < points; ++i) {
    gaps[i] =
        shape.separations[i] + dot(shape.normal, frame.shift + cross(frame.turn, shape.arms[i]));
    least = min(least, gaps[i]);
  }
  Float3 center{};
  for (int i = 0; i < points; ++i) {
    const Float weight = where(shape.count > static_cast<float>(i),
                               clamp(2.0f - (gaps[i] - least) * 200.0f, 0.0f, 1.0f));
    center += shape.arms[i] * weight;
    weights += weight;
  }
  center = center * (1.0f / weights);

  const Matrix3<Float> to_world = to_matrix(frame.rotation);
  const Float wait = shape.time * problem.dt;
  rows.normal = to_world * shape.normal;
  rows.tangent = across(rows.normal);
  rows.arm_b = to_world * center;
  rows.arm_a = rows.arm_b + (frame.offset + frame.velocity * wait);
  rows.start_velocity = frame.velocity;

  const SolverBodies& bodies = problem.bodies;
  const auto mass_a =
      gather<Symmetric6<Float>>([&](int lane) { return bodies.inverse_masses + rows.a[lane]; });
  const auto mass_b =
      gather<Symmetric6<Float>>([&](int lane) { return bodies.inverse_masses + rows.b[lane]; });
  rows.response_a = Rows::BodyResponse::of(mass_a);
  rows.response_b = Rows::BodyResponse::of(mass_b);
  const Matrix3<Float> into = transposed(rows.axes());
  const Symmetric6<Float> yield =
      rotate(into, yield_at(mass_a, rows.arm_a) + yield_at(mass_b, rows.arm_b));
  if constexpr (points == 1) {
    rows.yield = linear_block(yield);
  } else {
    rows.yield = yield;
  }

  const Float6 motion = rows.relative(
      gather<Float6>([&](int lane) { return bodies.motions + rows.a[lane]; }),
      gather<Float6>([&](int lane) { return bodies.motions + rows.b[lane]; }), frame.velocity);
  const float h = problem.dt / substeps;
  Float landing = problem.dt, fastest = 0.0f;
  for (int i = 0; i < points; ++i) {
    ContactPoint& point = rows.points[i];
    const Mask used = shape.count > static_cast<float>(i);
    const Float3 offset = to_world * (shape.arms[i] - center);
    point.y = dot(offset, rows.tangent);
    point.z = dot(offset, rows.axes().z);
    Float6 unit{}, effect{};
    rows.push_at(point, 1.0f, unit, effect);
    point.mass = where(used, 1.0f / rows.speed_at(point, effect));
    point.push = where(used, last.pushes[i] * h);
    // A contact that is still to come is run back in a straight line to the start of the step.
    rows.approach[i] = -rows.speed_at(point, motion);
    rows.start_gaps[i] = point.gap = gaps[i] + rows.approach[i] * wait;
    fastest = max(fastest, rows.approach[i]);
    landing = min(landing, max(point.gap, 0.0f) / max(rows.approach[i], 1e-9f));
  }

  // One mass for both directions, so that sliding friction is exactly against the motion.
  rows.friction_mass = 1.0f / (max(yield(1, 1), yield(2, 2)) + abs(yield(1, 2)));
  rows.twist_mass = 1.0f / yield(3, 3);
  const Float slip_squared = motion.linear.y * motion.linear.y + motion.linear.z * motion.linear.z;
  rows.friction = select((last.sliding > 0.0f) & (slip_squared > slowest_slide * slowest_slide),
                         shape.dynamic_friction, shape.static_friction);
  rows.friction_y = dot(last.friction, rows.tangent) * h;
  rows.friction_z = dot(last.friction, rows.axes().z) * h;
  rows.twist = points > 1 ? last.twist * h : Float(0.0f);
  rows.total = rows.slipped = 0.0f;
  rows.any_blow = any(fastest > slowest_blow);
  if (rows.any_blow) {
    rows.blow = {.motion = motion,
                 .slip = frame.velocity * -wait,
                 .wait = wait,
                 .time_left = problem.dt - landing};
  }
}

/// Both bodies' velocities, or motions so far, in lanes.
template <class Rows>
struct Sides {
  Float6 a, b;

  KEEL_INLINE static Sides read(const Rows& rows, const SolverMotion* motions,
                                Vec6 SolverMotion::* field) {
    return {gather<Float6>([&](int lane) { return &(motions[rows.a[lane]].*field); }),
            gather<Float6>([&](int lane) { return &(motions[rows.b[lane]].*field); })};
  }

  /// Other threads may be reading a body that cannot move, so its lane is written to a spare.
  KEEL_INLINE void write(const Rows& rows, SolverMotion* motions,
                         Vec6 SolverMotion::* field) const {
    Vec6 spare;
    scatter(a, [&](int lane) {
      return (rows.movable_a >> lane & 1) != 0 ? &(motions[rows.a[lane]].*field) : &spare;
    });
    scatter(b, [&](int lane) {
      return (rows.movable_b >> lane & 1) != 0 ? &(motions[rows.b[lane]].*field) : &spare;
    });
  }
};

template <class Rows>
KEEL_INLINE void add_impulse(const Rows& rows, const Float6& impulse, SolverMotion* motions,
                             Vec6 SolverMotion::* field) {
  auto sides = Sides<Rows>::read(rows, motions, field);
  rows.apply(impulse, sides.a, sides.b);
  sides.write(rows, motions, field);
}

/// The impulse of one sub-step, as it stands.
template <class Rows>
KEEL_INLINE Float6 held_impulse(const Rows& rows) {
  Float6 impulse{{0.0f, rows.friction_y, rows.friction_z}, {rows.twist, 0.0f, 0.0f}}, unused{};
  for (const ContactPoint& point : rows.points) rows.push_at(point, point.push, impulse, unused);
  return impulse;
}

template <class Rows>
KEEL_INLINE void rub(Rows& rows, const Float6& motion, Float6& impulse) {
  Float pressed = 0.0f, leverage = 0.0f;
  for (const ContactPoint& point : rows.points) {
    pressed += point.push;
    if constexpr (Rows::point_count > 1)
      leverage += point.push * square_root(point.y * point.y + point.z * point.z);
  }
  const Float y = rows.friction_y - motion.linear.y * rows.friction_mass;
  const Float z = rows.friction_z - motion.linear.z * rows.friction_mass;
  const Float wanted = square_root(y * y + z * z), limit = pressed * rows.friction;
  const Mask slips = wanted > limit;
  const Float share = select(slips, limit / wanted, 1.0f);
  impulse.linear.y = y * share - rows.friction_y;
  impulse.linear.z = z * share - rows.friction_z;
  rows.friction_y = y * share;
  rows.friction_z = z * share;
  rows.slipped = where(slips & (pressed > 0.0f), 1.0f);
  if constexpr (Rows::point_count > 1) {
    const Float spin = motion.angular.x +
                       (rows.yield(3, 1) * impulse.linear.y + rows.yield(3, 2) * impulse.linear.z);
    const Float most = leverage * rows.friction,
                twist = clamp(rows.twist - spin * rows.twist_mass, -most, most);
    impulse.angular.x = twist - rows.twist;
    rows.twist = twist;
  }
}

/// Keeps account of a blow between two free bodies, for `finish`. It is given each change of
/// impulse.
template <class Rows>
KEEL_INLINE void account(Rows& rows, const Float6& impulse) {
  rows.blow.impulse = rows.blow.impulse + impulse;
  rows.blow.stray_turn += cross(rows.blow.slip, rows.axes() * impulse.linear);
}

/// A gap may close and no more. An overlap is a soft spring in the push pass, and else is only
/// held. Friction acts only then, as it would feed on the motion that the springs allow.
template <Pass Stage, class Rows>
void solve(const SolverProblem& problem, int substep, Rows& rows) {
  SolverMotion* const motions = problem.bodies.motions;
  const float h = problem.dt / substeps;
  if constexpr (Stage == Pass::push) {
    if (rows.any_blow) account(rows, held_impulse(rows));  // The warm start.
  } else if constexpr (Stage == Pass::relax) {
    const auto moved = Sides<Rows>::read(rows, motions, &SolverMotion::moved);
    const Float3 path = rows.start_velocity * (h * static_cast<float>(substep));
    const Float6 shift = rows.relative(moved.a, moved.b, path);
    for (int i = 0; i < Rows::point_count; ++i) {
      rows.points[i].gap = rows.start_gaps[i] + rows.speed_at(rows.points[i], shift);
    }
    if (rows.any_blow)
      rows.blow.slip =
          path + (moved.b.linear - moved.a.linear) - rows.start_velocity * rows.blow.wait;
  }
  auto sides = Sides<Rows>::read(rows, motions, &SolverMotion::velocity);
  Float6 motion = rows.relative(sides.a, sides.b, rows.start_velocity), impulse{};
  const Softness soft = Softness::of(stiffness, damping_ratio, 1);
  const float per_second = 1 / h;
  // There and back, so that the order of the points tips nothing over.
  constexpr int visits = 2 * Rows::point_count - 1;
  HWY_UNROLL(7)
  for (int visit = 0; visit < visits; ++visit) {
    ContactPoint& point = rows.points[visit < Rows::point_count ? visit : visits - 1 - visit];
    const Float speed = rows.speed_at(point, motion);
    Float change = point.mass * (speed + max(point.gap, 0.0f) * per_second);
    if constexpr (Stage == Pass::push) {
      const Float bias = max(point.gap * (soft.bias_rate * per_second), -fastest_parting);
      change =
          select(point.gap > 0.0f, change,
                 point.mass * soft.mass_scale * (speed + bias) + point.push * soft.impulse_scale);
    }
    const Float push = max(point.push - change, 0.0f);
    rows.push_at(point, push - point.push, impulse, motion);
    point.push = push;
  }
  if constexpr (Stage == Pass::relax) {
    for (const ContactPoint& point : rows.points) rows.total += point.push;
  }
  if constexpr (Stage != Pass::push) {
    rows.carry_across(impulse, motion);
    rub(rows, motion, impulse);
  }
  if (Stage != Pass::settle && rows.any_blow) account(rows, impulse);
  rows.apply(impulse, sides.a, sides.b);
  sides.write(rows, motions, &SolverMotion::velocity);
}

/// The impulse of restitution: Newton's rule at each point that has landed. With friction or
/// several points that rule can make energy, so it gives back less than the blow took.
template <class Rows>
Float6 rebound(const SolverProblem& problem, const Rows& rows, const Float6& stopped,
               Float restitution) {
  const Float6 kick = rows.relative(
      gather<Float6>([&](int lane) { return problem.bodies.kicks + rows.a[lane]; }),
      gather<Float6>([&](int lane) { return problem.bodies.kicks + rows.b[lane]; }), {});
  const Float fall = min(kick.linear.x, 0.0f),
              fall_after = fall * rows.blow.time_left * (1 / problem.dt);
  Float6 motion = stopped, impulse{};
  Float pushes[Rows::point_count] = {};
  for (int pass = 0; pass < (Rows::point_count > 1 ? 12 : 1); ++pass) {
    for (int i = 0; i < Rows::point_count; ++i) {
      const ContactPoint& point = rows.points[i];
      const Float wanted = restitution * (rows.approach[i] - (fall - fall_after)) + fall_after;
      const Float push =
          where(point.gap < 2e-3f,
                max(pushes[i] + point.mass * (wanted - rows.speed_at(point, motion)), 0.0f));
      rows.push_at(point, push - pushes[i], impulse, motion);
      pushes[i] = push;
    }
  }
  // A share s of it adds the energy (2 s carried + s² own) / 2.
  const Float taken =
      max(-dot(rows.blow.impulse, rows.blow.motion + kick + stopped), 0.0f) * 0.998f;
  const Float carried = dot(impulse, stopped), own = dot(impulse, motion - stopped);
  return impulse * select(carried * 2.0f + own > taken,
                          (square_root(carried * carried + own * taken) - carried) / own, 1.0f);
}

/// Bounces as if at the moment of landing, so that the bodies also move by it. Then two free bodies
/// give up the angular momentum that came from their sliding past the arms; the stiffer takes more.
template <class Rows>
void finish_blow(const SolverProblem& problem, const Links& links, Float speed, Rows& rows) {
  SolverMotion* const motions = problem.bodies.motions;
  PerLane restitution;
  for (int lane = 0; lane < lanes; ++lane)
    restitution[lane] = problem.contacts[links[lane].contact].shape.restitution;
  const Mask bounces =
      (speed > slowest_bounce) & (rows.total > 0.0f) & (restitution.joined() > 0.0f);
  auto sides = Sides<Rows>::read(rows, motions, &SolverMotion::velocity);
  if (any(bounces)) {
    const Float6 impulse = rebound(
        problem, rows, rows.relative(sides.a, sides.b, rows.start_velocity), restitution.joined());
    const auto add = [&](Sides<Rows>& to, const Float6& amount) HWY_ATTR {
      Sides<Rows> changed = to;
      rows.apply(amount, changed.a, changed.b);
      to = {select(bounces, changed.a, to.a), select(bounces, changed.b, to.b)};
    };
    auto moved = Sides<Rows>::read(rows, motions, &SolverMotion::moved);
    const Float3 slip = rows.blow.slip - (rows.start_velocity + (sides.b.linear - sides.a.linear)) *
                                             rows.blow.time_left;
    add(sides, impulse);
    add(moved, impulse * rows.blow.time_left);
    moved.write(rows, motions, &SolverMotion::moved);
    rows.total += where(bounces, impulse.linear.x);

    rows.blow.stray_turn =
        select(bounces, rows.blow.stray_turn + cross(slip, rows.axes() * impulse.linear),
               rows.blow.stray_turn);
  }
  const Float6 stray{{}, rows.blow.stray_turn};
  const Float6 of_a = rows.response_a.to(stray), of_b = rows.response_b.to(stray);
  const Float yield_a = dot(stray, of_a), yield_b = dot(stray, of_b);
  const Mask free = (speed > slowest_blow) & (min(yield_a, yield_b) > 0.0f);
  sides.a = select(free, sides.a - of_a * (yield_b / (yield_a + yield_b)), sides.a);
  sides.b = select(free, sides.b - of_b * (yield_a / (yield_a + yield_b)), sides.b);
  sides.write(rows, motions, &SolverMotion::velocity);
}

template <class Rows>
void finish(const SolverProblem& problem, const Links& links, Rows& rows) {
  ContactOutcomeOf<Float> outcome{};
  outcome.separation = 1e30f;
  for (int i = 0; i < Rows::point_count; ++i) {
    outcome.speed = max(outcome.speed, rows.approach[i]);
    outcome.separation = min(outcome.separation, rows.start_gaps[i]);
  }
  const Mask struck = (outcome.speed > slowest_bounce) & (rows.total > 0.0f);
  if (rows.any_blow) finish_blow(problem, links, outcome.speed, rows);
  // A blow is over, and is no guide to the next step.
  const Float per_second = where(~struck, substeps / problem.dt);
  for (int i = 0; i < Rows::point_count; ++i) outcome.pushes[i] = rows.points[i].push * per_second;
  outcome.friction =
      (rows.tangent * rows.friction_y + rows.axes().z * rows.friction_z) * per_second;
  outcome.twist = rows.twist * per_second;
  outcome.sliding = rows.slipped;
  outcome.impulse = rows.total;
  scatter(outcome, [&](int lane) { return &problem.contacts[links[lane].contact].outcome; });
}

template <class Rows>
void run_batch(const ContactPass& job, const ContactBatch& batch) {
  Rows& rows = *reinterpret_cast<Rows*>(job.memory + batch.memory);
  const Links links{job.links + batch.first, batch.count};
  switch (job.pass) {
    case Pass::prepare:
      return prepare(*job.problem, links, rows);
    case Pass::warm_start:
      return add_impulse(rows, held_impulse(rows), job.problem->bodies.motions,
                         &SolverMotion::velocity);
    case Pass::settle:
      return solve<Pass::settle>(*job.problem, job.substep, rows);
    case Pass::push:
      return solve<Pass::push>(*job.problem, job.substep, rows);
    case Pass::relax:
      return solve<Pass::relax>(*job.problem, job.substep, rows);
    case Pass::finish:
      return finish(*job.problem, links, rows);
  }
}

using One = ContactRows<1, DryResponse>;
using Two = ContactRows<2, DryResponse>;
using Four = ContactRows<4, DryResponse>;
using Wet = ContactRows<4, WetResponse>;

template <class Rows>
constexpr std::uint32_t blocks = (sizeof(Rows) + sizeof(SolverBlock) - 1) / sizeof(SolverBlock);

}  // namespace

BatchLayout batch_layout() {
  return {lanes, {blocks<One>, blocks<Two>, blocks<Four>, blocks<Wet>}};
}

void run_contacts(const ContactPass& job, std::span<const ContactBatch> batches) {
  constexpr void (*kernels[])(const ContactPass&, const ContactBatch&) = {
      run_batch<One>, run_batch<Two>, run_batch<Four>, run_batch<Wet>};
  for (const ContactBatch& batch : batches) kernels[batch.kind](job, batch);
}

}  // namespace keel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace keel {

BatchLayout batch_layout(Simd simd) { return KEEL_KERNEL(batch_layout)[simd](); }

void run_contacts(const ContactPass& pass, std::span<const ContactBatch> batches, Simd simd) {
  KEEL_KERNEL(run_contacts)[simd](pass, batches);
}

}  // namespace keel
#endif
