// What a step keeps about the sprites while they move.
#pragma once

#include <array>
#include <vector>

#include "pixel/sprites/grid.h"
#include "pixel/sprites/solver.h"
#include "pixel/state.h"

namespace keel::pixel {

/// An atom is this far inside its sprite's edge, so sprites rest with it this far from a surface.
inline constexpr double skin = 0.5;
inline constexpr double still_speed = 0.5;  ///< Pixels a second.

// A body that uses up either waits, with its speed, for the next step.
inline constexpr int max_segments = 96;
inline constexpr int max_bounces = 12;
inline constexpr std::size_t max_crowd = 16;  ///< Bodies that take one blow together.

/// One body's way through a step. Each has its own clock, and its Sprite is as of that time.
struct Journey {
  Frame start;  ///< At the start of the step.
  Vec2 acceleration{};
  double spin_rate = 0;
  double clock = 0;

  // The segment that it is on.
  double until = 0;
  Frame end{};
  /// If terrain ends it, where the contacts are among the `strikes` of `Travel::findings`.
  std::uint32_t list = 0, first_strike = 0, strike_count = 0;

  std::uint32_t stamp = 0;  ///< Changes with its motion, and so voids the events found before.
  int segments = 0, bounces = 0;
  int stalls = 0;          ///< Hits in a row with no move between them.
  bool is_halted = false;  ///< Its work for this step is spent.
  bool is_touching = false;
  bool is_borne = false;        ///< By a resting contact.
  bool is_driven = false;       ///< By a force, a joint or a limb.
  bool is_restless = false;     ///< Of an island: something in it keeps it awake.
  bool is_paired = false;       ///< Its resting contacts are found, or being found.
  bool is_done = false;         ///< They are found.
  std::uint32_t island = none;  ///< Towards the body that stands for all that it rests with.
};

/// The end of a segment, or a meeting of two bodies.
struct Event {
  double time;
  std::uint32_t a, b;
  std::uint32_t stamp_a, stamp_b;
  double from, to;  ///< Of a meeting, the times that were searched.
};

/// What one task finds for some of the bodies. Between tasks, the first serves the whole step.
struct Findings {
  std::vector<std::uint32_t> near;  ///< Scratch.
  std::vector<Contact> contacts;
  std::vector<PairKey> overlapping;
  std::vector<Event> meetings;
  std::vector<Contact> strikes;  ///< On terrain, at the ends of segments.
};

inline constexpr std::size_t bodies_a_task = 64;

struct Travel {
  double dt = 0;
  bool is_under_way = false;  ///< If so, a body that wakes joins `awake`.
  std::vector<Journey> journeys;
  std::vector<std::uint32_t> awake;
  std::vector<Findings> findings;

  std::vector<Contact> rests, sorted_rests;

  // Of the hit that is being handled.
  std::vector<std::uint32_t>
      struck;                     ///< The one or two that meet, and then any that they press on.
  std::vector<Contact> contacts;  ///< Where they meet.
  std::vector<Contact> supports;  ///< Where those others touch.

  std::vector<std::pair<std::uint32_t, std::uint32_t>> order;  ///< An island and a rest.
  std::vector<std::size_t> island_starts;
  std::vector<Motion> motions;
  std::vector<Load> loads;
  std::vector<PairKey> overlapping;
  std::vector<Event> events;  ///< A heap.

  std::uint32_t island_of(std::uint32_t body) {
    while (journeys[body].island != body) {
      body = journeys[body].island = journeys[journeys[body].island].island;
    }
    return body;
  }
};

inline constexpr double max_turn = 30 * degree;  ///< In one segment.
inline constexpr double max_shift = 1024;  ///< Pixels. With the turn, no atom passes `max_stride`.

/// turn_of(), for up to `max_turn`, to 1e-12.
inline Vec2 small_turn(double angle) {
  const double a = angle * angle;
  const auto series = [&](int first) {
    double sum = 1;
    for (int n = 10 + first; n > 1; n -= 2) sum = 1 - sum * (a * (1.0 / (n * (n - 1))));
    return sum;
  };
  return {series(0), series(1) * angle};
}

/// Where a body's frame goes when its centre of mass shifts and it turns about that, within the
/// limits of a segment.
inline Frame moved(const Sprite& sprite, Vec2 shift, double angle) {
  Frame frame = sprite.frame;
  shift = limited(shift, max_shift);
  if (angle != 0) {
    const Vec2 turn = turned(frame.turn, small_turn(math::clamp(angle, -max_turn, max_turn)));
    frame.turn = turn * (1.5 - 0.5 * dot(turn, turn));  // Keeps its length at one.
    shift += sprite.lean() - frame.out(sprite.balance);
  }
  frame.origin = frame.origin + to_point(shift);
  return frame;
}

/// Where a body will be at a time within its segment. Under a constant force this is exact.
inline Frame frame_at(const Sprite& sprite, const Journey& journey, double time) {
  const double span = time - journey.clock;
  if (span <= 0 || journey.is_halted) return sprite.frame;
  return moved(sprite, (sprite.motion.velocity + journey.acceleration * (span / 2)) * span,
               (sprite.motion.spin + journey.spin_rate * (span / 2)) * span);
}

inline constexpr int max_parts = 32;

/// Calls visit(part, frame) for each part of a body, as it would be with its own frame here.
template <class Visit>
void for_each_part(const State& state, std::uint32_t body, const Frame& frame, const Visit& visit) {
  visit(body, frame);
  if (state.sprites[body].next_part == none) return;
  std::array<std::uint32_t, max_parts> parts{body};
  std::array<Frame, max_parts> frames{frame};
  int count = 1;
  for (auto part = state.sprites[body].next_part; part != none; ++count) {
    const auto parent = std::ranges::find(parts, state.sprites[part].parent) - parts.begin();
    parts[count] = part;
    frames[count] = state.joints[part].on(frames[parent]);
    visit(part, frames[count]);
    part = state.sprites[part].next_part;
  }
}

/// The frame of one part, likewise.
inline Frame frame_of(const State& state, std::uint32_t part, const Frame& body_frame) {
  if (state.sprites[part].body == part) return body_frame;
  Frame found;
  for_each_part(state, state.sprites[part].body, body_frame, [&](auto index, const Frame& frame) {
    if (index == part) found = frame;
  });
  return found;
}

/// Around all of a body on its way between two frames.
inline Box swept_box(const Sprite& body, const Frame& from, const Frame& to) {
  return box_of(pixel_of(from.origin), pixel_of(to.origin)).grown(int(body.reach) + 1);
}

/// A body's way between two frames, with room around it, as the grid takes it.
struct Passage {
  Track track;
  Box box;

  Passage(const Sprite& body, Point from, Vec2 way, double begin, double end, double room)
      : track(from, way, begin, end, body.reach + room),
        box(box_of(pixel_of(from), pixel_of(from + to_point(way))).grown(int(track.radius) + 1)) {
    track.layers = body.layers;
    track.mask = body.mask;
  }
  /// Of one that stays where it is.
  Passage(const Sprite& body, double room) : Passage(body, body.frame.origin, {}, 0, 1, room) {}
};

}  // namespace keel::pixel
