// Keeps each body's boxes, and finds the parts near a place.
#include "world/search.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/parallel.h"
#include "core/scalar_math.h"
#include "world/world_impl.h"

namespace keel {
namespace {

Vec3 turned_half(const Mat3& axes, const Vec3& half) {
  return Mat3{math::abs(axes.x), math::abs(axes.y), math::abs(axes.z)} * half;
}

/// Visits one body's parts, given a box about its centre of mass. Returns the fraction left.
float find_own_parts(const WorldImpl& world, std::uint32_t body, const Proxy& box, float fraction,
                     FunctionRef<float(std::uint32_t)> visit) {
  const WorldState& state = world.state;
  const auto& compound = state.colliders[body].compound;
  if (compound == nullptr) return visit(state.bodies[body].first_part);
  const Motion& motion = state.motions[body];
  const Mat3 into = to_matrix(inverse(motion.rotation));
  const Vec3 center = into * to_float(box.center - motion.position);
  const float slack = 1e-6f * (math::abs(center.x) + math::abs(center.y) + math::abs(center.z));
  const Vec3 half = turned_half(into, box.half) + Vec3{slack, slack, slack};
  return compound->sweep({{center - half, center + half}, into * box.travel, fraction},
                         state.bodies[body].center_of_mass, world.execution.simd, visit);
}

/// Bodies that are edited between searches go in a small tree of their own. Refitting that for each
/// edit and the others now and then costs least in all if it holds about √n.
void make_searchable(const WorldImpl& world) {
  const WorldState& state = world.state;
  BodyTrees& trees = world.trees;
  // Finding boxes only reads the bodies.
  const StepContext now = const_cast<WorldImpl&>(world).context(0);
  const Execution alone{.simd = world.execution.simd};
  // A body that is edited twice running is listed once.
  const std::size_t seen = std::exchange(trees.edits_seen, state.disturbed.size());
  const auto fresh = std::span(state.disturbed).subspan(trees.still && seen > 0 ? seen - 1 : 0);
  if (!trees.still || math::square(trees.edits.size() + fresh.size()) > 4 * state.bodies.size()) {
    world.fit_trees(now, alone);
    for (ProxyTree* tree : {&trees.resting, &trees.awake}) {
      tree->round_off([&](std::uint32_t body) {
        const Extent& extent = state.extents[body];
        return extent.radius + std::sqrt(dot(extent.center, extent.center)) + extent.skin;
      });
    }
    trees.still = true;
    trees.edits.clear();
    return;
  }
  if (trees.edits.empty()) trees.is_edited.clear();
  trees.is_edited.resize(state.bodies.size());
  for (const std::uint32_t body : fresh) {
    if (!trees.is_edited[body]) trees.edits.push_back(body);
    trees.is_edited[body] = true;
  }
  trees.members = trees.edits;
  std::erase_if(trees.members, [&](std::uint32_t body) { return !state.body_ids.in_use(body); });
  fit(trees.proxies, state.bodies.size());
  fit(trees.margins, state.bodies.size());
  find_proxies(now, trees.members, trees.proxies.data(), trees.margins.data());
  trees.edited.set_items(trees.members, state.bodies.size());
  trees.edited.refit(trees.proxies, alone);
}

}  // namespace

void WorldImpl::fit_trees(const StepContext& context, const Execution& on) const {
  trees.searchable = trees.still = false;
  fit(trees.proxies, state.bodies.size());
  fit(trees.margins, state.bodies.size());
  const auto fill = [&](const StepContext& step, std::span<const std::uint32_t> bodies) {
    parallel_ranges(on.tasks, bodies.size(), 512, [&](std::size_t begin, std::size_t end) {
      find_proxies(step, bodies.subspan(begin, end - begin), trees.proxies.data(),
                   trees.margins.data());
    });
  };
  StepContext unforced = context;
  unforced.gravity = {};
  unforced.gravities = nullptr;
  fill(context, state.dynamic);
  fill(unforced, state.kinematic);
  if (std::exchange(trees.regroup_awake, false)) {
    trees.members = state.dynamic;
    trees.members.insert(trees.members.end(), state.kinematic.begin(), state.kinematic.end());
    trees.awake.set_items(trees.members, state.bodies.size());
  }
  if (std::exchange(trees.regroup_resting, false)) {
    trees.members.clear();
    for (std::uint32_t body = 0; body < state.bodies.size(); ++body) {
      if (state.body_ids.in_use(body) && !state.is_awake(body)) trees.members.push_back(body);
    }
    unforced.dt = 0;
    fill(unforced, trees.members);
    trees.resting.set_items(trees.members, state.bodies.size());
    trees.resting.refit(trees.proxies, on);
  }
  trees.awake.refit(trees.proxies, on);
}

void find_bodies(const WorldImpl& world, std::span<Sweep> sweeps,
                 SweepVisitor<std::uint32_t> visit) {
  BodyTrees& trees = world.trees;
  if (!trees.searchable.load(std::memory_order_acquire)) {
    const std::lock_guard guard(trees.lock);
    if (!trees.searchable) {
      make_searchable(world);
      trees.searchable = true;
    }
  }
  const Simd simd = world.execution.simd;
  const ProxyTree* const both[] = {&trees.awake, &trees.resting};
  if (trees.edits.empty()) return sweep(both, sweeps, visit, simd);
  sweep({{&trees.edited}}, sweeps, visit, simd);
  const auto visit_unedited = [&](std::size_t i, std::uint32_t body) {
    return trees.is_edited[body] ? sweeps[i].limit : visit(i, body);
  };
  sweep(both, sweeps, visit_unedited, simd);
}

void find_parts(const WorldImpl& world, const DVec3& center, const Vec3& half, const Vec3& travel,
                FunctionRef<float(std::uint32_t)> visit) {
  Sweep path{{center, half, travel}};
  find_bodies(world, {&path, 1}, [&](std::size_t, std::uint32_t body) {
    return find_own_parts(world, body, path.box, path.limit, visit);
  });
}

Placed place_part(const WorldImpl& world, std::uint32_t part, const DVec3& origin) {
  const Motion& motion = world.state.motions[world.state.parts[part].body];
  const Moving moving = world.part_in_motion(part, {}, {}, {});
  return {moving.collider,
          {to_float(motion.position - origin +
                    to_double(rotate(motion.rotation, moving.mount.position))),
           motion.rotation * moving.mount.rotation}};
}

// The step looked for contacts along each body's old course. One that has left it by more than its
// own size has its centre traced along the new one, and stops short for the next step to deal with.
void WorldImpl::catch_strays(double dt) {
  const auto is_stray = [&](std::uint32_t body) {
    const Vec3 &half = state.extents[body].half,
               &shift = solver.motions[solver.slots[body]].moved.linear;
    return dot(shift, shift) > math::square(math::min(half.x, math::min(half.y, half.z)) / 2);
  };
  if (trees.resting.levels.empty() || std::ranges::none_of(solver.held, is_stray)) return;
  std::vector<float>& turning_times = solver.turning_times;
  turning_times.assign(solver.motions.size(), 1);
  for (const ContactLink& link : solver.links) {
    const Contact& contact = state.contacts[link.contact];
    if (contact.outcome.impulse == 0) continue;
    for (const std::uint32_t slot : {link.a, link.b}) {
      turning_times[slot] = math::min(turning_times[slot], contact.shape.time);
    }
  }
  for (const std::uint32_t body : solver.held) {
    if (!is_stray(body)) continue;
    Motion& motion = state.motions[body];
    const DVec3 old_velocity =
        motion.velocity - to_double(solver.motions[solver.slots[body]].velocity.linear);
    const DVec3 from =
        state.previous[body].position + old_velocity * (dt * turning_times[solver.slots[body]]);
    const Proxy ray{from, {}, to_float(motion.position - from)};
    const Vec3& half = state.extents[body].half;
    float fraction = 1, stop = 1;
    const auto try_part = [&](std::uint32_t part) {
      const std::optional<CastHit> hit =
          cast_ray({}, ray.travel, place_part(*this, part, from), fraction);
      if (!hit || hit->fraction == 0) return fraction;
      const float clear =
          math::min(half.x, math::min(half.y, half.z)) / math::abs(dot(ray.travel, hit->normal));
      const float short_of = math::max(hit->fraction - clear, 0.0f);
      stop = hit->fraction < fraction ? short_of : math::min(stop, short_of);
      return fraction = hit->fraction;
    };
    Sweep path{ray};
    sweep(
        {{&trees.resting}}, {&path, 1},
        [&](std::size_t, std::uint32_t other) {
          const bool solid =
              state.bodies[other].sensor == 0 && may_collide(*this, pair_key(body, other));
          return solid ? find_own_parts(*this, other, ray, fraction, try_part) : fraction;
        },
        execution.simd);
    if (stop < 1) motion.position = from + to_double(ray.travel * stop);
  }
}

}  // namespace keel
