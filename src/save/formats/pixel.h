// The records of a pixel world.
#pragma once

#include "pixel/state.h"
#include "save/formats/common.h"

namespace keel::save {

struct StoredOutline {
  pixel::Bitmap bitmap{};
  pixel::AtomLayout layout{};
  pixel::Vec2 origin{}, center{};
};

KEEL_FIELDS(pixel::Vec2, x, y)
KEEL_FIELDS(pixel::Pixel, x, y)
KEEL_FIELDS(pixel::Point, x, y)
KEEL_FIELDS(pixel::Axis, size, wraps)
KEEL_FIELDS(pixel::Space, x, y)
KEEL_FIELDS(pixel::Rules, space, gravity, scale, debris, islands, sleep, spare_)
KEEL_FIELDS(pixel::Chunks, columns, rows, pages)
KEEL_FIELDS(pixel::ParticleTraits, mass, sharpness, tag, owner, mask)
KEEL_FIELDS(pixel::ParticleBlock, x, y, vx, vy, life, traits, generation, material)
KEEL_FIELDS(pixel::ParticlePool, blocks, size, count, first_free)
KEEL_FIELDS(pixel::Bitmap, width, height, pixels)
KEEL_FIELDS(pixel::AtomLayout, spacing, depth)
KEEL_FIELDS(StoredOutline, bitmap, layout, origin, center)
KEEL_FIELDS(pixel::Frame, origin, turn, flip)
KEEL_FIELDS(pixel::Motion, velocity, spin, inverse_mass, inverse_inertia)
KEEL_FIELDS(pixel::Sprite, frame, motion, balance, reach, force, torque, thrust, thrust_torque,
            steady_torque, pace, wanted_flip, still, owner, layers, mask, next_sleeper, mass, tag,
            body, next_part, parent, is_new, is_rubble, is_owner, is_solid, is_touching, is_jammed)
KEEL_FIELDS(pixel::Joint, anchor, pivot, turn, wanted_turn, strength, flip, length, height, force,
            torque, foot, floor, is_planted)
KEEL_FIELDS(pixel::Load, pair, feature, normal, tangent)
KEEL_FIELDS(pixel::Fragment, sprite, parent)
KEEL_FIELDS(pixel::News, fragments, holed, lost)
KEEL_FIELDS(pixel::State, rules, time, materials, terrain, cuts, particles, resting, shape_ids,
            library, sprite_ids, sprites, joints, shapes, loads, overlapping, news)

template <>
inline pixel::Chunks blank<pixel::Chunks>() {
  return pixel::Chunks(pixel::Bitmap(1, 1));
}

template <>
inline pixel::Shape blank<pixel::Shape>() {
  static const pixel::Shape dot(pixel::Bitmap(1, 1, 1), {}, std::array<Material, 2>{});
  return dot;
}

/// The rest of a shape needs the world's materials. A hash of zero marks it as still to be built.
template <>
struct Conversion<pixel::Shape> {
  using Stored = StoredOutline;

  static Stored to_stored(const pixel::Shape& shape) {
    return {shape.bitmap, shape.layout, shape.origin, shape.center};
  }

  static pixel::Shape from_stored(Stored stored) {
    pixel::Shape shape = blank<pixel::Shape>();
    shape.bitmap = std::move(stored.bitmap);
    shape.layout = stored.layout;
    shape.origin = stored.origin;
    shape.center = stored.center;
    shape.hash = 0;
    return shape;
  }
};

/// Checks and builds one that has just been read.
void complete_shape(pixel::Shape& shape, const pixel::State& state);

}  // namespace keel::save
