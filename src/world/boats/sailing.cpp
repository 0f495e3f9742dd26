// The boats' part of a step.
#include <array>

#include "core/parallel.h"
#include "water/rig/under_way.h"
#include "water/sea_field.h"
#include "world/queries.h"
#include "world/world_impl.h"

namespace keel {
namespace {

constexpr std::size_t boats_in_a_task = 16;

void sail_some(WorldImpl& world, const rig::Elements& elements, std::span<rig::BoatRecord> boats) {
  WorldState& state = world.state;
  std::array<rig::BoatRecord*, boats_in_a_task> awake{};
  std::array<BoatBody, boats_in_a_task> bodies;
  std::array<DVec3, 2 * boats_in_a_task> points;
  std::array<WaterSample, 2 * boats_in_a_task> water;
  std::array<std::optional<Wash>, 2 * boats_in_a_task> washes;
  std::size_t count = 0;
  for (rig::BoatRecord& boat : boats) {
    const BodyRecord& record = state.bodies[boat.body];
    if (!state.is_awake(boat.body) || record.type != BodyType::dynamic) continue;
    const Inertial& inertial = state.inertials[boat.body];
    bodies[count] = {world.midway[boat.body],
                     {inertial.mass, inertial.inertia},
                     record.center_of_mass,
                     state.hull_parts[state.first_hulls[boat.body]].scales,
                     world.hydrodynamics.wash(boat.body)};
    rig::place_gauges(boat, bodies[count], std::span(points).subspan(2 * count).first<2>(),
                      std::span(washes).subspan(2 * count).first<2>());
    awake[count++] = &boat;
  }
  sample_sea(field_of(*world.sea), std::span(points).first(2 * count), water, world.execution.simd,
             washes);

  for (std::size_t i = 0; i < count; ++i) {
    const std::uint32_t index = awake[i]->body, hull = state.first_hulls[index];
    const auto [load, busy] = rig::sail_on(state.boats.flotilla, *awake[i], bodies[i], elements,
                                           std::span(water).subspan(2 * i).first<2>());
    state.water_loads[hull] = state.water_loads[hull] + load;
    if (busy) state.rests[index] = {};
  }
}

}  // namespace

void trim_hulls(WorldImpl& world) {
  WorldState& state = world.state;
  for (const rig::BoatRecord& boat : state.boats.flotilla.boats) {
    const float slamming = state.water_scales.at(boat.body).slamming * rig::slamming_left(boat);
    if (state.hull_parts[state.first_hulls[boat.body]].scales.slamming == slamming) continue;
    state.for_each_hull(
        boat.body, [&](std::uint32_t hull) { state.hull_parts[hull].scales.slamming = slamming; });
  }
}

void sail_boats(WorldImpl& world, Time dt) {
  const std::span boats(world.state.boats.flotilla.boats);
  if (boats.empty()) return;
  world.state.boats.wind.forget_gusts(world.state.time - dt);
  const rig::Elements elements = rig::elements_of(*world.sea, world.state.boats.wind, dt);
  parallel_ranges(world.execution.tasks, boats.size(), boats_in_a_task,
                  [&](std::size_t begin, std::size_t end) {
                    sail_some(world, elements, boats.subspan(begin, end - begin));
                  });
}

void sound_anchors(WorldImpl& world) {
  if (!world.sea) return;
  rig::take_soundings(world.state.boats.flotilla, *world.sea,
                      [&](const DVec3& point, double reach) -> std::optional<double> {
                        const std::optional<double> drop =
                            distance_to_static(world, {point, {0, -1, 0}, reach});
                        return drop ? std::optional(point.y - *drop) : std::nullopt;
                      });
}

}  // namespace keel
