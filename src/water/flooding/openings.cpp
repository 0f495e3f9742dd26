// Holes, doors and pumps: making them, and opening and shutting them.
#include <algorithm>
#include <cmath>

#include "core/checks.h"
#include "core/float_mode.h"
#include "water/flooding/flood.h"

namespace keel {
namespace {

void check_opening(float area, float discharge, float open) {
  require_positive(area, "area");
  require_between(area, 0, 1e9, "area");
  require_between(discharge, 0.01f, 1, "discharge");
  require_between(open, 0, 1, "open");
}

void require_room(std::size_t count, const char* things) {
  if (count < max_openings) return;
  throw Error("a ship has at most " + std::to_string(max_openings) + " " + things);
}

std::string describe(const Vec3& point) {
  return "[" + to_text(point.x) + ", " + to_text(point.y) + ", " + to_text(point.z) + "]";
}

/// The compartment that a point is in, or else nearest to, if that is within its slack and `reach`.
std::optional<std::uint32_t> compartment_near(const Interior& interior, const DVec3& point,
                                              double reach) {
  std::optional<std::uint32_t> nearest;
  double least = 1e300;
  for (std::uint32_t i = 0; i < interior.chambers.size(); ++i) {
    const Chamber& chamber = interior[i];
    const double allowed = chamber.slack() + reach;
    if (chamber.blocks.empty() || !chamber.bounds().meets({point, point}, allowed)) continue;
    if (chamber.holds(point)) return i;
    const double distance = chamber.nearest_wall(point).distance;
    if (distance > allowed || distance >= least) continue;
    least = distance;
    nearest = i;
  }
  return nearest;
}

void announce_hole(FloodState::Status& status) {
  status.fresh = 1;
  status.next_reading = 0;
}

template <class Things>
std::uint32_t appended(Things& things, const typename Things::value_type& thing) {
  if (things.size() == things.capacity()) things.reserve(things.size() + things.size() / 4 + 2);
  things.push_back(thing);
  return static_cast<std::uint32_t>(things.size() - 1);
}

}  // namespace

std::uint32_t tear_open(FloodState& state, const Opening& hole) {
  const Chamber& chamber = (*state.interior)[hole.compartment];
  Opening *nearest = nullptr, *spare = nullptr;
  float least = 1e30f;
  std::uint32_t torn = 0;
  for (Opening& old : state.holes) {
    if (old.cause == HoleCause::given) continue;
    if (old.area * old.open == 0) {
      if (spare == nullptr) spare = &old;
      continue;
    }
    ++torn;
    const float distance = length(old.position - hole.position);
    if (old.compartment != hole.compartment || distance >= least) continue;
    least = distance;
    nearest = &old;
  }
  announce_hole(state.status);
  const bool joins = nearest != nullptr && (torn >= state.status.max_holes ||
                                            4 * least * least < nearest->area + hole.area);
  if (!joins && spare == nullptr) return appended(state.holes, hole);
  if (!joins) return static_cast<std::uint32_t>(&(*spare = hole) - state.holes.data());

  // The two become one, at the lower's place, so that a hit under the waterline always lets water
  // in.
  const float area = nearest->area * nearest->open + hole.area;
  const Vec3 size = chamber.measures.high - chamber.measures.low;
  if (dot(hole.position - nearest->position, state.status.up) < 0) *nearest = hole;
  nearest->area = math::min(area, size.x * size.y + size.y * size.z + size.z * size.x);
  nearest->open = 1;
  nearest->cause = hole.cause;
  nearest->fresh = 1;
  return static_cast<std::uint32_t>(nearest - state.holes.data());
}

double crushed_by(const FloodState& state, double energy, double strength) {
  const double volume = energy / strength, plating = state.status.plating;
  return volume > plating * plating * plating ? math::pow(math::min(volume, 1e18), 1.0 / 3) : 0;
}

std::uint32_t punch(FloodState& state, std::uint32_t compartment, const Chamber::Wall& wall,
                    double crushed, HoleCause cause) {
  const double widest = math::pow((*state.interior)[compartment].measures.volume, 1.0 / 3);
  return tear_open(state, {.position = to_float(wall.point),
                           .normal = to_float(wall.normal),
                           .compartment = compartment,
                           .area = static_cast<float>(math::square(math::min(crushed, widest))),
                           .cause = cause,
                           .fresh = 1});
}

std::uint32_t Flood::add_hole(const HoleDef& def) {
  const FloatMode mode;
  check_opening(def.area, def.discharge, def.open);
  require_within(to_double(def.position), 1e6, "position");
  require_room(state_.holes.size(), "holes");
  const Interior& interior = *state_.interior;
  const DVec3 point = to_double(def.position);
  const auto index = def.compartment ? def.compartment : compartment_near(interior, point, 0);
  if (!index) throw Error("the hole at " + describe(def.position) + " is in no compartment");
  require_compartment(state_, *index);
  const Chamber& chamber = interior[*index];
  const Chamber::Wall wall = chamber.nearest_wall(point);
  if (wall.distance > chamber.slack() && !chamber.holds(point)) {
    throw Error("the hole at " + describe(def.position) + " is not in " +
                compartment_label(chamber.name, *index) + ", but " + to_text(wall.distance) +
                " m outside it");
  }
  announce_hole(state_.status);
  return appended(state_.holes, {.position = def.position,
                                 .normal = to_float(wall.normal),
                                 .compartment = *index,
                                 .area = def.area,
                                 .discharge = def.discharge,
                                 .open = def.open,
                                 .fresh = 1});
}

std::optional<std::uint32_t> Flood::strike(const Vec3& point, double energy, double strength) {
  const FloatMode mode;
  require_finite(point, "the point");
  require_not_negative(energy, "energy");
  if (!(strength > 0)) require_positive(strength, "strength");
  const double crushed = crushed_by(state_, energy, strength);
  if (crushed == 0) return {};
  const auto index = compartment_near(*state_.interior, to_double(point), crushed);
  if (!index) return {};
  Chamber::Wall wall = (*state_.interior)[*index].nearest_wall(to_double(point));
  wall.point = to_double(point);
  return punch(state_, *index, wall, crushed, HoleCause::hit);
}

void Flood::set_hole(std::uint32_t hole, float open) {
  require_index(hole, state_.holes.size(), "hole");
  require_between(open, 0, 1, "open");
  Opening& opening = state_.holes[hole];
  if (opening.open == 0 && open > 0) {
    opening.fresh = 1;
    announce_hole(state_.status);
  }
  opening.open = open;
  if (open == 0) opening.flow = 0;
}

std::uint32_t Flood::add_door(const DoorDef& def) {
  const FloatMode mode;
  check_opening(def.area, def.discharge, def.open);
  require_room(state_.doors.size(), "doors");
  require_compartment(state_, def.from);
  require_compartment(state_, def.to);
  if (def.from == def.to) throw Error("a door must join two different compartments");
  const Chamber &from = (*state_.interior)[def.from], &to = (*state_.interior)[def.to];

  // Between two boxes this is the wall that they share, or the gap that parts them.
  const Vec3 low = math::max(from.measures.low, to.measures.low);
  const Vec3 high = math::min(from.measures.high, to.measures.high);
  Vec3 position = (low + high) / 2;
  position.y = math::min(position.y, low.y + std::sqrt(def.area) / 2);
  if (def.position) {
    position = *def.position;
    require_finite(position, "position");
    Bounds both = from.bounds();
    both.include(to.bounds().low);
    both.include(to.bounds().high);
    if (!both.meets({to_double(position), to_double(position)}, from.slack())) {
      throw Error("the door at " + describe(position) + " is not between its compartments");
    }
  }
  Vec3 normal;  // Across the thinnest side of that wall.
  const int across = longest_axis(to_double(low - high));
  normal[across] = to.measures.center[across] > from.measures.center[across] ? 1 : -1;
  return appended(state_.doors,
                  {position, normal, def.from, def.to, def.area, def.discharge, def.open});
}

void Flood::set_door(std::uint32_t door, float open) {
  require_index(door, state_.doors.size(), "door");
  require_between(open, 0, 1, "open");
  state_.doors[door].open = open;
}

std::uint32_t Flood::add_pump(const Pump& pump) {
  require_room(state_.pumps.size(), "pumps");
  for (const std::uint32_t end : {pump.from, pump.to}) {
    if (end != outboard) require_compartment(state_, end);
  }
  if (pump.from == pump.to) throw Error("a pump must lead somewhere else than it draws from");
  require_positive(pump.rate, "rate");
  require_between(pump.power, -1, 1, "power");
  return appended(state_.pumps, pump);
}

void Flood::set_pump(std::uint32_t pump, float power) {
  require_index(pump, state_.pumps.size(), "pump");
  require_between(power, -1, 1, "power");
  state_.pumps[pump].power = power;
}

}  // namespace keel
