// The parts of a piece's core that lie furthest along a direction.
#pragma once

#include <bit>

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
  const int blocks = (piece.vertex_count + 3) / 4;
  Four heights[max_piece_vertices / 4], top(-huge);
  for (int i = 0; i < blocks; ++i) {
    heights[i] = dot(load(piece.blocks[i]), along);
    top = max(top, heights[i]);
  }
  top = greatest(top);
  // One branch for each 64 vertices, since where the top lies cannot be predicted.
  for (int first = 0; first < blocks; first += 16) {
    std::uint64_t found = 0;
    for (int i = math::min(blocks, first + 16) - 1; i >= first; --i) {
      found = found << 4 | bits(top <= heights[i]);
    }
    if (found != 0) return 4 * first + std::countr_zero(found);
  }
  return 0;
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
