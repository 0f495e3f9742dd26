// What flood water does to the ship that carries it.
#include "water/flooding/voyage.h"

namespace keel {
namespace {

/// Sloshing takes as much energy as if the surface lagged by this share of the slosh time.
constexpr float slosh_lag = 0.15f;

struct WaterSums {
  float mass = 0;
  Vec3 moment{};
  Sym3 inertia{};
  Sym3 surfaces{};  ///< Their areas times their compartments' spreads.
};

/// In the body's frame, about its centre of mass.
WaterSums sum_pools(const FloodState& state, const Vec3& center_of_mass) {
  WaterSums sums;
  for (std::uint32_t i = 0; i < state.pools.size(); ++i) {
    const Pool& pool = state.pools[i];
    if (pool.water == 0) continue;
    const Chamber::Measures& measures = (*state.interior)[i].measures;
    const auto mass = static_cast<float>(cubic_metres(pool.water) * state.status.density);
    const Vec3 arm = pool.center - center_of_mass;
    sums.mass += mass;
    sums.moment += arm * mass;
    sums.inertia = sums.inertia + (point_inertia(arm) + measures.swirl) * mass;
    sums.surfaces = sums.surfaces + measures.spread * pool.area;
  }
  return sums;
}

/// Takes v to r × v.
Mat3 crossing(const Vec3& r) { return {{0, r.z, -r.y}, {-r.z, 0, r.x}, {r.y, -r.x, 0}}; }

Sym6 as_matrix(const WaterSums& sums, const Mat3& axes) {
  return from_blocks<float>({sums.mass, sums.mass, sums.mass}, crossing(axes * sums.moment),
                            rotate(axes, sums.inertia));
}

}  // namespace

float feel_gravity(const Voyage& voyage) {
  FloodState::Status& status = voyage.state.status;
  const DVec3& velocity = voyage.body.motion.velocity;
  // Water follows a ship's acceleration only as fast as it can slosh, so a knock does not throw it.
  // It follows gravity at once, so that it lies level however the ship rolls.
  const Vec3 gained = status.tracking != 0 ? to_float(velocity - status.velocity) : Vec3{};
  const float time = voyage.interior.slosh_time;
  status.acceleration = (status.acceleration * time + gained) / (time + voyage.dt);
  if (status.water == 0 || dot(status.acceleration, status.acceleration) < 1e-16f)
    status.acceleration = {};
  status.velocity = velocity;
  status.tracking = status.water > 0 ? 1 : 0;

  const Vec3 lift = status.acceleration - voyage.body.gravity;
  const float size = length(lift);
  if (size > 1e-4f) status.up = transposed(voyage.axes) * (lift / size);
  return size;
}

Sym6 flood_mass(const FloodState& state, const Vec3& center_of_mass, const Mat3& axes) {
  return as_matrix(sum_pools(state, center_of_mass), axes);
}

Load flood_load(const Voyage& voyage) {
  const FloodState& state = voyage.state;
  if (state.status.water == 0) return {};
  const WaterSums sums = sum_pools(state, voyage.body.center_of_mass);
  const Vec3 &spin = voyage.body.motion.spin, arm = voyage.axes * (sums.moment / sums.mass);
  // The water's centre swings round the ship's. That fades if a step is too long to follow it.
  const Vec3 swing =
      cross(spin, cross(spin, arm)) / (1 + dot(spin, spin) * math::square(voyage.dt));
  Load load{acting_at(Vec6{(voyage.body.gravity - swing) * sums.mass, {}}, arm),
            as_matrix(sums, voyage.axes)};

  // A tilt moves the water by ρ g I for each radian. Taking a step's worth of that implicitly too
  // keeps a light shell steady about heavy water.
  const Sym3 stiffness = rotate(voyage.axes * crossing(state.status.up), sums.surfaces) *
                         (state.status.density * voyage.gravity);
  const float lag = slosh_lag * voyage.interior.slosh_time;
  load.force.angular -= stiffness * spin * lag;
  load.damping = from_blocks<float>({}, {}, stiffness * (lag + voyage.dt));
  return load;
}

}  // namespace keel
