// The first part along a line. Each is tested in floats, in the frame of its own body, so that
// neither the distance from the origin nor the length of the line costs precision.
#pragma once

#include <cmath>
#include <type_traits>

#include "core/scalar_math.h"
#include "geometry/collision/collider.h"
#include "geometry/collision/small_list.h"
#include "world/queries.h"
#include "world/search.h"
#include "world/world_impl.h"

namespace keel {

KEEL_INLINE Vec3 cube(double half) { return to_float(DVec3{half, half, half}); }

/// The stretch of a line that passes a body. It does not depend on the hits so far, so neither does
/// the answer depend on the order of the search.
struct Stretch {
  std::uint32_t body;
  double start, length;  ///< Along the line.
  Vec3 from, travel;     ///< In the body's frame.
};

/// The search along one line. A `Cast` has a `line` with a unit direction, and a `radius` about
/// that which holds what is cast. Its `test` takes a Stretch, a greatest fraction of that, and a
/// collider with its mount. It returns a `Cast::Touch`, whose `fraction` is greater for a miss.
template <class Cast>
struct FirstHit {
  Cast cast;
  double distance = cast.line.reach, per_reach = 1 / distance;
  std::uint32_t body = none, part = none;
  typename Cast::Touch touch{};  ///< In the body's frame.

  KEEL_INLINE Sweep path() const {
    const Ray& line = cast.line;
    return {{line.origin, cube(cast.radius), to_float(line.direction * line.reach)}};
  }

  /// The fraction of a stretch of the line beyond which no hit can be the first, and a little more.
  KEEL_INLINE float limit(double start, double per_length) const {
    return static_cast<float>(math::min((distance - start) * per_length + 0x1p-20, 1.0));
  }
  KEEL_INLINE float limit(const Stretch& stretch) const {
    return limit(stretch.start, 1 / stretch.length);
  }

  KEEL_INLINE Stretch stretch_past(const WorldState& state, std::uint32_t other) const {
    const Ray& line = cast.line;
    const Motion& motion = state.motions[other];
    const DVec3 origin = line.origin - motion.position;
    const float around = 1.02f * (state.extents[other].radius + cast.radius);
    const double short_of = -dot(origin, line.direction) - around;
    const double start = (short_of + std::abs(short_of)) / 2;  // Or 0, without a branch.
    const Mat3 into = to_matrix(inverse(motion.rotation));
    return {other, start, 2 * around, into * to_float(origin + line.direction * start),
            into * (to_float(line.direction) * (2 * around))};
  }

  KEEL_INLINE void keep(const Stretch& stretch, std::uint32_t index,
                        const typename Cast::Touch& found) {
    const double way = stretch.start + stretch.length * found.fraction;
    if (way > distance || (way == distance && index > part)) return;
    distance = way;
    body = stretch.body;
    part = index;
    touch = found;
  }

  KEEL_INLINE void consider(const WorldImpl& world, std::uint32_t other) {
    const Stretch stretch = stretch_past(world.state, other);
    const BodyCollider& collider = world.state.colliders[other];
    if (collider.only != nullptr) {
      return keep(stretch, world.state.bodies[other].first_part,
                  cast.test(world, stretch, limit(stretch), *collider.only, collider.mount));
    }
    const auto visit = [&](std::uint32_t index) {
      const Moving mounted = world.part_in_motion(index, {}, {}, {});
      keep(stretch, index,
           cast.test(world, stretch, limit(stretch), *mounted.collider, mounted.mount));
      return limit(stretch);
    };
    const Vec3 half = cube(cast.radius);
    collider.compound->sweep(
        {{stretch.from - half, stretch.from + half}, stretch.travel, limit(stretch)},
        world.state.bodies[other].center_of_mass, world.execution.simd, visit);
  }
};

/// Rays that come to the same ground, which is left until they can all be tried together.
class GroundedRays {
 public:
  /// Says whether it will deal with this ray and body.
  KEEL_INLINE bool take(const WorldState& state, std::size_t ray, std::uint32_t body) {
    const Collider* only = state.colliders[body].only;
    if (body != ground_ && (ground_ != none || only == nullptr || !only->triangles)) return false;
    ground_ = body;
    rays_.push(ray);
    return true;
  }

  template <class Search>
  void finish(const WorldImpl& world, Search* searches) const {
    if (ground_ == none) return;
    SmallList<Stretch, max_sweeps> stretches;
    SmallList<RayTrial, max_sweeps> trials;
    for (const std::size_t ray : rays_) {
      stretches.emplace([&] { return searches[ray].stretch_past(world.state, ground_); });
    }
    for (int i = 0; i < rays_.size(); ++i) {
      const Stretch& stretch = stretches[i];
      trials.emplace([&] {
        return RayTrial{stretch.from, stretch.travel, searches[rays_[i]].limit(stretch)};
      });
    }
    const BodyCollider& collider = world.state.colliders[ground_];
    try_rays(trials, *collider.only->triangles, collider.mount, world.execution.simd);
    for (int i = 0; i < rays_.size(); ++i) {
      searches[rays_[i]].keep(stretches[i], world.state.bodies[ground_].first_part,
                              {trials[i].outward, trials[i].fraction});
    }
  }

 private:
  std::uint32_t ground_ = none;
  SmallList<std::size_t, max_sweeps> rays_;
};

/// Answers a few requests at once. `Cast::hit` gives the point and the normal of a FirstHit.
template <class Cast, class Request>
void find_first_hits(const WorldImpl& world, std::span<const Request> requests,
                     const QueryFilter& filter, std::optional<Hit>* hits) {
  constexpr bool are_rays = std::is_same_v<Request, Ray>;
  SmallList<FirstHit<Cast>, max_sweeps> searches;
  SmallList<Sweep, max_sweeps> sweeps;
  for (const Request& request : requests) {
    searches.emplace([&] { return FirstHit<Cast>{Cast(world.state, request)}; });
  }
  for (const FirstHit<Cast>& search : searches) sweeps.emplace([&] { return search.path(); });
  GroundedRays grounded;
  find_bodies(world, sweeps, [&](std::size_t i, std::uint32_t body) {
    if (!sees(world.state, filter, body) ||
        (are_rays && requests.size() > 1 && grounded.take(world.state, i, body))) {
      return sweeps.begin()[i].limit;
    }
    FirstHit<Cast>& search = searches.begin()[i];
    search.consider(world, body);
    return search.limit(0, search.per_reach);
  });
  if constexpr (are_rays) grounded.finish(world, searches.begin());
  for (const auto& [cast, distance, per_reach, body, part, touch] : searches) {
    std::optional<Hit>& hit = *hits++;
    hit.reset();
    if (part == none) continue;
    const auto [point, normal] = cast.hit(world.state.motions[body], touch, distance);
    hit = hit_on(world.state, body, part, point, normal, distance);
  }
}

}  // namespace keel
