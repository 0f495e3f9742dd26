// Making a Flood, and reading and setting its water.
#include "water/flooding/flood.h"

#include <algorithm>

#include "core/checks.h"
#include "core/float_mode.h"

namespace keel {
namespace {

static_assert(sizeof(Pool) == 56 && sizeof(FloodState::Status) == 80 && sizeof(Pump) == 16,
              "Padding would make the hash differ from run to run.");

Flood made_for(const FloodDef& def, std::span<const HullPiece> hull) {
  const FloatMode mode;
  for (const HullPiece& piece : hull) {
    if (piece.shape == nullptr) throw Error("each piece of a hull needs a shape");
    require_finite(piece.position, "a piece's position");
    checked_rotation(piece.rotation, "a piece's rotation");
  }
  auto interior = lay_out(def.compartments, hull);
  return fit_out(def, std::move(interior), bounds_of(hull));
}

Pool starting_pool(const CompartmentDef& def, const Chamber& chamber, std::size_t index) {
  require_not_negative(def.water, "water");
  require_between(def.fill, 0, 1, "fill");
  if (def.water > 0 && def.fill > 0) throw Error("give water or fill, not both");
  const double capacity = chamber.measures.volume * def.permeability;
  if (def.water > capacity * 1.00001) {
    throw Error("water is " + to_text(def.water) + " cubic metres, but " +
                compartment_label(chamber.name, index) + " holds " + to_text(capacity));
  }
  return {.water = drops_in(math::min(def.water + def.fill * capacity, capacity)),
          .capacity = math::max<std::int64_t>(drops_in(capacity), 1),
          .center = chamber.measures.center,
          .surface = chamber.measures.center};
}

}  // namespace

Flood fit_out(const FloodDef& def, std::shared_ptr<const Interior> interior, const Bounds& hull) {
  if (def.plating) require_not_negative(*def.plating, "plating");
  require_between(def.max_holes, 0, max_openings / 2.0, "max_holes");
  FloodState state{std::move(interior), {}, {}, {}, {}, {}};
  state.status.plating =
      def.plating.value_or(static_cast<float>(hull.size()[longest_axis(hull.size())] / 1000));
  state.status.max_holes = def.max_holes;
  state.status.automatic_holes = def.automatic_holes ? 1 : 0;
  state.pools.reserve(state.interior->chambers.size());
  double capacity = 0;
  for (const CompartmentDef& compartment : def.compartments) {
    for (std::size_t i = 0; i < compartment.count; ++i) {
      const auto index = static_cast<std::uint32_t>(state.pools.size());
      capacity += (*state.interior)[index].measures.volume;
      require_between(capacity, 0, max_flood_volume, "the compartments' volume");
      state.pools.push_back(starting_pool(compartment, (*state.interior)[index], index));
      state.status.water += state.pools.back().water;
    }
  }
  settle(state, {0, 1, 0});

  Flood flood = FloodAccess::make(std::move(state));
  for (const HoleDef& hole : def.holes) flood.add_hole(hole);
  for (const DoorDef& door : def.doors) flood.add_door(door);
  for (const Pump& pump : def.pumps) flood.add_pump(pump);
  // A ship that is built with holes has not been holed.
  for (Opening& hole : FloodAccess::state(flood).holes) hole.fresh = 0;
  FloodAccess::state(flood).status.fresh = 0;
  return flood;
}

void require_index(std::uint32_t index, std::size_t count, const char* thing) {
  if (index < count) return;
  throw Error("there is no " + std::string(thing) + " " + std::to_string(index) +
              ": the ship has " + std::to_string(count));
}

void require_compartment(const FloodState& state, std::uint32_t index) {
  require_index(index, state.pools.size(), "compartment");
  if (state.pools[index].capacity > 0) return;
  throw Error(compartment_label((*state.interior)[index].name, index) +
              " has gone with another piece of the ship");
}

Flood::Flood(FloodState state) : state_(std::move(state)) {}
Flood::Flood(const FloodDef& def, const Shape& hull) : Flood(def, {{HullPiece{&hull}}}) {}
Flood::Flood(const FloodDef& def, std::span<const HullPiece> hull) : Flood(made_for(def, hull)) {}

double Flood::volume() const {
  const FloatMode mode;
  return cubic_metres(state_.status.water);
}

CompartmentState Flood::compartment(std::uint32_t index) const {
  const FloatMode mode;
  require_index(index, state_.pools.size(), "compartment");
  const Pool& pool = state_.pools[index];
  return {cubic_metres(pool.water),
          cubic_metres(pool.capacity),
          pool.inflow,
          pool.center,
          pool.surface,
          state_.status.up,
          pool.water > 0 ? pool.area : 0};
}

const std::string& Flood::name(std::uint32_t compartment) const {
  require_index(compartment, state_.pools.size(), "compartment");
  return (*state_.interior)[compartment].name;
}

std::optional<std::uint32_t> Flood::find(std::string_view name) const {
  for (std::uint32_t i = 0; i < state_.pools.size() && !name.empty(); ++i) {
    if ((*state_.interior)[i].name == name) return i;
  }
  return {};
}

std::optional<std::uint32_t> Flood::compartment_at(const Vec3& point) const {
  const FloatMode mode;
  return state_.interior->chamber_at(to_double(point));
}

double Flood::add_water(std::uint32_t compartment, double volume) {
  const FloatMode mode;
  require_index(compartment, state_.pools.size(), "compartment");
  require_finite(volume, "water");
  Pool& pool = state_.pools[compartment];
  const std::int64_t drops = math::clamp(drops_in(volume), -pool.water, pool.capacity - pool.water);
  if (drops == 0) return 0;
  pour(pool, drops, state_.status.up);
  state_.status.water += drops;
  level_pool((*state_.interior)[compartment], pool, state_.status.up, Simd::best);
  return cubic_metres(drops);
}

Mesh Flood::compartment_mesh(std::uint32_t compartment) const {
  const FloatMode mode;
  require_index(compartment, state_.pools.size(), "compartment");
  return to_mesh(surface_of((*state_.interior)[compartment].skin()));
}

Mesh Flood::water_mesh(std::uint32_t compartment) const {
  const FloatMode mode;
  require_index(compartment, state_.pools.size(), "compartment");
  const Pool& pool = state_.pools[compartment];
  if (pool.water == 0) return {};
  const Chamber& chamber = (*state_.interior)[compartment];
  const DVec3 up = to_double(state_.status.up);
  const HalfSpace under{up, dot(up, to_double(pool.surface))};
  return to_mesh(surface_of(clipped(chamber.skin(), {&under, 1}, tolerance_for(chamber.bounds()))));
}

}  // namespace keel
