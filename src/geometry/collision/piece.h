// The convex pieces that everything collides as.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "geometry/collision/vectors.h"

namespace keel {

inline constexpr int max_piece_vertices = 128;

/// A convex core, swollen by a radius. Only points and segments have a radius, so every corner is
/// sharp. It is a view: the arrays belong to a Polytope or a LoneTriangle.
struct Piece {
  enum class Kind : std::uint8_t { point, segment, box, hull, triangle };

  struct Block {
    float x[4], y[4], z[4];
  };
  struct Face {
    Vec3 normal;  ///< Outward, of unit length.
    float offset;
    std::uint16_t first, count;  ///< In `loops`.
  };
  /// Four faces again, side by side.
  struct Planes {
    Block normals;
    float offsets[4];
  };
  /// An edge as it leaves a vertex.
  struct Spoke {
    Vec3 direction;
    std::uint16_t faces[2];
  };

  Kind kind = Kind::point;
  int vertex_count = 0;
  float radius = 0;
  float core_reach = 0;  ///< From the centre to the core's furthest point.
  Vec3 center{};
  /// Of the core's bounds about the centre. A box's corners and a segment's ends lie at ± this.
  Vec3 half{};

  const Block* blocks = nullptr;  ///< The vertices, padded with copies of the first.
  std::span<const Face> faces{};
  std::span<const Planes> planes{};     ///< Padded with copies of the first. A triangle has none.
  const std::uint8_t* loops = nullptr;  ///< Each face's vertices, anticlockwise from outside.
  const Spoke* spokes = nullptr;
  const std::uint16_t* first_spoke = nullptr;  ///< For each vertex, and one past the last.

  float reach() const { return core_reach + radius; }
  bool is_round() const { return kind <= Kind::segment; }
  Vec3 vertex(int i) const {
    const Block& block = blocks[i >> 2];
    return {block.x[i & 3], block.y[i & 3], block.z[i & 3]};
  }
};

/// Owns a piece's arrays.
class Polytope {
 public:
  explicit Polytope(const Capsule& capsule);
  explicit Polytope(const Box& box);
  /// The hull of some points, or of the `max_vertices` of them that stand out most.
  Polytope(const std::vector<DVec3>& points, int max_vertices);

  /// A hull that was worked out before.
  Polytope(const std::vector<Vec3>& vertices, const std::vector<std::vector<std::uint32_t>>& faces);

  Polytope(Polytope&&) = default;
  Polytope& operator=(Polytope&&) = default;

  const Piece& piece() const { return piece_; }

 private:
  void set_vertices(const std::vector<Vec3>& vertices);
  void set_faces(const std::vector<std::vector<std::uint32_t>>& loops);

  Piece piece_;
  std::vector<Piece::Block> blocks_;
  std::vector<Piece::Face> faces_;
  std::vector<Piece::Planes> planes_;
  std::vector<std::uint8_t> loops_;
  std::vector<Piece::Spoke> spokes_;
  std::vector<std::uint16_t> first_spoke_;
};

/// Of a piece that lies in `frame`, along the outer axes.
Aabb bounds_of(const Piece& piece, const Frame& frame);

}  // namespace keel
