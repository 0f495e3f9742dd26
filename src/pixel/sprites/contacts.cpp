#include "pixel/sprites/contacts.h"

#include "pixel/sprites/atoms.h"
#include "pixel/sprites/probe.h"

namespace keel::pixel {
namespace {

/// Takes points from one part's frame into another's bitmap.
struct Transfer {
  Vec2 origin, x, y;

  Transfer(const Space& space, const Frame& from, const Shape& shape, const Frame& to)
      : origin(in_bitmap(space, shape, to, from.origin)),
        x(to.in(from.out({1, 0}))),
        y(to.in(from.out({0, 1}))) {}

  Vec2 atom(const Shape& shape, int i) const { return origin + x * shape.x[i] + y * shape.y[i]; }
};

/// Calls visit(part, frame, other part, its frame) for the solid parts of two bodies, both ways.
template <class Visit>
void for_each_pair(const State& state, std::uint32_t a, const Frame& frame_a, std::uint32_t b,
                   const Frame& frame_b, const Visit& visit) {
  for_each_part(state, a, frame_a, [&](std::uint32_t part_a, const Frame& at_a) {
    for_each_part(state, b, frame_b, [&](std::uint32_t part_b, const Frame& at_b) {
      if (!state.sprites[part_a].is_solid || !state.sprites[part_b].is_solid) return;
      visit(part_a, at_a, part_b, at_b);
      visit(part_b, at_b, part_a, at_a);
    });
  });
}

Contact contact_of(const State& state, std::uint32_t part, int atom, std::uint32_t other,
                   Pixel pixel, Pixel face, double gap) {
  const std::uint32_t b = other == none ? none : state.sprites[other].body;
  return {
      state.sprites[part].body, b, part, other, std::uint32_t(atom), pixel, face, {}, {}, {}, gap};
}

/// Calls touch(pixel, face, gap) for each solid pixel beside the one that a point is in.
template <class Solid, class Touch>
void for_each_face(Point at, const Solid& solid, const Touch& touch) {
  const Pixel pixel = pixel_of(at);
  for (const Pixel side : sides) {
    if (!solid(pixel + side)) continue;
    const double toward = dot(to_vec(at - center_of(pixel)), to_vec(side));
    touch(pixel + side, Pixel{} - side, 0.5 - toward - skin);
  }
}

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

bool may_meet(const State& state, std::uint32_t a, std::uint32_t b) {
  const auto accepts = [&](const Sprite& sprite, std::uint32_t other) {
    const bool is_owner =
        state.sprite_ids.contains(sprite.owner) && state.sprites[sprite.owner.index].body == other;
    return (sprite.mask & state.sprites[other].layers) != 0 && !is_owner;
  };
  return accepts(state.sprites[a], b) && accepts(state.sprites[b], a);
}

void find_near(WorldImpl& world, std::uint32_t body, const Box& box) {
  Travel& travel = world.travel;
  travel.near.clear();
  if (world.state.sprites[body].mask == 0) return;
  const std::uint32_t search = travel.journeys[body].seen = ++travel.searches;
  world.ground.grid.visit(box, [&](std::uint32_t other) {
    if (travel.journeys[other].seen == search) return;
    travel.journeys[other].seen = search;
    if (world.is_body(other) && may_meet(world.state, body, other)) travel.near.push_back(other);
  });
  std::ranges::sort(travel.near);  // The order of the grid depends on where its lines fall.
}

void touch_terrain(const WorldImpl& world, std::uint32_t body, std::vector<Contact>& contacts) {
  const State& state = world.state;
  const Sprite& sprite = state.sprites[body];
  const Occupancy& terrain = world.ground.occupancy;
  if (terrain.is_clear(swept_box(sprite, sprite.frame, sprite.frame).grown(1))) return;
  const std::size_t first = contacts.size();
  for_each_part(state, body, sprite.frame, [&](std::uint32_t part, const Frame& frame) {
    if (!state.sprites[part].is_solid) return;
    const Shape& shape = *state.shapes[part];
    const Placer place(frame);
    for (int i = 0; i < shape.atom_count(); ++i) {
      const Point at = place(shape.x[i], shape.y[i]);
      for_each_face(
          at, [&](Pixel p) { return terrain.is_solid(p); },
          [&](Pixel pixel, Pixel face, double gap) {
            Contact& contact =
                contacts.emplace_back(contact_of(state, part, i, none, pixel, face, gap));
            contact.arm_a = world.arm_to(body, at);
            contact.normal = to_vec(face);
          });
    }
  });
  thin_out(contacts, first);
}

bool touch_bodies(const WorldImpl& world, std::uint32_t a, std::uint32_t b,
                  std::vector<Contact>& contacts) {
  const State& state = world.state;
  const Sprite &one = state.sprites[a], &two = state.sprites[b];
  const Vec2 apart = world.space().between(one.frame.origin, two.frame.origin);
  if (!passes_within(apart, {}, one.reach + two.reach + 1)) return false;
  bool overlaps = false;
  const auto touch = [&](auto part, const Frame& frame, auto other, const Frame& other_frame) {
    const Shape &shape = *state.shapes[part], &target = *state.shapes[other];
    const Transfer transfer(world.space(), frame, target, other_frame);
    const auto solid = [&](Pixel p) { return target.is_solid(p); };
    const std::size_t first = contacts.size();
    for (int i = 0; i < shape.atom_count(); ++i) {
      const Vec2 local = transfer.atom(shape, i);
      if (!is_near(target, local, 1)) continue;
      const auto add = [&](Pixel pixel, Pixel face, double gap) {
        locate(world, contacts.emplace_back(contact_of(state, part, i, other, pixel, face, gap)),
               false);
      };
      const Point at = to_point(local);
      if (solid(pixel_of(at))) {
        add(pixel_of(at), {}, -2 * skin);
        overlaps = true;
      } else {
        for_each_face(at, solid, add);
      }
    }
    thin_out(contacts, first);
  };
  for_each_pair(state, a, one.frame, b, two.frame, touch);
  return overlaps;
}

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
                [&](int atom, const Path& path, Point stride) {
                  is_blocked = true;
                  if (!first) return;
                  first->add(contact_of(state, part, atom, none, path.pixel(), path.normal(),
                                        path.fraction()),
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
  const Vec2 apart = world.space().between(start_b.origin, start_a.origin);
  if (!passes_within(apart, way, reach_a + reach_b)) return {};
  // A move within the skin is left to the resting contacts.
  const double swing =
      norm(end_a.turn - start_a.turn) * reach_a + norm(end_b.turn - start_b.turn) * reach_b;
  if (norm(way) + swing < skin / 2) return {};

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
    for (int i = 0; i < shape.atom_count(); ++i) {
      const Vec2 p = before.atom(shape, i), q = after.atom(shape, i);
      if (const auto entry = enter(target, p, q)) {
        first.add(contact_of(state, part, i, other, entry->pixel, entry->face, entry->fraction),
                  q - p);
      }
    }
  };
  for_each_pair(state, a, start_a, b, start_b, sweep);
  return first.finish();
}

void locate(const WorldImpl& world, Contact& contact, bool smooth) {
  const State& state = world.state;
  const Shape& shape = *state.shapes[contact.part_a];
  const Frame frame = frame_of(state, contact.part_a, state.sprites[contact.a].frame);
  const Point at = Placer(frame)(shape.x[contact.atom], shape.y[contact.atom]);
  contact.arm_a = world.arm_to(contact.a, at);
  if (contact.b == none) {
    contact.normal =
        smooth ? world.ground.occupancy.slope(contact.pixel, contact.face) : to_vec(contact.face);
    return;
  }
  contact.arm_b = world.arm_to(contact.b, at);
  if (contact.face == Pixel{}) {  // From inside the other there is no face; its own outline leads.
    contact.normal = -frame.out(shape.normals[contact.atom]);
    return;
  }
  const Shape& target = *state.shapes[contact.part_b];
  contact.normal =
      frame_of(state, contact.part_b, state.sprites[contact.b].frame)
          .out(smooth ? target.slope(contact.pixel, contact.face) : to_vec(contact.face));
}

MaterialIndex material_hit(const WorldImpl& world, const Contact& contact) {
  return contact.b == none ? world.material_at(contact.pixel)
                           : world.state.shapes[contact.part_b]->at(contact.pixel);
}

ContactMaterial material_of(const WorldImpl& world, const Contact& contact, double closing) {
  return world.mixed(world.state.shapes[contact.part_a]->materials[contact.atom],
                     material_hit(world, contact), closing);
}

}  // namespace keel::pixel
