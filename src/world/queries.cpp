// Rays, shape casts and overlaps. Each part is tested in floats about its own body, so that neither
// the distance from the origin nor the length of a cast costs precision.
#include "world/queries.h"

#include <algorithm>
#include <cmath>

#include "core/parallel.h"
#include "core/scalar_math.h"
#include "world/first_hit.h"

namespace keel {

Ball ball_around(const Placed& shape) {
  const Aabb box = bounds_of(*shape.collider);
  const Transform& at = shape.transform;
  return {to_double(at.position + rotate(at.rotation, (box.low + box.high) / 2)),
          0.51 * length(box.high - box.low)};
}

namespace {

constexpr std::size_t requests_in_a_task = 32;

void check(const WorldState& state, const QueryFilter& filter) {
  if (filter.ignore) state.body_ids.index_of(filter.ignore, "ignored body");
}

void check_path(const DVec3& direction, double reach) {
  require_within(direction, max_distance, "direction");
  if (!(dot(direction, direction) > 1e-200)) throw Error("direction must not be zero");
  require_positive(reach, "reach");
  require_between(reach, 0, max_distance, "reach");
}

/// A request's shape, about its own origin. Throws if it is invalid.
template <class Request>
Placed shape_of(const WorldState& state, const Request& request) {
  const Shape& shape = state.shape(state.shape_ids.index_of(request.shape, "shape")).shape;
  if (!shape.is_solid()) throw Error("a query needs a solid shape, not a triangle mesh or a field");
  require_within(request.position, max_distance, "position");
  return {&collider_of(shape, true), {{}, checked_rotation(request.rotation, "rotation")}};
}

void check(const WorldState&, const Ray& ray) {
  // Nearly every ray passes this, which takes a fraction of the time that naming a fault does.
  const double squared = dot(ray.direction, ray.direction);
  if (dot(ray.origin, ray.origin) + squared + ray.reach * ray.reach < math::square(max_distance) &&
      math::min(squared, ray.reach) > 1e-200)
    return;
  require_within(ray.origin, max_distance, "origin");
  check_path(ray.direction, ray.reach);
}

void check(const WorldState& state, const ShapeCast& cast) {
  shape_of(state, cast);
  check_path(cast.direction, cast.reach);
}

void check(const WorldState& state, const Overlap& overlap) {
  shape_of(state, overlap);
  require_between(overlap.reach, 0, max_local_distance, "reach");
}

template <class T>
KEEL_INLINE Vector3<T> unit(const Vector3<T>& v) {
  return v * (1 / norm(v));
}

struct CastRay {
  struct Touch {
    Vec3 outward;
    float fraction;
  };
  static constexpr float radius = 0;
  Ray line;

  CastRay(const WorldState&, const Ray& ray) : line{ray.origin, unit(ray.direction), ray.reach} {}

  static Touch test(const WorldImpl& world, const Stretch& stretch, float limit,
                    const Collider& collider, const Transform& mount) {
    RayTrial trial{stretch.from, stretch.travel, limit};
    try_ray(trial, collider, mount, world.execution.simd);
    return {trial.outward, trial.fraction};
  }

  /// A ray that starts inside crosses no surface, and faces itself.
  std::pair<DVec3, Vec3> hit(const Motion& body, const Touch& touch, double distance) const {
    return {line.origin + line.direction * distance,
            distance > 0 ? unit(rotate(body.rotation, touch.outward)) : to_float(-line.direction)};
  }
};

struct CastShape {
  using Touch = CastHit;
  Placed shape;
  Ball ball;
  float radius;
  Ray line;  ///< Of the ball's centre.

  CastShape(const WorldState& state, const ShapeCast& cast)
      : shape(shape_of(state, cast)),
        ball(ball_around(shape)),
        radius(static_cast<float>(ball.radius)),
        line{cast.position + ball.center, unit(cast.direction), cast.reach} {}

  Touch test(const WorldImpl& world, const Stretch& stretch, float limit, const Collider& collider,
             const Transform& mount) const {
    const Quat into = inverse(world.state.motions[stretch.body].rotation);
    const Transform at{stretch.from - rotate(into, to_float(ball.center)),
                       into * shape.transform.rotation};
    return cast_shape({shape.collider, at}, stretch.travel, {&collider, mount}, limit,
                      world.execution.simd)
        .value_or(Touch{huge, {}, {}});
  }

  static std::pair<DVec3, Vec3> hit(const Motion& body, const Touch& touch, double) {
    return {body.position + to_double(rotate(body.rotation, touch.point)),
            rotate(body.rotation, touch.normal)};
  }
};

/// Each of these takes up to `max_sweeps` requests.
void answer(const WorldImpl& world, std::span<const Ray> rays, const QueryFilter& filter,
            std::optional<Hit>* hits) {
  find_first_hits<CastRay>(world, rays, filter, hits);
}

void answer(const WorldImpl& world, std::span<const ShapeCast> casts, const QueryFilter& filter,
            std::optional<Hit>* hits) {
  find_first_hits<CastShape>(world, casts, filter, hits);
}

void find_overlaps(const WorldImpl& world, const Overlap& overlap, const QueryFilter& filter,
                   std::vector<Hit>& hits) {
  const Placed shape = shape_of(world.state, overlap);
  const Ball ball = ball_around(shape);
  hits.clear();
  const auto consider = [&](std::uint32_t part) {
    const std::uint32_t body = world.state.parts[part].body;
    if (!sees(world.state, filter, body)) return 1.0f;
    if (const auto found =
            nearest(place_part(world, part, overlap.position), shape, overlap.reach)) {
      hits.push_back(hit_on(world.state, body, part, overlap.position + to_double(found->on_a),
                            found->normal, found->separation));
    }
    return 1.0f;
  };
  find_parts(world, overlap.position + ball.center, cube(ball.radius + overlap.reach), {},
             consider);
  std::ranges::sort(hits, {}, &Hit::part);
}

void answer(const WorldImpl& world, std::span<const Overlap> overlaps, const QueryFilter& filter,
            std::vector<Hit>* hits) {
  for (const Overlap& overlap : overlaps) find_overlaps(world, overlap, filter, *hits++);
}

template <class Result, class Request>
Result answer_one(const WorldImpl& world, const Request& request, const QueryFilter& filter) {
  const FloatMode mode;
  check(world.state, filter);
  check(world.state, request);
  Result result;
  answer(world, std::span(&request, 1), filter, &result);
  return result;
}

template <class Result, class Request>
void answer_all(const WorldImpl& world, std::span<const Request> requests,
                std::span<Result> results, const QueryFilter& filter) {
  const FloatMode mode;
  if (results.size() != requests.size()) {
    throw Error("a batch needs one result for each request, but has " +
                std::to_string(results.size()) + " for " + std::to_string(requests.size()));
  }
  check(world.state, filter);
  for (const Request& request : requests) check(world.state, request);
  const Loan loan(world);
  parallel_ranges(
      loan.tasks(), requests.size(), requests_in_a_task, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; i += max_sweeps) {
          answer(world, requests.subspan(i, math::min(max_sweeps, end - i)), filter, &results[i]);
        }
      });
}

}  // namespace

std::optional<double> distance_to_static(const WorldImpl& world, const Ray& ray) {
  FirstHit<CastRay> search{CastRay(world.state, ray)};
  Sweep sweep = search.path();
  find_bodies(world, {&sweep, 1}, [&](std::size_t, std::uint32_t body) {
    if (world.state.bodies[body].type == BodyType::fixed && sees(world.state, {}, body))
      search.consider(world, body);
    return search.limit(0, search.per_reach);
  });
  return search.part != none ? std::optional(search.distance) : std::nullopt;
}

std::optional<Hit> World::cast_ray(const Ray& ray, const QueryFilter& filter) const {
  return answer_one<std::optional<Hit>>(*impl_, ray, filter);
}
std::optional<Hit> World::cast_shape(const ShapeCast& cast, const QueryFilter& filter) const {
  return answer_one<std::optional<Hit>>(*impl_, cast, filter);
}
std::vector<Hit> World::overlap(const Overlap& overlap, const QueryFilter& filter) const {
  return answer_one<std::vector<Hit>>(*impl_, overlap, filter);
}

void World::cast_rays(std::span<const Ray> rays, std::span<std::optional<Hit>> hits,
                      const QueryFilter& filter) const {
  answer_all(*impl_, rays, hits, filter);
}
void World::cast_shapes(std::span<const ShapeCast> casts, std::span<std::optional<Hit>> hits,
                        const QueryFilter& filter) const {
  answer_all(*impl_, casts, hits, filter);
}
void World::overlaps(std::span<const Overlap> overlaps, std::span<std::vector<Hit>> hits,
                     const QueryFilter& filter) const {
  answer_all(*impl_, overlaps, hits, filter);
}

}  // namespace keel
