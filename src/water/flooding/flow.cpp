// Turns a ship's holes, doors and rims into a network, and moves its water in whole drops.
#include <algorithm>
#include <cmath>
#include <utility>

#include "water/flooding/voyage.h"
#include "water/sea_field.h"

namespace keel {
namespace {

/// Metres. With no greater drop in head anywhere, a ship may sleep.
constexpr double restless_drop = 1e-3;
/// The sea is read at holes this often, or twenty times a wave. The ship's own motion counts at
/// once.
constexpr float reading_interval = 0.045f;

/// How far a way's slot runs below and above its position.
std::pair<double, double> span_of(const Way& way, const Vec3& up) {
  const Opening& opening = *way.opening;
  if (way.own == nullptr) return {0, opening.area / opening.normal.y};
  const float slant = math::max(1 - math::square(dot(opening.normal, up)), 0.0f);
  const double half = std::sqrt(opening.area * opening.open * slant) / 2;
  return {half, half};
}

/// The height of the sea's head at a point. The waves' share fades with depth.
float sea_level(const Sea& sea, double y, const WaterSample& sample) {
  const auto depth = static_cast<float>(sample.height - y);
  if (depth <= 0 || sample.height == 0) return sample.height;
  const auto wavenumber = math::square(float(2 * pi) / sea.def().wave_period) / sea.gravity();
  const float root = math::max(1 - wavenumber * depth / 4, 0.0f);
  return sample.height * math::square(root * root);
}

/// How far the sea's head is above a way, or far below it if the sea cannot reach it.
double sea_head(const Voyage& voyage, const Way& way, const FloodTask& task) {
  const bool read = way.probe != outboard;
  if (voyage.sea == nullptr || (way.own == nullptr && !read)) return -1e30;
  const double y = voyage.height_of(way.opening->position);
  const float level = read ? sea_level(*voyage.sea, y, task.samples[way.probe]) : way.own->sea;
  if (way.own != nullptr) way.own->sea = level;
  return level - y;
}

/// Moves as much as the one has and the other has room for. Returns that.
std::int64_t transfer(FloodState& state, std::uint32_t from, std::uint32_t to, std::int64_t drops) {
  if (drops < 0) return -transfer(state, to, from, -drops);
  if (from != outboard) drops = math::min(drops, state.pools[from].water);
  if (to != outboard) drops = math::min(drops, state.pools[to].capacity - state.pools[to].water);
  for (const auto& [index, gain] : {std::pair(from, -drops), std::pair(to, drops)}) {
    if (index == outboard) continue;
    pour(state.pools[index], gain, state.status.up);
    state.status.water += gain;
  }
  return drops;
}

std::uint32_t cell_for(const Voyage& voyage, std::uint32_t compartment, FloodTask& task) {
  std::uint32_t& index = task.cell_of[compartment];
  if (index != outboard) return index;
  Pool& pool = voyage.state.pools[compartment];
  Gauge& gauge = task.gauges[compartment];
  if (pool.water == 0)
    gauge = level_pool(voyage.interior[compartment], pool, voyage.state.status.up, voyage.simd);
  task.network.cells.push_back({compartment, gauge, cubic_metres(pool.water),
                                cubic_metres(pool.capacity - pool.water),
                                gauge.level + pool.pressure, pool.area, is_full(pool)});
  return index = static_cast<std::uint32_t>(task.network.cells.size() - 1);
}

/// Adds a way to the network, unless both of its sides are dry.
void add_passage(const Voyage& voyage, Way& way, double root_two_g, FloodTask& task) {
  const Opening& opening = *way.opening;
  const FloodState& state = voyage.state;
  const bool door = opening.beyond != outboard;
  const auto [below, above] = span_of(way, state.status.up);
  const double height = dot(to_double(state.status.up), to_double(opening.position));
  const double sea = door ? 0 : height + sea_head(voyage, way, task);
  double low = height - below, high = height + above;
  const auto holds_water_above = [&](std::uint32_t compartment) {
    const Pool& pool = state.pools[compartment];
    return pool.water > 0 && (is_full(pool) || task.gauges[compartment].level > low);
  };
  if (!holds_water_above(opening.compartment) &&
      !(door ? holds_water_above(opening.beyond) : sea > low))
    return;

  const std::uint32_t inner = cell_for(voyage, opening.compartment, task);
  const std::uint32_t outer = door ? cell_for(voyage, opening.beyond, task) : outboard;
  const Gauge &a = task.gauges[opening.compartment], &b = door ? task.gauges[opening.beyond] : a;
  const double floor = math::max(a.bottom, b.bottom);
  const double ceiling = math::max(math::min(a.top, b.top), floor);
  low = math::clamp(low, floor, ceiling);
  if (way.own != nullptr) high = math::min(high, ceiling);
  const double area = double{opening.area} * opening.open * voyage.body.flood_rate;
  task.network.passages.push_back({inner, outer, sea, low,
                                   math::max(high, low + 1e-5 * (a.top - a.bottom)),
                                   area * opening.discharge * root_two_g * voyage.dt});
  task.in_network.push_back(&way);
}

/// Water passes through a full compartment only as fast as room is made, so this takes some turns.
void pass_drops(FloodState& state, std::span<Way* const> ways) {
  bool moved = true, waiting = true;
  for (std::size_t turn = 0; moved && waiting && turn < 2 * ways.size() + 4; ++turn) {
    moved = waiting = false;
    for (Way* way : ways) {
      if (way->drops == 0) continue;
      const std::int64_t drops =
          transfer(state, way->opening->beyond, way->opening->compartment, way->drops);
      way->drops -= drops;
      way->passed += drops;
      moved = moved || drops != 0;
      waiting = waiting || way->drops != 0;
    }
  }
}

/// The sea that comes aboard must be brought to the ship's speed. What leaves takes its own away.
void add_inflow_drag(const Voyage& voyage, const FloodTask& task, Load& load) {
  float rate = 0;
  Vec3 moment;
  for (const Way* way : task.in_network) {
    if (way->opening->beyond != outboard || way->passed <= 0) continue;
    const auto flow = static_cast<float>(cubic_metres(way->passed));
    rate += flow;
    moment += way->opening->position * flow;
  }
  if (rate == 0 || voyage.sea == nullptr) return;
  const Motion& motion = voyage.body.motion;
  const Vec3 arm = voyage.arm(moment / rate);
  const Vec3 slip = to_float(motion.velocity) + cross(motion.spin, arm) - voyage.sea->def().current;
  rate *= voyage.state.status.density / voyage.dt;
  load.force = load.force + acting_at(Vec6{slip * -rate, {}}, arm);
  load.damping = load.damping + acting_at(rigid_mass(rate, Sym3{}), arm);
}

}  // namespace

void find_ways(const Voyage& voyage, FloodTask& task) {
  float& next_reading = voyage.state.status.next_reading;
  const bool due = voyage.sea != nullptr && next_reading <= 0;
  if (due) next_reading = math::min(reading_interval, voyage.sea->def().wave_period / 20);
  next_reading = math::max(next_reading - voyage.dt, 0.0f);
  const float crest = voyage.sea != nullptr ? highest_surface(field_of(*voyage.sea)) : -1e30f;
  const auto add = [&](const Opening& opening, Opening* own) {
    if (own != nullptr) own->flow = 0;
    if (opening.area * opening.open == 0) return;
    Way& way = task.ways.emplace_back();
    way.opening = &opening;
    way.own = own;
    if (opening.beyond != outboard || (own != nullptr && !due)) return;
    const double clearance = voyage.height_of(opening.position) - crest;
    if (clearance < 0 || (own != nullptr && 4 * clearance * clearance < opening.area)) {
      way.probe = static_cast<std::uint32_t>(task.probes.size());
      task.probes.push_back(voyage.in_world(opening.position));
    } else if (own != nullptr) {
      own->sea = 0;
    }
  };
  for (Opening& hole : voyage.state.holes) add(hole, &hole);
  for (const Opening& rim : voyage.interior.rims) add(rim, nullptr);
  for (Opening& door : voyage.state.doors) add(door, &door);
}

void run_pumps(const Voyage& voyage) {
  FloodState& state = voyage.state;
  const auto is_afloat = [&](std::uint32_t compartment) {
    const Chamber::Measures& measures = voyage.interior[compartment].measures;
    const Vec3 up = math::abs(Vec3{voyage.axes.x.y, voyage.axes.y.y, voyage.axes.z.y});
    return voyage.sea != nullptr && voyage.in_world((measures.low + measures.high) / 2).y <
                                        dot(up, measures.high - measures.low) / 2;
  };
  for (const Pump& pump : state.pumps) {
    const auto [from, to] =
        pump.power > 0 ? std::pair(pump.from, pump.to) : std::pair(pump.to, pump.from);
    const std::int64_t wanted = drops_in(double{pump.rate} * math::abs(pump.power) * voyage.dt);
    if (wanted == 0 || (from == outboard && !is_afloat(to))) continue;
    const std::int64_t drops = transfer(state, from, to, wanted);
    const auto flow = static_cast<float>(cubic_metres(drops) / voyage.dt);
    if (from != outboard) state.pools[from].inflow -= flow;
    if (to != outboard) state.pools[to].inflow += flow;
    if (drops > 0) state.status.flowing = 1;
  }
}

void move_water(const Voyage& voyage, std::span<Way> ways, FloodTask& task, Load& load) {
  FloodState& state = voyage.state;
  FlowNetwork& network = task.network;
  network.cells.clear();
  network.passages.clear();
  task.in_network.clear();
  task.cell_of.assign(state.pools.size(), outboard);
  const double root_two_g = std::sqrt(2.0 * voyage.gravity);
  for (Way& way : ways) add_passage(voyage, way, root_two_g, task);
  if (network.passages.empty()) return;

  const Vec3& up = state.status.up;
  const auto at_level = [&](const Cell& cell, double level) {
    const Chamber& chamber = voyage.interior[cell.compartment];
    const double from_center = level - dot(to_double(up), to_double(chamber.measures.center));
    const Sounding found = sound(chamber, up, static_cast<float>(from_center), voyage.simd);
    const double share = permeability(chamber, state.pools[cell.compartment]);
    return Storage{found.volume * share, level, found.area * share};
  };
  const auto holding = [&](const Cell& cell, double water) {
    Pool pool = state.pools[cell.compartment];
    pool.water = math::clamp<std::int64_t>(drops_in(water), 0, pool.capacity);
    const Gauge gauge = level_pool(voyage.interior[cell.compartment], pool, up, voyage.simd);
    return Storage{cubic_metres(pool.water), gauge.level, pool.area};
  };
  const double drop = network.solve({at_level, holding});
  for (std::size_t i = 0; i < network.passages.size(); ++i)
    task.in_network[i]->drops = drops_in(network.passages[i].volume);
  pass_drops(state, task.in_network);
  for (const Way* way : task.in_network) {
    if (way->own != nullptr)
      way->own->flow = static_cast<float>(cubic_metres(way->passed) / voyage.dt);
  }
  add_inflow_drag(voyage, task, load);

  for (const Cell& cell : network.cells) {
    Pool& pool = state.pools[cell.compartment];
    const double gained = cubic_metres(pool.water) - cell.water;
    pool.inflow += static_cast<float>(gained / voyage.dt);
    pool.pressure = static_cast<float>(math::max(cell.head - cell.gauge.top, 0.0));
    if (gained == 0) continue;
    if (drop > restless_drop && !(cell.full && is_full(pool))) state.status.flowing = 1;
    // Pouring has moved the surface as between upright walls, which is exact only for a short way.
    const Gauge& gauge = cell.gauge;
    const double clearance = math::min(gauge.level - gauge.bottom, gauge.top - gauge.level);
    if (math::abs(gained) > 0.01 * clearance * pool.area && !(pool.area == 0 && cell.full))
      level_pool(voyage.interior[cell.compartment], pool, up, voyage.simd);
  }
}

}  // namespace keel
