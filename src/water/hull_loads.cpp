// The water's load on hulls, one in each lane. Hulls in a batch share their shape, so that every
// triangle's data is a broadcast and nothing is gathered or summed across lanes.
#include "water/hull_loads.h"

#include "core/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "water/hull_loads.cpp"
#include <hwy/foreach_target.h>

#include "core/motion-inl.h"
#include "water/resistance-inl.h"

HWY_BEFORE_NAMESPACE();
namespace keel::HWY_NAMESPACE {
namespace {

/// The floats of a HullPart.
struct Mounting {
  Float3 position;
  Quaternion<Float> rotation;
  Float buoyancy, drag, friction, added_mass, wave_damping, slamming, righting;
};

/// Everything that the faces give, in the hull's frame and for each kg/m³.
struct FaceSums {
  WetSums<Float> wet;
  Float6 pressure;  ///< Over gravity.
  Impact impact;

  KEEL_INLINE void scale(Float k) {
    *this = {{wet.added_mass * k, wet.area_vector * k, wet.area_moment * k, wet.area * k},
             pressure * k,
             {impact.force * k, impact.swept * k}};
  }
};

KEEL_INLINE FaceSums sum_faces(const HullData& hull, const Float* heads, float margin,
                               const Float6& relative, float gravity) {
  const Float suction = suction_of(hull, heads, relative.linear, gravity);
  FaceSums sums{};
  WetFaces wet;
  for (std::size_t begin = 0; begin < hull.faces.size(); begin += WetFaces::capacity) {
    const std::size_t end = HWY_MIN(begin + WetFaces::capacity, hull.faces.size());
    clip_faces(hull, begin, end, heads, margin, wet, sums.pressure);
    add_wet_sums(hull, wet, sums.wet);
    add_impact(hull, wet, relative, suction, sums.impact);
  }
  return sums;
}

/// What a part's neighbours leave it of its added mass and drag.
struct Exposure {
  Float3 drag, added_mass;

  KEEL_INLINE void scale(Symmetric6<Float>& added) const {
    for (int axis = 0; axis < 3; ++axis) {
      const Float root = square_root(added_mass[axis]);
      for (int other = 0; other < 6; ++other)
        added(axis, other) = added(axis, other) * (other == axis ? added_mass[axis] : root);
    }
  }
  KEEL_INLINE Float drag_at(const Float3& v) const {
    const Float3 hidden{1.0f - drag.x, 1.0f - drag.y, 1.0f - drag.z};
    return 1.0f - dot(hidden, Float3{v.x * v.x, v.y * v.y, v.z * v.z}) / (dot(v, v) + tiny);
  }
};

float wetting_margin(const HullLoadJob& job) {
  return job.field->gravity * job.dt * job.dt + 1e-6f;
}

void compute_batch(const HullLoadJob& job, const HullData& hull, int cascades, const Batch& batch) {
  const SeaField& field = *job.field;
  const float dt = job.dt;
  Batch bodies = batch;
  for (int lane = 0; lane < lanes; ++lane) bodies.index[lane] = job.parts[batch[lane]].body;
  const auto part = gather<Mounting>([&](int lane) { return &job.parts[batch[lane]].position; });
  const Attitude attitude = gather_attitude(job.motions, bodies);

  const Quaternion<Float> rotation = attitude.rotation;
  const Float3 arm = rotate(rotation, part.position + rotate(part.rotation, splat(hull.centroid)));
  Placement place;
  place.axes = to_matrix(rotation * part.rotation);
  place.count = batch.count;
  const PerLane3 arms(arm);
  PerLane3 velocities;
  PerLane heights;
  for (int lane = 0; lane < lanes; ++lane) {
    // The sea is at the end of the step, by when the current has carried it half a step further.
    const Motion& motion = job.motions[bodies[lane]];
    place.anchors[lane] =
        motion.position + to_double(arms[lane]) + to_double(field.current) * (dt / 2);
    heights[lane] = static_cast<float>(place.anchors[lane].y);
    velocities.set(lane, to_float(motion.velocity));
  }
  place.height = heights.joined();

  Float heads[max_hull_vertices];
  Float6 flow{};
  if (cascades > 0) {
    flow = read_waves(hull, field, cascades, place, dt / 2, heads);
  } else {
    read_calm(hull, place, heads);
  }
  flow.linear += splat(field.current);
  Mask stirred = Float(cascades > 0 ? 1.0f : 0.0f) > 0.0f;
  if (job.washes != nullptr) {
    const auto wash =
        gather<WashOf<Float>>([&](int lane) { return job.washes + job.slots[bodies[lane]]; });
    stirred = stirred | add_wash(hull, place, wash, arm, dt / 2, heads, flow);
  }

  const Matrix3<Float> to_hull = transposed(place.axes);
  const Float6 world_relative = motion_at(Float6{velocities.joined(), attitude.spin}, arm) - flow;
  const Float6 relative = to_hull * world_relative;
  FaceSums faces = sum_faces(hull, heads, wetting_margin(job), relative, field.gravity);
  const auto exposure =
      gather<Exposure>([&](int lane) { return &job.parts[batch[lane]].drag_by_axis; });
  exposure.scale(faces.wet.added_mass);
  faces.impact.force = faces.impact.force * exposure.drag_at(relative.linear);
  faces.impact.swept = faces.impact.swept * exposure.drag_at(relative.linear);
  if (!field.waves->dry.empty()) faces.scale(share_in_water(hull, place, field.waves->dry));
  const Float3 wet_center = faces.wet.area_moment / (faces.wet.area + tiny);

  const HullMemoryOf<Float> memory = gather(job.memories, batch);
  const Mask unknown = memory.added_mass(0, 0) < 0.0f;
  const Float6 flow_change = select(unknown, Float6{}, flow - memory.flow);
  scatter(HullMemoryOf<Float>{faces.wet.added_mass, flow}, job.memories, batch);

  // Drag and friction are implicit along the way that they push, so they can stop a hull but never
  // reverse it: the matrix is f fᵀ over their power.
  const Slip slip = Slip::of(hull, wet_center, relative);
  const Float6 resistance =
      pressure_drag(faces.impact, slip, relative) * (part.drag * field.density) +
      skin_friction(hull, faces.wet.area, slip) * (part.friction * field.density);
  const Float power = -dot(resistance, relative);
  const Float6 world_resistance = place.axes * resistance;
  const Symmetric6<Float> drag_matrix = outer(world_resistance, where(power > tiny, 1.0f / power));

  const Float added_density = part.added_mass * field.density;
  const Float6 inertial = entrainment(faces.wet.added_mass, memory.added_mass, unknown, relative,
                                      to_hull * flow_change, part.slamming, dt) +
                          turning_force(faces.wet.added_mass, to_hull * attitude.spin,
                                        to_hull * (velocities.joined() - flow.linear), dt);
  const Symmetric6<Float> added = rotate(place.axes, faces.wet.added_mass);

  Float6 pressure = place.axes * faces.pressure;
  // Still water pushes straight up. Rounding would make a hull creep.
  pressure.linear.x = where(stirred, pressure.linear.x);
  pressure.linear.z = where(stirred, pressure.linear.z);
  pressure.angular.y = where(stirred, pressure.angular.y);
  const Float3 ahead = to_matrix(rotation).z;
  pressure.angular +=
      ahead * (dot(acting_at(pressure, arm).angular, ahead) * (part.righting - 1.0f));
  const Float weight_density = part.buoyancy * (field.density * field.gravity);
  const Symmetric3<Float> spread = rotate(place.axes, splat(hull.spread));
  const Waterplane plane{max(-dot(place.up(), faces.wet.area_vector), 0.0f),
                         place.axes * wet_center, spread.xx, spread.zz, spread.xz};
  const Symmetric6<Float> waves = plane.wave_damping(
      max(pressure.linear.y, 0.0f) + added(1, 1), field.gravity, part.wave_damping * field.density);

  // Wave damping and buoyancy follow the implicit midpoint rule, which adds no damping of its own.
  const Float6 force =
      pressure * weight_density + (world_resistance + (place.axes * inertial) * added_density -
                                   waves * (world_relative + flow_change * 0.5f));
  const Symmetric6<Float> damping =
      drag_matrix + waves * 0.5f +
      plane.stiffness(weight_density * max(part.righting, 1.0f) * (dt / 4));
  scatter(LoadOf<Float>{acting_at(force, arm), acting_at(added * added_density, arm),
                        acting_at(damping, arm)},
          job.loads, batch);
}

}  // namespace

void compute_hull_loads(const HullLoadJob& job, std::span<const std::uint32_t> parts) {
  const HullData& hull = job.parts[parts[0]].hull->data();
  const int cascades = felt_cascades(hull, *job.field);
  const float dry_above = highest_surface(*job.field) + wetting_margin(job) + hull.radius;
  const float centroid_squared = keel::dot(hull.centroid, hull.centroid);

  std::uint32_t waiting[lanes];
  std::size_t count = 0;
  for (const std::uint32_t index : parts) {
    const HullPart& part = job.parts[index];
    const Motion& motion = job.motions[part.body];
    const double clearance = motion.position.y - dry_above;
    // (a + b)² ≤ 2 (a² + b²) bounds the centroid's distance from the centre of mass.
    const float reach_squared = 2 * (keel::dot(part.position, part.position) + centroid_squared);
    if (clearance > 0 && clearance * clearance > reach_squared) {
      job.memories[index] = {Sym6{}, Vec6{}};
      job.loads[index] = {};
      continue;
    }
    waiting[count++] = index;
    if (count == lanes) {
      compute_batch(job, hull, cascades, Batch(waiting, count));
      count = 0;
    }
  }
  if (count > 0) compute_batch(job, hull, cascades, Batch(waiting, count));
}

}  // namespace keel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace keel {
void compute_hull_loads(const HullLoadJob& job, std::span<const std::uint32_t> parts, Simd simd) {
  KEEL_KERNEL(compute_hull_loads)[simd](job, parts);
}
}  // namespace keel
#endif
