#include "water/flooding/parting.h"

#include <algorithm>
#include <utility>

#include "water/flooding/voyage.h"

namespace keel {
namespace {

// Shares of a compartment's shape. A piece with less than `debris`, over all compartments, holds no
// water; nor does one with only a `splinter` of one. Debris leaves a compartment its shape, and
// only less room, until half is gone. That spares cutting it again for each plank that is shot
// away.
constexpr double debris = 0.35, splinter = 0.1, nearly_all = 0.97;
constexpr double trace = 1e-4;

/// One of the two pieces.
struct Side {
  FloodState state;
  std::vector<std::shared_ptr<const Chamber>> chambers;
  std::vector<Opening> tears;

  bool has(std::uint32_t compartment) const {
    return compartment != outboard && state.pools[compartment].capacity > 0;
  }

  void lose(std::uint32_t index) {
    chambers[index] = make_chamber({chambers[index]->name, {}, {}});
    state.pools[index] = {};
  }

  /// Keeps `share` of a compartment, whose water and capacity have been set already.
  void keep(std::uint32_t index, double share, const Opening& tear) {
    if (share < splinter || !has(index)) return lose(index);
    state.pools[index].intact = static_cast<float>(share);
    if (tear.area > 0) tears.push_back(tear);
  }
};

bool is_cut_down(const Pool& pool) { return pool.capacity > 0 && pool.intact <= nearly_all; }

/// The opening that debris leaves.
Opening gap_of(const Chamber& chamber, const DVec3& center, double share) {
  const Chamber::Wall wall = chamber.nearest_wall(center);
  return {.position = to_float(wall.point),
          .normal = to_float(wall.normal),
          .area = static_cast<float>(math::pow(share * chamber.measures.volume, 2.0 / 3))};
}

/// The section that leaves `share` of a compartment on the side of `center`.
Opening section_of(const Chamber& chamber, const DVec3& center, double share) {
  const DVec3 away = center - to_double(chamber.measures.center);
  if (dot(away, away) < 1e-12) return gap_of(chamber, center, math::min(share, 1 - share));
  Pool behind{.water = drops_in(chamber.measures.volume * (1 - share)),
              .capacity = drops_in(chamber.measures.volume),
              .surface = chamber.measures.center};
  const Vec3 normal = to_float(normalized(away));
  level_pool(chamber, behind, normal, Simd::best);
  return {.position = behind.surface, .normal = normal, .area = behind.area};
}

void split_solid(std::uint32_t index, const Chamber& chamber, const Skin& gone, bool is_debris,
                 Side& stays, Side& goes) {
  const Pool pool = stays.state.pools[index];
  const double share = math::min<double>(volume_of(gone) / chamber.measures.volume, pool.intact);
  const double left = pool.intact - share;
  if (left < trace && !is_debris) return stays.lose(index);

  Pool &kept = stays.state.pools[index], &taken = goes.state.pools[index];
  taken.capacity = static_cast<std::int64_t>(double(pool.capacity) * (share / pool.intact));
  taken.capacity = math::min(taken.capacity, pool.capacity);
  kept.capacity = pool.capacity - taken.capacity;
  const bool holds_water = !is_debris && share >= splinter;
  const DVec3 up = to_double(stays.state.status.up);
  const HalfSpace under{up, dot(up, to_double(pool.surface))};
  const double wet =
      holds_water ? volume_of(clipped(gone, {&under, 1}, tolerance_for(chamber.bounds()))) : 0;
  taken.water = math::clamp(drops_in(wet * permeability(chamber, pool) / pool.intact),
                            math::max<std::int64_t>(pool.water - kept.capacity, 0),
                            math::min(pool.water, taken.capacity));
  kept.water = pool.water - taken.water;

  const DVec3 center = solid_of(surface_of(gone)).centroid;
  Opening tear =
      is_debris ? gap_of(chamber, center, share) : section_of(chamber, center, share / pool.intact);
  tear.compartment = index;
  tear.cause = HoleCause::breakage;
  tear.fresh = 1;
  stays.keep(index, left, tear);
  if (!holds_water) {
    taken = {};
    return;
  }
  tear.normal = -tear.normal;
  goes.keep(index, share, tear);
}

/// It goes with its middle, and is open where the other piece's parts walled it.
void split_hollow(std::uint32_t index, const Chamber& chamber, const Severance& parting,
                  Side& stays, Side& goes) {
  const bool taken = parting.goes(chamber.measures.center);
  (taken ? stays : goes).lose(index);
  for (const HullPiece& piece : taken ? parting.kept() : parting.gone) {
    const Bounds box = bounds_of({&piece, 1});
    const DVec3 shared =
        math::min(box.high, chamber.bounds().high) - math::max(box.low, chamber.bounds().low);
    const int across = longest_axis(-shared);
    const double u = shared[(across + 1) % 3], v = shared[(across + 2) % 3];
    if (shared[across] < -chamber.slack() || math::min(u, v) <= chamber.slack() / 10) continue;
    const Chamber::Wall wall = chamber.nearest_wall(box.center());
    (taken ? goes : stays)
        .tears.push_back({.position = to_float(wall.point),
                          .normal = to_float(wall.normal),
                          .compartment = index,
                          .area = static_cast<float>(u * v),
                          .cause = HoleCause::breakage,
                          .fresh = 1});
  }
}

/// Takes from a side what belongs to the other. `is_here` settles what both could have.
void share_fittings(Side& side, const Side& other, FunctionRef<bool(const Vec3&)> is_here,
                    bool wins_ties) {
  for (Opening& hole : side.state.holes) {
    if (!side.has(hole.compartment) || (other.has(hole.compartment) && !is_here(hole.position)))
      hole.area = hole.flow = 0;
  }
  for (Opening& door : side.state.doors) {
    const auto has_both = [&](const Side& one) {
      return one.has(door.compartment) && (door.beyond == outboard || one.has(door.beyond));
    };
    if (has_both(other) && !(has_both(side) && is_here(door.position))) door.area = door.flow = 0;
    // A door whose other compartment has gone opens on the sea.
    if (!side.has(door.compartment) && side.has(door.beyond)) {
      door.compartment = std::exchange(door.beyond, outboard);
      door.normal = -door.normal;
    }
    if (!side.has(door.beyond)) door.beyond = outboard;
    if (!side.has(door.compartment)) door.area = door.flow = 0;
  }
  for (Pump& pump : side.state.pumps) {
    const std::uint32_t home = pump.from != outboard ? pump.from : pump.to;
    const std::int64_t lead = side.state.pools[home].capacity - other.state.pools[home].capacity;
    if (!side.has(home) || lead < 0 || (lead == 0 && !wins_ties)) pump.rate = 0;
    if (pump.from != outboard && !side.has(pump.to)) pump.to = outboard;
  }
}

void recount(FloodState& state) {
  state.status.water = 0;
  for (const Pool& pool : state.pools) state.status.water += pool.water;
  settle(state, state.status.up);
}

FloodState finished(Side side) {
  FloodState& state = side.state;
  if (side.chambers != state.interior->chambers)
    state.interior = make_interior(std::move(side.chambers));
  recount(state);
  for (const Opening& tear : side.tears) {
    if (state.status.automatic_holes != 0) tear_open(state, tear);
  }
  state.status.next_reading = 0;
  return std::move(state);
}

/// Drops the compartments and fittings that have gone.
void close_up(FloodState& state) {
  std::vector<std::shared_ptr<const Chamber>> chambers;
  std::vector<std::uint32_t> places;
  for (std::size_t i = 0; i < state.pools.size(); ++i) {
    places.push_back(static_cast<std::uint32_t>(chambers.size()));
    if (state.pools[i].capacity == 0) continue;
    state.pools[chambers.size()] = state.pools[i];
    chambers.push_back(state.interior->chambers[i]);
  }
  state.pools.resize(chambers.size());
  state.interior = make_interior(std::move(chambers));
  const auto renumber = [&](std::uint32_t& index) {
    index = index != outboard ? places[index] : index;
  };
  for (std::vector<Opening>* openings : {&state.holes, &state.doors}) {
    std::erase_if(*openings, [](const Opening& opening) { return opening.area == 0; });
    for (Opening& opening : *openings) {
      renumber(opening.compartment);
      renumber(opening.beyond);
    }
  }
  std::erase_if(state.pumps, [](const Pump& pump) { return pump.rate == 0; });
  for (Pump& pump : state.pumps) {
    renumber(pump.from);
    renumber(pump.to);
  }
}

/// So that docking again and again does not pile up what has left. No other index changes.
void drop_last_gone(FloodState& state) {
  std::uint32_t needed = 0;
  const auto need = [&](std::uint32_t index) {
    needed = math::max(needed, index + 1);
  };  // Outboard wraps to 0.
  for (std::vector<Opening>* openings : {&state.holes, &state.doors}) {
    while (!openings->empty() && openings->back().area == 0) openings->pop_back();
    for (const Opening& opening : *openings) {
      need(opening.compartment);
      need(opening.beyond);
    }
  }
  while (!state.pumps.empty() && state.pumps.back().rate == 0) state.pumps.pop_back();
  for (const Pump& pump : state.pumps) {
    need(pump.from);
    need(pump.to);
  }
  while (state.pools.size() > needed && state.pools.back().capacity == 0) state.pools.pop_back();
}

}  // namespace

std::optional<FloodState> split_flood(FloodState& ship, const Severance& parting) {
  const std::shared_ptr<const Interior> interior = ship.interior;
  const Bounds reach = bounds_of(parting.gone);
  Side stays{ship, interior->chambers, {}}, goes = stays;
  std::vector<Skin> skins(ship.pools.size());
  double shares = 0;
  for (std::uint32_t i = 0; i < skins.size(); ++i) {
    const Chamber& chamber = (*interior)[i];
    if (chamber.measures.hollow != 0 || !stays.has(i) || !reach.meets(chamber.bounds(), 0))
      continue;
    skins[i] = hull_within(parting.gone, chamber.region, chamber.bounds());
    shares += volume_of(skins[i]) / chamber.measures.volume;
  }
  for (std::uint32_t i = 0; i < skins.size(); ++i) {
    const Chamber& chamber = (*interior)[i];
    if (chamber.measures.hollow != 0) {
      split_hollow(i, chamber, parting, stays, goes);
    } else if (volume_of(skins[i]) > trace * chamber.measures.volume) {
      split_solid(i, chamber, skins[i], shares < debris, stays, goes);
    } else {
      goes.state.pools[i] = {};
    }
  }
  share_fittings(stays, goes, [&](const Vec3& point) { return !parting.goes(point); }, true);
  const bool any_goes =
      std::ranges::any_of(goes.state.pools, [](const Pool& pool) { return pool.capacity > 0; });
  if (any_goes) share_fittings(goes, stays, parting.goes, false);
  ship = finished(std::move(stays));
  if (!any_goes) return {};
  FloodState piece = finished(std::move(goes));
  close_up(piece);
  recut(piece, parting.gone);
  return piece;
}

bool is_half_gone(const FloodState& ship) {
  return std::ranges::any_of(ship.pools, [](const Pool& pool) { return pool.intact < 0.5f; });
}

void recut(FloodState& ship, std::span<const HullPiece> hull) {
  if (std::ranges::none_of(ship.pools, is_cut_down)) return;
  std::vector<std::shared_ptr<const Chamber>> chambers = ship.interior->chambers;
  for (std::size_t i = 0; i < chambers.size(); ++i) {
    if (!is_cut_down(ship.pools[i])) continue;
    const Chamber& old = *chambers[i];
    ship.pools[i].intact = 1;
    Skin skin = merged(hull_within(hull, old.region, old.bounds()), tolerance_for(old.bounds()));
    // The game may have removed the parts meanwhile.
    if (volume_of(skin) < splinter / 2 * old.measures.volume) continue;
    chambers[i] = make_chamber({old.name, std::move(skin), old.region, old.measures.open != 0});
  }
  ship.interior = make_interior(std::move(chambers));
  settle(ship, ship.status.up);
}

FloodState moved_flood(FloodState ship, const Vec3& position, const Quat& rotation) {
  if (position == Vec3{} && rotation == Quat{}) return ship;
  std::vector<std::shared_ptr<const Chamber>> chambers;
  for (const auto& old : ship.interior->chambers) {
    std::vector<HalfSpace> region = old->region;
    for (HalfSpace& side : region) {
      side.normal = placed(side.normal, {}, rotation);
      side.offset += dot(side.normal, to_double(position));
    }
    chambers.push_back(
        make_chamber({old->name, placed(old->skin(), position, rotation), std::move(region),
                      old->measures.open != 0, old->measures.hollow != 0}));
  }
  ship.interior = make_interior(std::move(chambers));
  for (Pool& pool : ship.pools) pool.surface = rotate(rotation, pool.surface) + position;
  for (std::vector<Opening>* openings : {&ship.holes, &ship.doors}) {
    for (Opening& opening : *openings) {
      opening.position = rotate(rotation, opening.position) + position;
      opening.normal = rotate(rotation, opening.normal);
    }
  }
  settle(ship, rotate(rotation, ship.status.up));
  return ship;
}

void join_floods(FloodState& ship, const FloodState& other) {
  drop_last_gone(ship);
  const auto first = static_cast<std::uint32_t>(ship.pools.size());
  const auto shifted = [&](std::uint32_t index) {
    return index == outboard ? index : first + index;
  };
  std::vector<std::shared_ptr<const Chamber>> chambers = ship.interior->chambers;
  chambers.resize(first);
  chambers.insert(chambers.end(), other.interior->chambers.begin(), other.interior->chambers.end());
  ship.interior = make_interior(std::move(chambers));
  ship.pools.insert(ship.pools.end(), other.pools.begin(), other.pools.end());
  for (const auto list : {&FloodState::holes, &FloodState::doors}) {
    for (Opening opening : other.*list) {
      opening.compartment = shifted(opening.compartment);
      opening.beyond = shifted(opening.beyond);
      (ship.*list).push_back(opening);
    }
  }
  for (const Pump& pump : other.pumps)
    ship.pumps.push_back({shifted(pump.from), shifted(pump.to), pump.rate, pump.power});
  ship.status.fresh |= other.status.fresh;
  recount(ship);
}

}  // namespace keel
