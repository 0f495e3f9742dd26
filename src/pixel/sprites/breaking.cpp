// Things that come apart: holed sprites and torn attachments.
#include "pixel/owned.h"
#include "pixel/sprites/fragments.h"

namespace keel::pixel {
namespace {

/// Lists the pixels of each piece of a bitmap, one piece after another. Returns where each ends.
std::vector<std::size_t> find_pieces(Bitmap left, std::vector<Pixel>& pixels) {
  std::vector<std::size_t> ends;
  pixels.clear();
  const auto take = [&](Pixel p) {
    if (!left.contains(p.x, p.y) || left(p.x, p.y) == air) return;
    left(p.x, p.y) = air;
    pixels.push_back(p);
  };
  for (int y = 0; y < left.height; ++y) {
    for (int x = 0; x < left.width; ++x) {
      if (left(x, y) == air) continue;
      std::size_t next = pixels.size();
      for (take({x, y}); next < pixels.size(); ++next) {
        for (const Pixel side : ring) take(pixels[next] + side);
      }
      ends.push_back(pixels.size());
    }
  }
  return ends;
}

void lose(WorldImpl& world, std::uint32_t top) {
  const State& state = world.state;
  for (auto part = state.sprites[top].body; part != none; part = state.sprites[part].next_part) {
    if (world.is_under(part, top)) world.state.news.lost.push_back(state.sprite_ids.id(part));
  }
  world.destroy_sprite(top);
}

void tear_off(WorldImpl& world, std::uint32_t part) {
  const Slots<SpriteId>& ids = world.state.sprite_ids;
  world.state.news.fragments.push_back({ids.id(part), ids.id(world.state.sprites[part].parent)});
  world.release(part);
}

/// The largest piece of a holed sprite goes on as that sprite.
void split(WorldImpl& world, std::uint32_t part) {
  State& state = world.state;
  Shape& shape = owned(state.shapes[part]);
  const std::vector<std::size_t> ends = find_pieces(shape.bitmap, world.pixels);
  if (ends.empty()) {
    for (std::uint32_t i = 0; i < state.sprites.size(); ++i) {
      if (state.sprites[i].parent == part) tear_off(world, i);
    }
    return lose(world, part);
  }
  const auto piece = [&](std::size_t i) {
    return std::span(world.pixels).first(ends[i]).subspan(i == 0 ? 0 : ends[i - 1]);
  };
  std::size_t largest = 0;
  for (std::size_t i = 0; i < ends.size(); ++i) {
    if (piece(i).size() > piece(largest).size()) largest = i;
  }
  const Sprite old = state.sprites[part], body = state.sprites[old.body];
  const Frame frame = frame_of(state, part, body.frame);
  const Source source{frame, -shape.origin, body.motion, world.arm_to(old.body, frame.origin),
                      shape.layout};
  const double mass_per_density = old.mass / shape.density_sum;
  for (std::size_t i = 0; i < ends.size(); ++i) {
    if (i == largest) continue;
    const std::uint32_t index =
        make_fragment(world, piece(i), [&](Pixel p) { return shape.at(p); }, source);
    for (const Pixel p : piece(i)) shape.bitmap(p.x, p.y) = air;
    if (index == none) continue;
    Sprite& fragment = state.sprites[index];
    fragment.mass = state.shapes[index]->density_sum * mass_per_density;
    fragment.layers = body.layers;
    fragment.mask = body.mask;
    fragment.owner = body.owner;
    fragment.tag = old.tag;
    fragment.is_rubble = old.is_rubble;
    world.reweigh(index);
    world.state.news.fragments.push_back({state.sprite_ids.id(index), state.sprite_ids.id(part)});
  }
  shape.rebuild(state.materials);
  state.sprites[part].mass = shape.density_sum * mass_per_density;
  world.reweigh(old.body);
  world.state.news.holed.push_back(state.sprite_ids.id(part));
}

/// Rubble that leaves the terrain crumbles at its edge, so that no ground is lost.
void crumble(WorldImpl& world, const Shape& shape, const Frame& frame) {
  for (int y = 0; y < shape.bitmap.height; ++y) {
    for (int x = 0; x < shape.bitmap.width; ++x) {
      if (!shape.is_solid({x, y})) continue;
      const Vec2 offset = frame.out(to_vec(center_of({x, y})) - shape.origin);
      world.add_debris(frame.origin + to_point(offset), {}, shape.at({x, y}));
    }
  }
}

}  // namespace

std::uint32_t make_fragment(WorldImpl& world, std::span<const Pixel> pixels,
                            FunctionRef<MaterialIndex(Pixel)> material, const Source& source) {
  const auto& [frame, corner, motion, arm, layout] = source;
  if (std::ssize(pixels) < min_fragment || world.state.sprite_ids.count() >= max_sprites) {
    for (const Pixel p : pixels) {
      const Vec2 offset = frame.out(to_vec(center_of(p)) + corner);
      world.add_debris(frame.origin + to_point(offset), motion.at(arm + offset), material(p));
    }
    return none;
  }
  Box box{pixels[0], pixels[0]};
  for (const Pixel p : pixels) box = joined(box, {p, p});
  Bitmap bitmap(box.high.x - box.low.x + 1, box.high.y - box.low.y + 1);
  for (const Pixel p : pixels) bitmap(p.x - box.low.x, p.y - box.low.y) = material(p);
  auto shape = std::make_shared<Shape>(std::move(bitmap), layout, world.state.materials);
  const Vec2 offset = frame.out(to_vec(box.low) + shape->origin + corner);
  const double mass = shape->density_sum * world.pixel_volume();
  const std::uint32_t index = world.make_sprite(
      std::move(shape), {frame.origin + to_point(offset), frame.turn, frame.flip}, mass);
  world.state.sprites[index].motion.velocity = motion.at(arm + offset);
  world.state.sprites[index].motion.spin = motion.spin;
  return index;
}

void WorldImpl::strain(std::uint32_t part, Vec2 impulse) {
  for (; !is_body(part); part = state.sprites[part].parent) {
    if (norm(impulse) >= state.joints[part].strength) return torn.push_back(part);
  }
}

void WorldImpl::break_sprites() {
  for (const std::uint32_t part : torn) {
    if (!is_body(part)) tear_off(*this, part);
  }
  torn.clear();
  std::ranges::sort(holed);
  holed.erase(std::unique(holed.begin(), holed.end()), holed.end());
  for (const std::uint32_t part : holed) split(*this, part);
  holed.clear();
}

void WorldImpl::drop_strays() {
  for (std::uint32_t body = 0; body < state.sprites.size(); ++body) {
    if (!is_body(body)) continue;
    const Pixel at = pixel_of(state.sprites[body].frame.origin);
    if (!space().is_lost(at) && !(state.sprites[body].is_rubble && is_fence(at))) continue;
    for_each_part(state, body, state.sprites[body].frame, [&](auto part, const Frame& frame) {
      if (state.sprites[part].is_rubble) crumble(*this, *state.shapes[part], frame);
    });
    lose(*this, body);
  }
}

}  // namespace keel::pixel
