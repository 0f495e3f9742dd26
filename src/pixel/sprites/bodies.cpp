// The making, weighing and unmaking of bodies.
#include <utility>

#include "pixel/sprites/probe.h"
#include "pixel/world_impl.h"

namespace keel::pixel {

std::uint32_t WorldImpl::make_sprite(std::shared_ptr<Shape> shape, const Frame& frame,
                                     double mass) {
  const std::uint32_t index = state.sprite_ids.add().index;
  state.sprites.resize(state.sprite_ids.size());
  state.joints.resize(state.sprite_ids.size());
  state.shapes.resize(state.sprite_ids.size());
  state.sprites[index] = {.frame = frame,
                          .wanted_flip = frame.flip,
                          .layers = 1,
                          .mask = all_layers,
                          .mass = mass,
                          .body = index};
  state.shapes[index] = std::move(shape);
  reweigh(index);
  return index;
}

void WorldImpl::forget_contacts(std::uint32_t body) {
  const auto involves = [&](PairKey pair) {
    return pair >> 32 == body || std::uint32_t(pair) == body;
  };
  std::erase_if(state.loads, [&](const Load& load) { return involves(load.pair); });
  std::erase_if(state.overlapping, involves);
}

void WorldImpl::destroy_sprite(std::uint32_t part) {
  if (!is_body(part)) release(part);
  wake(part);
  forget_contacts(part);
  for (std::uint32_t next = part; next != none;) {
    const std::uint32_t index = std::exchange(next, state.sprites[next].next_part);
    if (state.sprites[index].is_owner) state.particles.disown(std::uint16_t(index));
    state.sprites[index] = {};
    state.joints[index] = {};
    state.shapes[index] = nullptr;
    state.sprite_ids.remove(index);
  }
}

void WorldImpl::place(std::uint32_t body, const Frame& frame) {
  Sprite& sprite = state.sprites[body];
  sprite.frame = frame;
  sprite.frame.origin = space().wrapped(frame.origin);
  const Passage passage(sprite, 0);
  ground.grid.put(body, passage.track, passage.box);
  if (ground.grid.is_cluttered() && !travel.is_under_way) index_bodies();
}

WorldImpl::Heft WorldImpl::heft_of(std::uint32_t top) const {
  Heft heft;
  double second = 0;
  const std::uint32_t body = state.sprites[top].body;
  for_each_part(state, body, {}, [&](std::uint32_t part, const Frame& frame) {
    if (!is_under(part, top)) return;
    const Shape& shape = *state.shapes[part];
    const double mass = state.sprites[part].mass;
    const Vec2 center = to_vec(frame.origin) + frame.out(shape.center);
    heft.mass += mass;
    heft.center += center * mass;
    second += mass * (shape.gyration + dot(center, center));
    heft.reach = math::max(heft.reach, norm(to_vec(frame.origin)) + shape.reach);
  });
  heft.center = heft.center / heft.mass;
  heft.inertia = second - heft.mass * dot(heft.center, heft.center);
  return heft;
}

void WorldImpl::reweigh(std::uint32_t body) {
  const Heft heft = heft_of(body);
  Sprite& sprite = state.sprites[body];
  sprite.motion = {sprite.motion.at(sprite.frame.out(heft.center - sprite.balance)),
                   sprite.motion.spin, 1 / heft.mass, 1 / heft.inertia};
  sprite.balance = heft.center;
  sprite.reach = heft.reach;
  place(body, sprite.frame);
  wake(body);
}

void WorldImpl::index_bodies() {
  ground.grid.clear();
  for (std::uint32_t body = 0; body < state.sprites.size(); ++body) {
    if (is_body(body)) place(body, state.sprites[body].frame);
  }
}

bool WorldImpl::is_buried(std::uint32_t part, const Frame& frame) const {
  const Shape& shape = *state.shapes[part];
  const Box box = Box{pixel_of(frame.origin), pixel_of(frame.origin)}.grown(int(shape.reach) + 1);
  if (!state.sprites[part].is_solid || ground.occupancy.is_clear(box)) return false;
  const Placer put(frame);
  for (int i = 0; i < shape.atom_count(); ++i) {
    if (ground.occupancy.is_solid(pixel_of(put(shape.x[i], shape.y[i])))) return true;
  }
  return false;
}

/// A body that was put a little way into terrain moves straight out by the shortest way.
void WorldImpl::unbury_sprites() {
  constexpr int furthest = 16;  // Pixels.
  for (std::uint32_t body = 0; body < state.sprites.size(); ++body) {
    if (!state.sprites[body].is_new || !is_body(body)) continue;
    const int most = std::min(furthest, int(state.sprites[body].reach) + 1);
    for (int attempt = 3; attempt < 4 * (most + 1); ++attempt) {  // The first is where it is.
      const int distance = attempt / 4 * unit;
      Frame frame = state.sprites[body].frame;
      frame.origin =
          frame.origin + Point{sides[attempt % 4].x * distance, sides[attempt % 4].y * distance};
      bool is_free = true;
      for_each_part(state, body, frame, [&](std::uint32_t part, const Frame& at) {
        is_free = is_free && !is_buried(part, at);
      });
      if (is_free && distance > 0) place(body, frame);
      if (is_free) break;
    }
  }
}

bool WorldImpl::has_sprite_at(Pixel p) const {
  bool found = false;
  const Point point = space().wrapped(center_of(space().wrapped(p)));
  ground.grid.visit({p, p}, [&](std::uint32_t body) {
    if (found || !is_body(body)) return;
    const Sprite& sprite = state.sprites[body];
    if (extent(space().between(sprite.frame.origin, point)) > sprite.reach) return;
    for_each_part(state, body, sprite.frame, [&](std::uint32_t part, const Frame& frame) {
      const Shape& shape = *state.shapes[part];
      const Vec2 at = in_bitmap(space(), shape, frame, point);
      if (found || !state.sprites[part].is_solid || !is_near(shape, at, 1)) return;
      found = is_inside(shape, at);
      // A turned sprite's atom can be in a pixel whose centre it does not cover.
      const Placer place(frame);
      for (int i = 0; i < shape.atom_count() && !found; ++i) {
        found = space().wrapped(pixel_of(place(shape.x[i], shape.y[i]))) == pixel_of(point);
      }
    });
  });
  return found;
}

void WorldImpl::release(std::uint32_t part) {
  const std::uint32_t body = state.sprites[part].body;
  Sprite &old = state.sprites[body], &loose = state.sprites[part];
  loose.frame = frame_of(state, part, old.frame);
  loose.wanted_flip = loose.frame.flip;
  loose.balance = {};
  loose.motion = {old.motion.at(arm_to(body, loose.frame.origin)), old.motion.spin};
  loose.layers = old.layers;
  loose.mask = old.mask;
  loose.owner = old.owner;
  loose.is_new = loose.is_solid = 1;

  // Deals the chain of parts into two, each in its order.
  std::array<std::uint32_t, 2> last{body, none};
  for (std::uint32_t next = std::exchange(old.next_part, none); next != none;) {
    const std::uint32_t index = next;
    next = std::exchange(state.sprites[index].next_part, none);
    const bool goes = is_under(index, part);
    if (last[goes] != none) state.sprites[last[goes]].next_part = index;
    last[goes] = index;
    if (goes) state.sprites[index].body = part;
    if (goes) state.joints[index].length = 0;  // What hangs from it no longer walks.
  }
  loose.parent = none;
  state.joints[part] = {};
  reweigh(body);
  reweigh(part);
}

}  // namespace keel::pixel
