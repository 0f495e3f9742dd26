// The parts of a piece's core that lie furthest along a direction.
#pragma once

#include <utility>

#include "geometry/collision/four.h"
#include "geometry/collision/piece.h"

namespace keel {

KEEL_INLINE Four3 load(const Piece::Block& block) {
  return {Four::load(block.x), Four::load(block.y), Four::load(block.z)};
}

/// The first of the furthest vertices.
KEEL_INLINE int support(const Piece& piece, const Vec3& direction) {
  switch (piece.kind) {
    case Piece::Kind::point:
      return 0;
    case Piece::Kind::segment:
      return direction.y > 0;
    case Piece::Kind::box:
      return (direction.x > 0) + 2 * (direction.y > 0) + 4 * (direction.z > 0);
    default:
      break;
  }
  const Four3 along = splat(direction);
  if (piece.kind == Piece::Kind::triangle) return greatest_lane(dot(load(piece.blocks[0]), along));
  const int blocks = (piece.vertex_count + 3) / 4;
  Four top = -huge, first = 0, indices(0, 1, 2, 3);
  for (int i = 0; i < blocks; ++i) {
    const Four heights = dot(load(piece.blocks[i]), along);
    first = select(heights > top, indices, first);
    top = max(top, heights);
    indices = indices + 4;
  }
  return static_cast<int>(-greatest(
      select(top >= greatest(top), -first, 1 - static_cast<float>(piece.vertex_count)))[0]);
}

/// The least and the greatest height of the vertices.
KEEL_INLINE std::pair<float, float> extent_along(const Piece& piece, const Vec3& direction) {
  if (piece.kind < Piece::Kind::hull) {
    const float height = dot(absolute(direction), piece.half);
    return {-height, height};
  }
  Four least = huge, most = -huge;
  for (int i = 0; i < (piece.vertex_count + 3) / 4; ++i) {
    const Four heights = dot(load(piece.blocks[i]), splat(direction));
    least = min(least, heights);
    most = max(most, heights);
  }
  // Adding zero makes any zero positive, and so the bits alike everywhere.
  return {0.0f - greatest(-least)[0], greatest(most)[0] + 0.0f};
}

/// The face that would come to lie on a plane with this normal. It holds the furthest vertex and
/// that vertex's most level edge, which the face with the nearest normal need not.
inline const Piece::Face& supporting_face(const Piece& piece, const Vec3& direction) {
  if (piece.kind == Piece::Kind::box) {
    const int axis = largest_axis(absolute(direction));
    return piece.faces[2 * axis + (direction[axis] > 0)];
  }
  if (piece.kind == Piece::Kind::triangle) {
    return piece.faces[dot(piece.faces[0].normal, direction) < 0];
  }
  const int vertex = support(piece, direction);
  int level = piece.first_spoke[vertex];
  float highest = -huge;
  for (int i = level; i < piece.first_spoke[vertex + 1]; ++i) {
    const float slope = dot(piece.spokes[i].direction, direction);
    level = slope > highest ? i : level;
    highest = math::max(highest, slope);
  }
  const std::uint16_t* sides = piece.spokes[level].faces;
  return piece.faces[sides[dot(piece.faces[sides[1]].normal, direction) >
                           dot(piece.faces[sides[0]].normal, direction)]];
}

}  // namespace keel
