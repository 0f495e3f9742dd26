// Particles against sprites.
#include <utility>

#include "pixel/particles/flight.h"

namespace keel::pixel {
namespace {

Frame blend(const Space& space, const Frame& from, const Frame& to, double share) {
  if (share == 0 || share == 1) return share == 0 ? from : to;
  return {to.origin + to_point(space.between(to.origin, from.origin) * (1 - share)),
          unit_or(from.turn + (to.turn - from.turn) * share, to.turn), to.flip};
}

}  // namespace

std::optional<SpriteEntry> first_sprite(const WorldImpl& world, const ParticleTraits& traits,
                                        Point from, Point stride, double begin, double end) {
  std::optional<SpriteEntry> first;
  if ((traits.mask & world.ground.grid.layers()) == 0) return first;
  const State& state = world.state;
  const Space& space = world.space();
  const std::uint32_t ignored = traits.owner == no_owner ? none : state.sprites[traits.owner].body;
  const Point middle = from + Point{stride.x / 2, stride.y / 2};
  const Vec2 half = to_vec(stride) * 0.5;
  std::array<std::uint32_t, 16> seen;  // A cache, since the grid gives most bodies several times.
  seen.fill(none);
  Track track(from, to_vec(stride), begin, end, 0.1);
  track.mask = traits.mask;
  const Box box = box_of(pixel_of(from), pixel_of(from + stride));
  world.ground.grid.visit(track, box, world.execution.simd, [&](std::uint32_t body) {
    if (std::exchange(seen[body % seen.size()], body) == body) return;
    const Sprite& sprite = state.sprites[body];
    if (body == ignored || sprite.body != body) return;
    const Frame& start = world.travel.journeys[body].start;
    const Frame before = blend(space, start, sprite.frame, begin);
    for_each_part(
        state, body, blend(space, start, sprite.frame, end), [&](auto part, const Frame& to) {
          const Shape& shape = *state.shapes[part];
          const Frame at = frame_of(state, part, before);
          const auto entry = enter(shape, in_bitmap(space, shape, at, middle) - at.in(half),
                                   in_bitmap(space, shape, to, middle) + to.in(half));
          if (entry && (!first || std::pair(entry->fraction, part) <
                                      std::pair(first->entry.fraction, first->part)))
            first = {*entry, part};
        });
  });
  return first;
}

void Flights::meet_sprite(int lane, const SpriteEntry& met) {
  State& state = world_.state;
  const auto [fraction, pixel, face] = met.entry;
  const std::uint32_t body = state.sprites[met.part].body;
  Sprite& sprite = state.sprites[body];
  const Shape& shape = *state.shapes[met.part];
  const MaterialIndex found = shape.at(pixel);
  const Frame frame = frame_of(state, met.part, sprite.frame);
  const Point point = frame.origin + to_point(frame.out(to_vec(center_of(pixel)) - shape.origin));
  const Vec2 arm = world_.arm_to(body, point);
  const Vec2 relative = legs_.velocity(lane) - sprite.motion.at(arm);
  const auto yield = [&](Vec2 push) {
    return push * (1 / mass(lane) + sprite.motion.inverse_mass) +
           perpendicular(arm) * (cross(arm, push) * sprite.motion.inverse_inertia);
  };

  // A sprite gives way, so the impulse is that which would bring the two to one speed.
  double speed = norm(relative);
  const Vec2 way = unit_or(relative, {0, 1});
  const double stopping = speed / dot(yield(way), way), sharp = stopping * traits(lane).sharpness;
  const bool penetrates = sharp > 0 && sharp >= world_.toughness(found);
  Vec2 impulse, normal = frame.out(to_vec(face));
  if (penetrates) {
    impulse = way * (-stopping * world_.toughness(found) / sharp);
  } else {
    const Vec2 slope = frame.out(shape.bits.slope(pixel, face));
    if (legs_.rebounds[lane]++ == 0 && dot(relative, slope) < 0) normal = slope;
    speed = -dot(relative, normal);
    impulse = bounce(relative, normal, world_.mixed(material(lane), found, speed), yield);
  }
  legs_.set_velocity(lane, legs_.velocity(lane) + impulse / mass(lane));
  if (Hit* hit = report(lane, penetrates, impulse, speed)) {
    hit->target = state.sprite_ids.id(met.part);
    hit->target_tag = state.sprites[met.part].tag;
    hit->material = found;
    hit->normal = normal;
  }
  // The ground under a sleeper takes up what merely lies on it.
  if (penetrates || speed > bounce_speed * world_.scale()) world_.wake(body);
  if (!sprite.is_asleep()) sprite.motion.push(arm, -impulse);
  world_.strain(met.part, impulse);
  // Debris cannot settle on what may move away. Once still, it sifts past to the ground.
  if (is_debris(lane) &&
      norm(legs_.velocity(lane) - sprite.motion.at(arm)) <= settle_speed * world_.scale()) {
    traits(lane).mask = 0;
  }
  if (!penetrates) return;
  world_.hole(met.part, pixel);
  world_.add_debris(point, sprite.motion.at(arm), found);
}

}  // namespace keel::pixel
