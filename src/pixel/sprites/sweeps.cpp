// Where atoms first hit on their way.
#include "pixel/sprites/atoms.h"
#include "pixel/sprites/contacts.h"
#include "pixel/sprites/sifting.h"

namespace keel::pixel {
namespace {

/// The earliest hits among many atoms. Until finish(), a strike's gap holds its fraction.
class FirstHits {
 public:
  explicit FirstHits(std::vector<Contact>& strikes) : strikes_(strikes), begin_(strikes.size()) {}

  /// `way` is the atom's whole move.
  void add(const Contact& strike, Vec2 way) {
    const double pixel = 1 / norm(way);
    if (strike.gap < first_) {
      first_ = strike.gap;
      window_ = pixel;
    }
    // Short by the skin, but by no more than a pixel of its way.
    const double across = math::abs(dot(way, to_vec(strike.face)));
    stop_ = math::min(stop_, strike.gap - (across * pixel > skin ? skin / across : pixel));
    if (strike.gap < first_ + window_) strikes_.push_back(strike);
  }

  /// The share of the way beyond which no hit matters any more.
  double horizon() const { return math::min(first_ + window_, 1.0); }

  std::optional<double> finish() {
    if (strikes_.size() == begin_) return {};
    const auto is_late = [&](const Contact& strike) {
      return strike.gap >= first_ + 0.99 * window_;
    };
    strikes_.erase(std::remove_if(strikes_.begin() + begin_, strikes_.end(), is_late),
                   strikes_.end());
    for (Contact& strike : std::span(strikes_).subspan(begin_)) {
      strike.gap = (strike.gap - first_) / window_;
    }
    return math::max(stop_, 0.0);
  }

 private:
  std::vector<Contact>& strikes_;
  std::size_t begin_;
  double first_ = 2, window_ = 0, stop_ = 1;
};

}  // namespace

std::optional<double> sweep_terrain(const WorldImpl& world, std::uint32_t body, const Frame& to,
                                    std::vector<Contact>* strikes) {
  const State& state = world.state;
  const Sprite& sprite = state.sprites[body];
  const Occupancy& terrain = world.ground.occupancy;
  if (terrain.is_clear(swept_box(sprite, sprite.frame, to))) return {};
  std::optional<FirstHits> first;
  if (strikes != nullptr) first.emplace(*strikes);
  bool is_blocked = false;
  for_each_part(state, body, to, [&](std::uint32_t part, const Frame& end) {
    if (!state.sprites[part].is_solid) return;
    const Shape& shape = *state.shapes[part];
    sweep_atoms(terrain, shape, frame_of(state, part, sprite.frame), end, world.execution.simd,
                [&](const Strike& found, Point from, Point stride) {
                  is_blocked = true;
                  if (!first) return;
                  const double fraction = entry_fraction(from, stride, found.pixel, found.face);
                  first->add(
                      contact_of(state, part, found.ray, none, found.pixel, found.face, fraction),
                      to_vec(stride));
                });
  });
  return first ? first->finish() : is_blocked ? std::optional(0.0) : std::nullopt;
}

std::optional<double> sweep_bodies(const WorldImpl& world, std::uint32_t a, std::uint32_t b,
                                   double from, double to, std::vector<Contact>& strikes) {
  const State& state = world.state;
  const auto frame = [&](std::uint32_t body, double time) {
    const Journey& journey = world.travel.journeys[body];
    if (time == journey.until && !journey.is_halted) return journey.end;
    return frame_at(state.sprites[body], journey, time);
  };
  const Frame start_a = frame(a, from), start_b = frame(b, from);
  const Frame end_a = frame(a, to), end_b = frame(b, to);
  const double reach_a = state.sprites[a].reach, reach_b = state.sprites[b].reach;
  const Vec2 way = to_vec(end_a.origin - start_a.origin) - to_vec(end_b.origin - start_b.origin);
  // A slow move within the skin is left to the resting contacts.
  const double swing =
      norm(end_a.turn - start_a.turn) * reach_a + norm(end_b.turn - start_b.turn) * reach_b;
  if (norm(way) + swing < math::min(skin / 2, bounce_speed * world.scale() * (to - from)))
    return {};

  FirstHits first(strikes);
  const auto sweep = [&](auto part, const Frame& start, auto other, const Frame& other_start) {
    const Shape &shape = *state.shapes[part], &target = *state.shapes[other];
    const bool is_a = state.sprites[part].body == a;
    const Frame end = frame_of(state, part, is_a ? end_a : end_b);
    const Frame other_end = frame_of(state, other, is_a ? end_b : end_a);
    const Transfer before(world.space(), start, target, other_start);
    Transfer after(world.space(), end, target, other_end);
    // From the start by the way, since across a seam the nearest copy may be another by then.
    after.origin =
        target.origin + other_end.in(world.space().between(other_start.origin, start.origin) +
                                     to_vec(end.origin - start.origin) -
                                     to_vec(other_end.origin - other_start.origin));
    NearAtoms near;
    const auto follow = [&](int place) {
      const double share = first.horizon();
      if (near.entry[place] > share) return;
      const int i = near.atom[place];
      const Vec2 p = before.atom(shape, i), move = after.atom(shape, i) - p;
      if (const auto entry = enter(target, p, p + move * share)) {
        first.add(
            contact_of(state, part, i, other, entry->pixel, entry->face, entry->fraction * share),
            move);
      }
    };
    for (int begin = 0; begin < shape.atom_count(); begin += batch_size) {
      sift_atoms(shape, begin, before, after, target, 0.01f, world.execution.simd, near);
      // The likeliest goes first, since its hit will spare most of the rest.
      const auto soonest = int(std::min_element(near.entry, near.entry + near.count) - near.entry);
      if (near.count > 0) follow(soonest);
      for (int place = 0; place < near.count; ++place) {
        if (place != soonest) follow(place);
      }
    }
  };
  for_each_pair(state, a, start_a, b, start_b, sweep);
  return first.finish();
}

}  // namespace keel::pixel
