// Rays, shape casts and overlaps. Each part is tested in floats about its own body, so that neither
// the distance from the origin nor the length of a cast costs precision.
#include "world/queries.h"

#include <algorithm>

#include "core/parallel.h"
#include "core/scalar_math.h"
#include "world/search.h"
#include "world/world_impl.h"

namespace keel {

bool sees(const WorldState& state, const QueryFilter& filter, std::uint32_t body) {
  const BodyRecord& record = state.bodies[body];
  return (record.filter.layers & filter.mask) != 0 && (filter.sensors || record.sensor == 0) &&
         !(filter.ignore && filter.ignore.index == body);
}

Ball ball_around(const Placed& shape) {
  const Aabb box = bounds_of(*shape.collider);
  const Transform& at = shape.transform;
  return {to_double(at.position + rotate(at.rotation, (box.low + box.high) / 2)),
          0.51 * length(box.high - box.low)};
}

namespace {

constexpr std::size_t requests_in_a_task = 32;

/// Well above a float's relative error.
constexpr float rounding = 0x1p-20f;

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

Hit hit_on(const WorldState& state, std::uint32_t part, const DVec3& point, const Vec3& normal,
           double distance) {
  const PartRecord& record = state.parts[part];
  return {.body = state.body_ids.id(record.body),
          .part = state.part_ids.id(part),
          .body_tag = state.bodies[record.body].tag,
          .part_tag = record.tag,
          .point = point,
          .normal = normal,
          .distance = distance};
}

Vec3 cube(double half) { return to_float(DVec3{half, half, half}); }

/// Finds the first part along a line that `test` hits. `test` takes a start, a travel, a target and
/// a greatest fraction, and casts something that fits in `ball`, which is given from the start.
template <class Test>
class FirstHit {
 public:
  FirstHit(const WorldImpl& world, const QueryFilter& filter, const Ray& line, const Ball& ball,
           const Test& test)
      : world_(world),
        filter_(filter),
        line_{line.origin, normalized(line.direction), line.reach},
        ball_(ball),
        test_(test),
        nearest_(line.reach) {}

  /// The search takes its travel in floats, and is widened by their error. Going in legs, each
  /// longer than the last, keeps it narrow near the start of a very long line.
  std::optional<Hit> find() {
    double from = 0, to = 4096;
    while (from < nearest_) {
      const double leg = math::min(to, line_.reach) - from;
      const DVec3 start = line_.origin + ball_.center + line_.direction * from;
      find_parts(world_, start, cube(ball_.radius + leg * rounding),
                 to_float(line_.direction * leg), [&](std::uint32_t part) {
                   consider(part);
                   return static_cast<float>(math::clamp((nearest_ - from) / leg, 0.0, 1.0));
                 });
      from = to;
      to *= 16;
    }
    if (part_ == none) return std::nullopt;
    return hit_on(world_.state, part_, point_, normal_, nearest_);
  }

 private:
  /// Casts along just the stretch of the line that passes the part. That stretch does not depend on
  /// the hits so far, so neither does the answer depend on the order of the search.
  void consider(std::uint32_t part) {
    const std::uint32_t body = world_.state.parts[part].body;
    if (!sees(world_.state, filter_, body)) return;
    const DVec3& anchor = world_.state.motions[body].position;
    const Placed target = place_part(world_, part, anchor);
    const Ball around = ball_around(target);
    const DVec3 start = line_.origin - anchor;
    const double abeam = dot(around.center - ball_.center - start, line_.direction);
    const double enter = math::max(0.0, abeam - around.radius - ball_.radius);
    const double stretch = math::min(line_.reach, abeam + around.radius + ball_.radius) - enter;
    if (stretch <= 0 || enter > nearest_) return;

    const double limit = math::min(1.0, (nearest_ - enter) / stretch + rounding);
    const std::optional<CastHit> hit =
        test_(to_float(start + line_.direction * enter), to_float(line_.direction * stretch),
              target, static_cast<float>(limit));
    if (!hit) return;
    const double distance = enter + stretch * hit->fraction;
    if (distance > nearest_ || (distance == nearest_ && part > part_)) return;
    nearest_ = distance;
    part_ = part;
    point_ = anchor + to_double(hit->point);
    normal_ = hit->normal;
  }

  const WorldImpl& world_;
  const QueryFilter& filter_;
  Ray line_;
  Ball ball_;
  const Test& test_;

  double nearest_;
  std::uint32_t part_ = none;
  DVec3 point_;
  Vec3 normal_;
};

void answer(const WorldImpl& world, const Ray& ray, const QueryFilter& filter,
            std::optional<Hit>& hit) {
  const auto test = [](const Vec3& start, const Vec3& travel, const Placed& target, float limit) {
    return cast_ray(start, travel, target, limit);
  };
  hit = FirstHit(world, filter, ray, {}, test).find();
}

void answer(const WorldImpl& world, const ShapeCast& cast, const QueryFilter& filter,
            std::optional<Hit>& hit) {
  const Placed shape = shape_of(world.state, cast);
  const auto test = [&](const Vec3& start, const Vec3& travel, const Placed& target, float limit) {
    return cast_shape({shape.collider, {start, shape.transform.rotation}}, travel, target, limit);
  };
  const Ray line{cast.position, cast.direction, cast.reach};
  hit = FirstHit(world, filter, line, ball_around(shape), test).find();
}

void answer(const WorldImpl& world, const Overlap& overlap, const QueryFilter& filter,
            std::vector<Hit>& hits) {
  const Placed shape = shape_of(world.state, overlap);
  const Ball ball = ball_around(shape);
  hits.clear();
  const auto consider = [&](std::uint32_t part) {
    if (!sees(world.state, filter, world.state.parts[part].body)) return 1.0f;
    if (const auto found =
            nearest(place_part(world, part, overlap.position), shape, overlap.reach)) {
      hits.push_back(hit_on(world.state, part, overlap.position + to_double(found->on_a),
                            found->normal, found->separation));
    }
    return 1.0f;
  };
  find_parts(world, overlap.position + ball.center, cube(ball.radius + overlap.reach), {},
             consider);
  std::ranges::sort(hits, {}, &Hit::part);
}

template <class Result, class Request>
Result answer_one(const WorldImpl& world, const Request& request, const QueryFilter& filter) {
  const FloatMode mode;
  check(world.state, filter);
  check(world.state, request);
  Result result;
  answer(world, request, filter, result);
  return result;
}

/// Borrows the world's threads, unless another batch has them.
class Loan {
 public:
  explicit Loan(const WorldImpl& world)
      : world_(world), granted_(!world.threads_lent.exchange(true)) {}
  Loan(const Loan&) = delete;
  Loan& operator=(const Loan&) = delete;
  ~Loan() {
    if (granted_) world_.threads_lent = false;
  }

  TaskSystem* tasks() const { return granted_ ? world_.execution.tasks : nullptr; }

 private:
  const WorldImpl& world_;
  bool granted_;
};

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
  parallel_ranges(loan.tasks(), requests.size(), requests_in_a_task,
                  [&](std::size_t begin, std::size_t end) {
                    for (std::size_t i = begin; i < end; ++i)
                      answer(world, requests[i], filter, results[i]);
                  });
}

}  // namespace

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
