// Moves the bodies through a step in straight segments, from hit to hit and in order of time.
//
// A body only ever goes where every atom has a clear line to, so none can end inside terrain.
#include <tuple>
#include <utility>

#include "core/parallel.h"
#include "pixel/sprites/contacts.h"

namespace keel::pixel {
namespace {

/// Orders the heap with the earliest on top.
bool is_later(const Event& x, const Event& y) {
  return std::tie(x.time, x.a, x.b, x.stamp_a, x.stamp_b) >
         std::tie(y.time, y.a, y.b, y.stamp_a, y.stamp_b);
}

void schedule(Travel& travel, const Event& event) {
  travel.events.push_back(event);
  std::ranges::push_heap(travel.events, is_later);
}

/// Finds a body's next segment, as far as terrain goes. It writes only to its journey and `list`.
void plan(WorldImpl& world, std::uint32_t body, std::uint32_t list) {
  const Sprite& sprite = world.state.sprites[body];
  Journey& journey = world.travel.journeys[body];
  const double dt = world.travel.dt, left = dt - journey.clock;
  ++journey.stamp;
  journey.strike_count = 0;
  journey.is_halted |= ++journey.segments > max_segments || journey.bounces >= max_bounces ||
                       world.space().is_lost(pixel_of(sprite.frame.origin));
  journey.until = dt;
  if (journey.is_halted) {
    journey.end = sprite.frame;
    return;
  }
  // A chord over an angle θ strays r θ² / 8 from its arc, which must stay within the skin.
  const double turn = (math::abs(sprite.motion.spin) + math::abs(journey.spin_rate) * left) * left;
  const double shift =
      (extent(sprite.motion.velocity) + extent(journey.acceleration) * left) * left;
  double pieces = math::max(turn / max_turn, shift / max_shift);
  if (turn * turn * sprite.reach > 8 * skin) {
    pieces = math::max(pieces, turn * std::sqrt(sprite.reach / (8 * skin)));
  }
  // A chord may hit what its arc would miss. A shorter one gets past.
  if (journey.stalls > 1 && turn > 0) pieces = math::max(pieces, 1.0) * journey.stalls;
  if (pieces > 1) journey.until = journey.clock + left / pieces;
  journey.end = frame_at(sprite, journey, journey.until);

  std::vector<Contact>& strikes = world.travel.findings[list].strikes;
  journey.list = list;
  journey.first_strike = std::uint32_t(strikes.size());
  if (const auto share = sweep_terrain(world, body, journey.end, &strikes)) {
    journey.strike_count = std::uint32_t(strikes.size()) - journey.first_strike;
    journey.until = journey.clock + (journey.until - journey.clock) * *share;
    journey.end = frame_at(sprite, journey, journey.until);
  }
}

/// Of the segment that a body is on.
Passage passage_of(const WorldImpl& world, std::uint32_t body) {
  const Journey& journey = world.travel.journeys[body];
  const Sprite& sprite = world.state.sprites[body];
  // Its origin strays from the line as it falls, and as it swings about its centre of mass.
  const double span = journey.until - journey.clock, rate = 1 / world.travel.dt;
  const double fall = math::min(extent(journey.acceleration) * span * span / 4, max_shift);
  return {sprite,
          sprite.frame.origin,
          to_vec(journey.end.origin - sprite.frame.origin),
          journey.clock * rate,
          journey.until * rate,
          0.1 + fall + 0.2 * extent(sprite.balance)};
}

/// Makes a planned segment known, to the heap and to the grid.
void announce(WorldImpl& world, std::uint32_t body) {
  const Journey& journey = world.travel.journeys[body];
  if (journey.until < world.travel.dt || journey.strike_count > 0) {
    schedule(world.travel, {journey.until, body, none, journey.stamp, 0, 0, 0});
  }
  if (world.state.sprites[body].layers == 0) return;
  const Passage passage = passage_of(world, body);
  world.ground.grid.put(body, passage.track, passage.box);
}

/// Finds a body's meetings on its segment. It skips those that have looked for it.
void find_meetings(const WorldImpl& world, std::uint32_t a, const auto& has_looked,
                   Findings& found) {
  if (!may_meet_any(world, a)) return;
  const Journey& own = world.travel.journeys[a];
  find_near(world, a, passage_of(world, a), found.near);
  for (const std::uint32_t b : found.near) {
    const Journey& other = world.travel.journeys[b];
    if (has_looked(b) || (own.is_halted && other.is_halted)) continue;
    const double from = math::max(own.clock, other.clock), to = math::min(own.until, other.until);
    if (to <= from || is_ignored(world.state, a, b)) continue;
    found.contacts.clear();
    if (const auto share = sweep_bodies(world, a, b, from, to, found.contacts)) {
      found.meetings.push_back(
          {from + (to - from) * *share, a, b, own.stamp, other.stamp, from, to});
    }
  }
}

void schedule_meetings(Travel& travel, Findings& found) {
  for (const Event& meeting : found.meetings) schedule(travel, meeting);
  found.meetings.clear();
}

/// Takes a body along its segment to a time. Short of the segment's end its atoms take other
/// chords than those that were traced, so those are traced too.
void advance(WorldImpl& world, std::uint32_t body, double time) {
  Sprite& sprite = world.state.sprites[body];
  Journey& journey = world.travel.journeys[body];
  if (journey.is_halted) return;
  Frame to = time == journey.until ? journey.end : frame_at(sprite, journey, time);
  const bool is_traced = time == journey.until && journey.strike_count == 0;
  double reached = time;
  for (int tries = 3;
       !is_traced && reached > journey.clock && sweep_terrain(world, body, to, nullptr);) {
    reached = --tries > 0 ? (journey.clock + reached) / 2 : journey.clock;
    to = frame_at(sprite, journey, reached);
  }
  const double span = reached - journey.clock;
  const double gone = extent(to_vec(to.origin - sprite.frame.origin)) +
                      extent(to.turn - sprite.frame.turn) * sprite.reach;
  if (gone > skin / 2) journey.stalls = 0;
  sprite.motion.velocity += journey.acceleration * span;
  sprite.motion.spin += journey.spin_rate * span;
  sprite.frame = to;
  sprite.frame.origin = world.space().wrapped(to.origin);
  journey.clock = time;
}

/// A body that hits again without moving is leaning on something, and so takes the rest of the
/// step's kick now, for the contact to bear. Returns whether it is.
bool lean(WorldImpl& world, std::uint32_t body) {
  Journey& journey = world.travel.journeys[body];
  if (journey.stalls == 0) return false;
  Motion& motion = world.state.sprites[body].motion;
  const double left = world.travel.dt - journey.clock;
  if (norm(motion.velocity) > 4 * bounce_speed * world.scale()) return true;
  motion.velocity += std::exchange(journey.acceleration, {}) * left;
  motion.spin += std::exchange(journey.spin_rate, 0) * left;
  return true;
}

/// Hits go pair by pair, and so would rattle without end between bodies that are pressed together.
/// This brings all that touch the struck ones up to the moment, to take the blow as one.
void gather_crowd(WorldImpl& world, double time) {
  Travel& travel = world.travel;
  const std::vector<Sprite>& sprites = world.state.sprites;
  std::vector<std::uint32_t>& near = travel.findings[0].near;
  for (std::size_t i = 0; i < travel.struck.size(); ++i) {
    const std::uint32_t a = travel.struck[i];
    const double share = time / travel.dt;
    find_near(world, a, {sprites[a], sprites[a].frame.origin, {}, share, share, 1}, near);
    for (const std::uint32_t b : near) {
      const auto place = std::size_t(std::ranges::find(travel.struck, b) - travel.struck.begin());
      if (place < i || place >= max_crowd || is_ignored(world.state, a, b)) continue;
      const std::size_t first = travel.supports.size();
      const Frame frame = frame_at(sprites[b], travel.journeys[b], time);
      touch_bodies(world, a, b, frame, travel.supports);
      keep_closed(travel.supports, first);
      if (travel.supports.size() == first || place < travel.struck.size()) continue;
      travel.struck.push_back(b);
      world.wake(b);
      advance(world, b, time);
    }
  }
}

void handle(WorldImpl& world, const Event& event) {
  Travel& travel = world.travel;
  travel.struck.assign(1, event.a);
  travel.contacts.clear();
  travel.supports.clear();
  if (event.b == none) {
    const Journey& journey = travel.journeys[event.a];
    const auto first = travel.findings[journey.list].strikes.begin() + journey.first_strike;
    travel.contacts.assign(first, first + journey.strike_count);
  } else {
    travel.struck.push_back(event.b);
    sweep_bodies(world, event.a, event.b, event.from, event.to, travel.contacts);
  }
  const bool hits = !travel.contacts.empty();
  bool is_repeat = false, rattles = false;
  for (const std::uint32_t body : travel.struck) {
    if (world.state.sprites[body].is_asleep()) world.wake(body);
    advance(world, body, event.time);
    is_repeat |= hits && lean(world, body);
    rattles |= hits && travel.journeys[body].stalls > 1;
  }
  if (rattles) gather_crowd(world, event.time);
  const bool bounced = hits && resolve_hit(world, is_repeat);
  for (const std::uint32_t body : travel.struck) {
    const bool counts = bounced && (body == event.a || body == event.b);
    travel.journeys[body].bounces += counts;
    travel.journeys[body].stalls = hits ? travel.journeys[body].stalls + counts : 0;
    plan(world, body, 0);
    announce(world, body);
  }
  for (auto body = travel.struck.begin(); body != travel.struck.end(); ++body) {
    const auto has_looked = [&](auto other) {
      return std::find(travel.struck.begin(), body, other) != body;
    };
    find_meetings(world, *body, has_looked, travel.findings[0]);
  }
  schedule_meetings(travel, travel.findings[0]);
}

}  // namespace

void WorldImpl::move_sprites() {
  // What still sleeps is borne up, even if a hit wakes it.
  for (std::uint32_t body = 0; body < state.sprites.size(); ++body) {
    if (state.sprites[body].is_asleep()) travel.journeys[body].acceleration = {};
  }
  const std::size_t count = travel.awake.size();
  for (Findings& found : travel.findings) found.strikes.clear();
  parallel_ranges(execution.tasks, count, bodies_a_task, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      plan(*this, travel.awake[i], std::uint32_t(begin / bodies_a_task));
    }
  });
  for (const std::uint32_t body : travel.awake) announce(*this, body);
  parallel_ranges(execution.tasks, count, bodies_a_task, [&](std::size_t begin, std::size_t end) {
    for (const std::uint32_t a : std::span(travel.awake).first(end).subspan(begin)) {
      const auto has_looked = [&](auto b) { return b < a && travel.journeys[b].is_paired; };
      find_meetings(*this, a, has_looked, travel.findings[begin / bodies_a_task]);
    }
  });
  for (Findings& found : travel.findings) schedule_meetings(travel, found);

  while (!travel.events.empty()) {
    std::ranges::pop_heap(travel.events, is_later);
    const Event event = travel.events.back();
    travel.events.pop_back();
    if (event.stamp_a == travel.journeys[event.a].stamp &&
        (event.b == none || event.stamp_b == travel.journeys[event.b].stamp)) {
      handle(*this, event);
    }
  }
  for (const std::uint32_t body : travel.awake) {
    advance(*this, body, travel.dt);
    // Particles take it to have gone straight.
    const Sprite& sprite = state.sprites[body];
    if (sprite.layers == 0 || state.particles.count() == 0) continue;
    const Vec2 way = space().between(travel.journeys[body].start.origin, sprite.frame.origin);
    const Passage whole(sprite, sprite.frame.origin - to_point(way), way, 0, 1, 0.1);
    ground.grid.put(body, whole.track, whole.box);
  }
}

}  // namespace keel::pixel
