// Whether points are in water: the sea's, or a compartment's.
#include <algorithm>

#include "core/parallel.h"
#include "water/flooding/sounding.h"
#include "world/queries.h"
#include "world/search.h"

namespace keel {
namespace {

constexpr std::size_t points_in_a_task = 64;

/// The innermost body about a point decides, since cargo lies within its ship.
struct Enclosure {
  std::uint32_t body = none;
  std::optional<std::uint32_t> compartment{};

  bool yields_to(const WorldState& state, std::uint32_t other) const {
    return body == none || std::pair(state.extents[other].radius, other) <
                               std::pair(state.extents[body].radius, body);
  }
};

Wetness wetness_at(const WorldImpl& world, const DVec3& point, double sea_depth) {
  const WorldState& state = world.state;
  Enclosure found;
  if (!state.floods.vessels.empty()) {
    Sweep place{{point, {}, {}}};
    find_bodies(world, {&place, 1}, [&](std::size_t, std::uint32_t body) {
      const Flood* flood = state.floods.find(body);
      if (flood == nullptr || !found.yields_to(state, body)) return 1.0f;
      if (const auto compartment = flood->compartment_at(in_body(state, body, point)))
        found = {body, compartment};
      return 1.0f;
    });
  }
  double depth = sea_depth;
  if (found.compartment) {
    const FloodState& flood = state.floods.find(found.body)->state();
    const Pool& pool = flood.pools[*found.compartment];
    const float under = dot(flood.status.up, pool.surface - in_body(state, found.body, point));
    depth = pool.water > 0 ? double{under} + pool.pressure : 0;
  }
  if (depth > 0) {
    find_parts(world, point, {}, {}, [&](std::uint32_t part) {
      const std::uint32_t body = state.parts[part].body;
      if (state.bodies[body].sensor == 0 && found.yields_to(state, body) &&
          is_in_part(state, part, point)) {
        found = {body, {}};
        depth = 0;
      }
      return 1.0f;
    });
  }
  return {depth > 0, static_cast<float>(math::max(depth, 0.0)),
          found.compartment ? state.body_ids.id(found.body) : BodyId{},
          found.compartment.value_or(0)};
}

void answer(const WorldImpl& world, std::span<const DVec3> points, Wetness* results) {
  WaterSample samples[points_in_a_task];
  if (world.sea)
    world.sea->sample(points, {samples, points.size()}, {.simd = world.execution.simd});
  for (std::size_t i = 0; i < points.size(); ++i)
    results[i] = wetness_at(world, points[i], world.sea ? samples[i].height - points[i].y : 0);
}

}  // namespace

bool is_in_part(const WorldState& state, std::uint32_t index, const DVec3& point) {
  const PartRecord& part = state.parts[index];
  const Vec3 local =
      rotate(inverse(part.rotation), in_body(state, part.body, point) - part.position);
  // A search finds only the first part of a cut shape that is still whole.
  const std::uint32_t whole = state.damage.whole_of(part.body);
  const Shape& shape = state.shape(whole != none ? whole : part.shape).shape;
  if (const auto* box = std::get_if<Box>(&shape.source())) {
    const Vec3 beyond = math::abs(local) - box->size / 2;
    return beyond.x < 0 && beyond.y < 0 && beyond.z < 0;
  }
  const Mesh& hull = shape.hull();
  int crossings = 0;
  for (const auto& [a, b, c] : hull.triangles) {
    crossings += ray_crossing(
        {to_double(hull.vertices[a]), to_double(hull.vertices[b]), to_double(hull.vertices[c])},
        to_double(local));
  }
  return crossings > 0;
}

void World::wetness(std::span<const DVec3> points, std::span<Wetness> results) const {
  const FloatMode mode;
  if (points.size() != results.size()) throw Error("there must be one result for each point");
  for (const DVec3& point : points) require_within(point, max_distance, "a point");
  const Loan loan(*impl_);
  parallel_ranges(loan.tasks(), points.size(), points_in_a_task,
                  [&](std::size_t begin, std::size_t end) {
                    answer(*impl_, points.subspan(begin, end - begin), &results[begin]);
                  });
}

Wetness World::wetness(const DVec3& point) const {
  Wetness result;
  wetness({&point, 1}, {&result, 1});
  return result;
}

}  // namespace keel
