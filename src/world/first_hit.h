// The first part along a line. Each is tested in floats, in the frame of its own body, so that
// neither the distance from the origin nor the length of the line costs precision.
#pragma once

#include <cmath>

#include "core/scalar_math.h"
#include "geometry/collision/small_list.h"
#include "world/queries.h"
#include "world/search.h"
#include "world/world_impl.h"

namespace keel {

KEEL_INLINE Vec3 cube(double half) { return to_float(DVec3{half, half, half}); }

/// The search along one line. A `Cast` has a `line` with a unit direction, and a `radius` about
/// that which holds what is cast. Its `test` takes a start, a travel, a collider and its mount, all
/// in a body's frame; a greatest fraction; and the body's rotation. It returns a `Cast::Touch`,
/// whose `fraction` is beyond that greatest for a miss.
template <class Cast>
struct FirstHit {
  Cast cast;
  double distance = cast.line.reach;
  std::uint32_t body = none, part = none;
  typename Cast::Touch touch{};  ///< In the body's frame.

  KEEL_INLINE Sweep path() const {
    const Ray& line = cast.line;
    return {{line.origin, cube(cast.radius), to_float(line.direction * line.reach)}};
  }

  /// The fraction of a stretch of the line beyond which no hit can be the first, and a little more.
  KEEL_INLINE float limit(double from, double length) const {
    return static_cast<float>(math::min((distance - from) * (1 / length) + 0x1p-20, 1.0));
  }

  /// Casts along just the stretch of the line that passes the body. That stretch does not depend on
  /// the hits so far, so neither does the answer depend on the order of the search.
  KEEL_INLINE void consider(const WorldImpl& world, std::uint32_t other) {
    const WorldState& state = world.state;
    const Ray& line = cast.line;
    const Motion& motion = state.motions[other];
    const DVec3 start = line.origin - motion.position;
    const float around = 1.02f * (state.extents[other].radius + cast.radius), stretch = 2 * around;
    const double short_of = -dot(start, line.direction) - around;
    const double enter = (short_of + std::abs(short_of)) / 2;  // Or 0, without a branch.
    const Mat3 into = to_matrix(inverse(motion.rotation));
    const Vec3 from = into * to_float(start + line.direction * enter),
               travel = into * (to_float(line.direction) * stretch);

    const auto try_part = [&](std::uint32_t index, const Collider& shape, const Transform& mount) {
      const auto found = cast.test(from, travel, shape, mount, limit(enter, stretch),
                                   motion.rotation, world.execution.simd);
      const double way = enter + double{stretch} * found.fraction;
      if (way > distance || (way == distance && index > part)) return;
      distance = way;
      body = other;
      part = index;
      touch = found;
    };
    const BodyCollider& collider = state.colliders[other];
    if (collider.only != nullptr) {
      return try_part(state.bodies[other].first_part, *collider.only, collider.mount);
    }
    const auto visit = [&](std::uint32_t i) {
      const Moving mounted = world.part_in_motion(collider.compound->parts[i], {}, {}, {});
      try_part(collider.compound->parts[i], *mounted.collider, mounted.mount);
      return limit(enter, stretch);
    };
    collider.compound->tree.sweep({from - cube(cast.radius), from + cube(cast.radius)}, travel,
                                  limit(enter, stretch), visit, world.execution.simd);
  }
};

/// Answers a few requests at once. `Cast::hit` gives the point and the normal of a FirstHit.
template <class Cast, class Request>
void find_first_hits(const WorldImpl& world, std::span<const Request> requests,
                     const QueryFilter& filter, std::optional<Hit>* hits) {
  SmallList<FirstHit<Cast>, max_sweeps> searches;
  SmallList<Sweep, max_sweeps> sweeps;
  for (const Request& request : requests) {
    searches.emplace([&] { return FirstHit<Cast>{Cast(world.state, request)}; });
  }
  for (const FirstHit<Cast>& search : searches) sweeps.emplace([&] { return search.path(); });
  find_bodies(world, sweeps, [&](std::size_t i, std::uint32_t body) {
    FirstHit<Cast>& search = searches[static_cast<int>(i)];
    if (sees(world.state, filter, body)) search.consider(world, body);
    return search.limit(0, search.cast.line.reach);
  });
  for (const auto& [cast, distance, body, part, touch] : searches) {
    std::optional<Hit>& hit = *hits++;
    hit.reset();
    if (part == none) continue;
    const auto [point, normal] = cast.hit(world.state.motions[body], touch, distance);
    hit = hit_on(world.state, body, part, point, normal, distance);
  }
}

}  // namespace keel
