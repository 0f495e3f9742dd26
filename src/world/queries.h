// What queries and characters share.
#pragma once

#include <cstdint>

#include "keel/query.h"
#include "world/world_impl.h"

namespace keel {

inline bool sees(const WorldState& state, const QueryFilter& filter, std::uint32_t body) {
  const BodyRecord& record = state.bodies[body];
  return (record.filter.layers & filter.mask) != 0 && (filter.sensors || record.sensor == 0) &&
         !(filter.ignore && filter.ignore.index == body);
}

inline Hit hit_on(const WorldState& state, std::uint32_t body, std::uint32_t part,
                  const DVec3& point, const Vec3& normal, double distance) {
  if (!state.damage.assemblies.empty()) part = part_met(state, part, point);
  return {.body = state.body_ids.id(body),
          .part = state.part_ids.id(part),
          .body_tag = state.bodies[body].tag,
          .part_tag = state.parts[part].tag,
          .point = point,
          .normal = normal,
          .distance = distance};
}

/// How far a valid ray goes before it meets a static body that is not a sensor.
std::optional<double> distance_to_static(const WorldImpl& world, const Ray& ray);

/// The world's threads serve one batch of queries at a time. Any other runs on its caller's.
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

struct Ball {
  DVec3 center{};
  double radius = 0;
};

/// Holds the shape with a little room to spare.
Ball ball_around(const Placed& shape);

}  // namespace keel
