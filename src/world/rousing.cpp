// Which bodies the water lets sleep.
#include "water/waves/coast.h"
#include "water/waves/listening.h"
#include "water/waves/wave_index.h"
#include "world/world_impl.h"

namespace keel {
namespace {

/// Each body at rest is looked at once in this time, a few in each step.
constexpr Time round_time = std::chrono::milliseconds(125);
/// m/s. Water slower than this lets a body sleep.
constexpr float stirring_speed = 2e-3f;

Footprint footprint_of(const WorldState& state, std::uint32_t body) {
  const Extent& extent = state.extents[body];
  const Mat3 axes = to_matrix(state.motions[body].rotation);
  const Vec3& half = extent.half;
  const Sym3 spread =
      rotate(axes, Sym3{half.x * half.x, half.y * half.y, half.z * half.z} * (1.0f / 3));
  const float half_height = square_root(3 * spread.yy);
  return {body,       state.motions[body].position + to_double(axes * extent.center),
          spread.xx,  spread.xz,
          spread.zz,  half_height,
          half_height};
}

}  // namespace

void rouse_floaters(WorldImpl& world, Time dt) {
  if (!world.sea || field_of(*world.sea).felt == nullptr) return;
  const WorldState& state = world.state;
  WakeScratch& scratch = world.wakes;
  const auto count = static_cast<std::int64_t>(state.bodies.size());
  const Time start = (state.time - dt) % round_time, end = start + math::min(dt, round_time);
  scratch.footprints.clear();
  for (std::int64_t turn = start * count / round_time; turn < end * count / round_time; ++turn) {
    const auto body = static_cast<std::uint32_t>(turn % count);
    if (state.body_ids.in_use(body) &&
        (state.bodies[body].island != none || state.rests[body].slow > 0)) {
      scratch.footprints.push_back(footprint_of(state, body));
    }
  }
  fit(scratch.washes, scratch.footprints.size());
  feel_waves(field_of(*world.sea), scratch.footprints, scratch.washes, world.execution);
  for (std::size_t i = 0; i < scratch.footprints.size(); ++i) {
    const Footprint& print = scratch.footprints[i];
    const Wash& wash = scratch.washes[i];
    if (length(wash.flow.linear) > stirring_speed &&
        print.center.y - print.below < math::abs(wash.head) &&
        !dry_floor(state.waves, print.center)) {
      world.wake(print.body);
    }
  }
}

bool lies_in_still_water(const WorldImpl& world, std::uint32_t body) {
  const SeaField& field = field_of(*world.sea);
  if (field.coast == nullptr && field.waves->dry.empty()) return false;
  const DVec3& center = world.state.motions[body].position;
  if (dry_floor(*field.waves, center)) return true;
  if (field.current != Vec3{} || world.sea->def().current != Vec3{}) return false;
  const double radius = world.state.extents[body].radius;
  for (const DVec3& way :
       {DVec3{}, DVec3{1, 0, 0}, DVec3{-1, 0, 0}, DVec3{0, 0, 1}, DVec3{0, 0, -1}}) {
    if (!is_becalmed(field, center + way * radius)) return false;
  }
  return true;
}

}  // namespace keel
