// Slow contacts: rest, sliding and stacks. They are solved together before anything moves, from
// the loads that they bore in the last step, so that travel finds nothing to hit.
#include <utility>

#include "core/parallel.h"
#include "pixel/sprites/contacts.h"

namespace keel::pixel {
namespace {

constexpr double slop = 0.02;                 ///< Pixels of overlap that are left alone.
constexpr double rolling_resistance = 0.005;  ///< Of the load: about a bicycle tyre's.

Load load_of(const Contact& c, double dt) {
  const std::uint32_t face = 3 * c.face.x + c.face.y + 4;
  return {
      pair_key(c.a, c.b),
      std::uint64_t{c.part_a} << 48 | std::uint64_t{c.part_b & 0xffff} << 32 | c.atom << 4 | face,
      c.load.x / dt, c.load.y / dt};
}

bool comes_before(const Load& a, const Load& b) {
  return a.pair != b.pair ? a.pair < b.pair : a.feature < b.feature;
}

/// Readies a contact for the solver. Returns false for one that is a hit, and so travel's.
bool prepare(const WorldImpl& world, Contact& contact) {
  const std::vector<Sprite>& sprites = world.state.sprites;
  const Vec2 velocity = slip(contact, sprites);
  const double closing = -dot(velocity, contact.normal), dt = world.travel.dt;
  // What hits could not stop in a whole step is stopped here, with no rebound.
  const bool is_jammed =
      sprites[contact.a].is_jammed || (contact.b != none && sprites[contact.b].is_jammed);
  if (closing > bounce_speed * world.scale() && contact.face != Pixel{} && !is_jammed) return false;
  if (contact.b == none && closing > still_speed && closing > 0.5 * norm(velocity) &&
      may_dig(velocity, world.gravity()) &&
      closing >=
          world.toughness(material_hit(world, contact)) * sprites[contact.a].motion.inverse_mass) {
    return false;
  }
  const ContactMaterial material = material_of(world, contact, 0);
  const bool sticks = math::abs(cross(velocity, contact.normal)) < still_speed;
  contact.closing = closing;
  contact.friction = sticks ? material.static_friction : material.dynamic_friction;
  contact.target = -math::max(contact.gap, 0.0) / dt;
  const Load key = load_of(contact, dt);
  const auto last = std::ranges::lower_bound(world.state.loads, key, comes_before);
  if (last != world.state.loads.end() && !comes_before(key, *last)) {
    contact.load.x = last->normal * dt;
    contact.load.y = last->tangent * dt;
  }
  return true;
}

void find_rests_of(const WorldImpl& world, std::uint32_t a, Findings& found) {
  const State& state = world.state;
  touch_terrain(world, a, found.contacts);
  if (!may_meet_any(world, a)) return;
  find_near(world, a, Passage(state.sprites[a], 1), found.near);
  for (const std::uint32_t b : found.near) {
    const Journey& other = world.travel.journeys[b];
    if (other.is_done || (other.is_paired && b < a)) continue;
    const bool may_ignore =
        state.sprites[a].is_new || state.sprites[b].is_new || is_ignored(state, a, b);
    if (may_ignore && overlap(world, a, b)) {
      found.overlapping.push_back(pair_key(a, b));
    } else {
      touch_bodies(world, a, b, state.sprites[b].frame, found.contacts);
    }
  }
}

/// The sleepers that one round touches wake, and are the next round.
void find_rests(WorldImpl& world) {
  Travel& travel = world.travel;
  travel.rests.clear();
  travel.overlapping.clear();
  for (std::size_t first = 0, last = 0; first < travel.awake.size(); first = last) {
    last = travel.awake.size();
    for (std::size_t i = first; i < last; ++i) travel.journeys[travel.awake[i]].is_paired = true;
    parallel_ranges(world.execution.tasks, last - first, bodies_a_task, [&](auto begin, auto end) {
      Findings& found = travel.findings[begin / bodies_a_task];
      found.contacts.clear();
      found.overlapping.clear();
      for (auto i = begin; i < end; ++i) find_rests_of(world, travel.awake[first + i], found);
    });
    for (std::size_t i = first; i < last; ++i) travel.journeys[travel.awake[i]].is_done = true;
    for (std::size_t task = 0; task * bodies_a_task < last - first; ++task) {
      const Findings& found = travel.findings[task];
      std::ranges::copy(found.overlapping, std::back_inserter(travel.overlapping));
      for (Contact contact : found.contacts) {
        if (contact.b != none) {
          for (const std::uint32_t body : {contact.a, contact.b}) {
            if (world.state.sprites[body].is_asleep()) world.wake(body);
          }
          const std::uint32_t island = travel.island_of(contact.b);
          travel.journeys[travel.island_of(contact.a)].island = island;
        }
        if (prepare(world, contact)) travel.rests.push_back(contact);
      }
    }
  }
}

/// Without this, a disc would roll to and fro in a hollow for ever.
void resist_rolling(WorldImpl& world, const Contact& contact) {
  const double lever = rolling_resistance * world.state.shapes[contact.part_a]->rim;
  if (lever == 0) return;
  Motion ground, &own = world.state.sprites[contact.a].motion;
  Motion& other = contact.b == none ? ground : world.state.sprites[contact.b].motion;
  const double most = lever * contact.load.x;
  const double twist = math::clamp(
      (other.spin - own.spin) / (own.inverse_inertia + other.inverse_inertia), -most, most);
  own.spin += twist * own.inverse_inertia;
  other.spin -= twist * other.inverse_inertia;
}

void sort_by_island(Travel& travel) {
  travel.order.clear();
  for (std::uint32_t i = 0; i < travel.rests.size(); ++i) {
    travel.order.emplace_back(travel.island_of(travel.rests[i].a), i);
  }
  std::ranges::sort(travel.order);
  travel.sorted_rests.clear();
  travel.island_starts.clear();
  for (std::size_t i = 0; i < travel.order.size(); ++i) {
    if (i == 0 || travel.order[i].first != travel.order[i - 1].first)
      travel.island_starts.push_back(i);
    travel.sorted_rests.push_back(travel.rests[travel.order[i].second]);
  }
  travel.island_starts.push_back(travel.order.size());
  travel.rests.swap(travel.sorted_rests);
}

void solve_islands(WorldImpl& world) {
  const std::vector<std::size_t>& starts = world.travel.island_starts;
  parallel_ranges(
      world.execution.tasks, starts.size() - 1, 16, [&](std::size_t i, std::size_t end) {
        for (; i < end; ++i) {
          solve(std::span(world.travel.rests).subspan(starts[i], starts[i + 1] - starts[i]),
                world.state.sprites);
        }
      });
}

/// Keeps this step's loads and overlaps, and those of the pairs that it did not look at.
void remember(WorldImpl& world) {
  Travel& travel = world.travel;
  State& state = world.state;
  const auto sleeps = [&](PairKey pair) {
    const auto b = std::uint32_t(pair);
    return state.sprites[pair >> 32].is_asleep() && (b == none || state.sprites[b].is_asleep());
  };
  std::erase_if(state.loads, [&](const Load& load) { return !sleeps(load.pair); });
  travel.loads.clear();
  for (const Contact& contact : travel.rests) {
    if (contact.load.x > 0) travel.loads.push_back(load_of(contact, travel.dt));
  }
  state.loads.insert(state.loads.end(), travel.loads.begin(), travel.loads.end());
  if (!travel.loads.empty()) std::ranges::sort(state.loads, comes_before);
  std::erase_if(state.overlapping, [&](PairKey pair) { return !sleeps(pair); });
  state.overlapping.insert(state.overlapping.end(), travel.overlapping.begin(),
                           travel.overlapping.end());
  std::ranges::sort(state.overlapping);
}

/// Eases overlapping bodies apart by moving them, which gives them no speed.
void separate(WorldImpl& world) {
  Travel& travel = world.travel;
  std::vector<Sprite>& sprites = world.state.sprites;
  // Lifting what has just rebounded would add to its height with every bounce.
  const auto is_stuck = [&](const Contact& c) {
    return c.gap < -2 * slop && c.closing > -bounce_speed * world.scale();
  };
  if (std::ranges::none_of(travel.rests, is_stuck)) return;
  for (Contact& contact : travel.rests) {
    contact.friction = contact.load.x = contact.load.y = 0;
    contact.target =
        is_stuck(contact) ? -0.25 * (contact.gap + slop) : -math::max(contact.gap, 0.0);
  }
  for (const std::uint32_t body : travel.awake) {
    Motion& motion = sprites[body].motion;
    travel.motions[body] = motion;
    motion.velocity = {};
    motion.spin = 0;
  }
  solve_islands(world);
  for (const std::uint32_t body : travel.awake) {
    Sprite& sprite = sprites[body];
    const Motion shift = std::exchange(sprite.motion, travel.motions[body]);
    if (shift.velocity == Vec2{} && shift.spin == 0) continue;
    const double most = skin / sprite.reach;
    const Frame to =
        moved(sprite, limited(shift.velocity, skin), math::clamp(shift.spin, -most, most));
    if (!sweep_terrain(world, body, to, nullptr)) world.place(body, to);
  }
}

}  // namespace

void WorldImpl::solve_rests() {
  find_rests(*this);
  sort_by_island(travel);

  // A body that is borne up takes the step's whole kick first. Any other keeps to its parabola.
  const auto for_each_end = [&](const auto& visit) {
    for (const Contact& contact : travel.rests) {
      visit(contact, contact.a);
      if (contact.b != none) visit(contact, contact.b);
    }
  };
  for_each_end([&](const Contact&, std::uint32_t body) {
    Journey& journey = travel.journeys[body];
    if (std::exchange(journey.is_touching, true)) return;
    Motion& motion = state.sprites[body].motion;
    travel.motions[body] = motion;
    motion.velocity += journey.acceleration * travel.dt;
    motion.spin += journey.spin_rate * travel.dt;
  });
  solve_islands(*this);
  for (const Contact& contact : travel.rests) resist_rolling(*this, contact);
  for_each_end([&](const Contact& contact, std::uint32_t body) {
    if (contact.load.x == 0) return;
    travel.motions[body] = state.sprites[body].motion;
    travel.journeys[body].is_borne = true;
    travel.journeys[body].acceleration = {};
    travel.journeys[body].spin_rate = 0;
  });
  for_each_end(
      [&](const Contact&, auto body) { state.sprites[body].motion = travel.motions[body]; });
  remember(*this);
  separate(*this);
}

}  // namespace keel::pixel
