// The buoyancy of a space that parts enclose. The sea is taken as a plane through four probes.
#include "water/flooding/voyage.h"

namespace keel {
namespace {

/// Stands for the waves that it makes as it heaves, pitches and rolls.
constexpr float damping_ratio = 0.15f;

/// From a chamber's centre to its probes: along the world's x and z, as far as it spreads.
std::pair<float, float> probe_reach(const Voyage& voyage, const Chamber& chamber) {
  const Sym3 spread = rotate(voyage.axes, chamber.measures.spread);
  return {square_root(2 * spread.xx), square_root(2 * spread.zz)};
}

}  // namespace

void probe_hollows(const Voyage& voyage, std::vector<DVec3>& probes) {
  for (const std::uint32_t index : voyage.interior.hollows) {
    const DVec3 center = voyage.in_world(voyage.interior[index].measures.center);
    const auto [x, z] = probe_reach(voyage, voyage.interior[index]);
    for (const Vec3& offset : {Vec3{x, 0, 0}, Vec3{-x, 0, 0}, Vec3{0, 0, z}, Vec3{0, 0, -z}})
      probes.push_back(center + to_double(offset));
  }
}

void float_hollows(const Voyage& voyage, const WaterSample* samples, Load& load) {
  const float density = voyage.state.status.density,
              weight_density = density * voyage.sea->gravity();
  for (const std::uint32_t index : voyage.interior.hollows) {
    const Chamber& chamber = voyage.interior[index];
    const float heights[] = {samples[0].height, samples[1].height, samples[2].height,
                             samples[3].height};
    const Vec3 flow = ((samples[0].velocity + samples[1].velocity) +
                       (samples[2].velocity + samples[3].velocity)) /
                      4;
    samples += 4;
    const auto [x, z] = probe_reach(voyage, chamber);
    const Vec3 normal = normalized(
        Vec3{(heights[1] - heights[0]) / (2 * x), 1, (heights[3] - heights[2]) / (2 * z)});
    const double depth = ((heights[0] + heights[1]) + (heights[2] + heights[3])) / 4 -
                         voyage.in_world(chamber.measures.center).y;
    const float radius = length(chamber.measures.high - chamber.measures.low);
    const float level = math::clamp(static_cast<float>(depth) * normal.y, -radius, radius);
    const Sounding found = sound(chamber, transposed(voyage.axes) * normal, level, voyage.simd);
    if (found.volume <= 0) continue;

    const Vec3 arm = voyage.arm(chamber.measures.center + found.moment / found.volume);
    load.force = load.force + acting_at(Vec6{normal * (found.volume * weight_density), {}}, arm);

    // Its stiffness and damping follow the implicit midpoint rule, as a hull's do.
    const float stiffness = math::max(found.area, 0.0f) * weight_density;
    const float damping = 2 * damping_ratio * square_root(stiffness * found.volume * density);
    const Sym6 rise = acting_at(from_blocks<float>({0, 1, 0}, {}, {z * z / 2, 0, x * x / 2}),
                                voyage.arm(chamber.measures.center));
    const Motion& motion = voyage.body.motion;
    load.force = load.force - rise * Vec6{to_float(motion.velocity) - flow, motion.spin} * damping;
    load.damping = load.damping + rise * (stiffness * voyage.dt / 4 + damping / 2);
  }
}

}  // namespace keel
