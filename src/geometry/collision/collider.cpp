#include "geometry/collision/collider.h"

#include "core/float_mode.h"
#include "geometry/collision/decompose.h"

namespace keel {
namespace {

constexpr int mesh_piece_vertices = 64;

Collider bounded(Collider collider) {
  if (collider.triangles) collider.bounds = collider.triangles->bounds();
  for (const Polytope& polytope : collider.pieces) {
    collider.bounds = joined(collider.bounds, bounds_of(polytope.piece(), same_frame));
  }
  return collider;
}

Collider make_collider(const Shape& shape, bool dynamic) {
  Collider collider;
  const Shape::Source& source = shape.source();
  if (const auto* box = std::get_if<Box>(&source)) {
    collider.pieces.emplace_back(*box);
  } else if (const auto* sphere = std::get_if<Sphere>(&source)) {
    collider.pieces.emplace_back(Capsule{.radius = sphere->radius, .length = 0});
  } else if (const auto* capsule = std::get_if<Capsule>(&source)) {
    collider.pieces.emplace_back(*capsule);
  } else if (const auto* convex = std::get_if<Convex>(&source)) {
    collider.pieces.emplace_back(to_surface({.vertices = convex->points}).vertices,
                                 max_piece_vertices);
  } else if (const auto* field = std::get_if<HeightField>(&source)) {
    collider.triangles = field_triangles(*field);
  } else if (const auto* sheet = std::get_if<TriangleMesh>(&source)) {
    collider.triangles = mesh_triangles(sheet->vertices, sheet->triangles);
  } else if (dynamic) {
    for (const std::vector<DVec3>& points : decompose(to_surface(shape.hull()))) {
      collider.pieces.emplace_back(points, mesh_piece_vertices);
    }
  } else {
    const Mesh& mesh = std::get<Mesh>(source);
    collider.triangles = mesh_triangles(mesh.vertices, mesh.triangles);
  }
  return bounded(std::move(collider));
}

}  // namespace

void LazyCollider::preset(std::vector<Polytope> pieces) {
  collider_ = std::make_unique<Collider>(bounded({.pieces = std::move(pieces)}));
  ready_ = collider_.get();
}

void LazyCollider::share(const LazyCollider& other) {
  const std::scoped_lock lock(other.making_);
  collider_ = other.collider_;
  ready_ = collider_.get();
}

const Collider& LazyCollider::make(const Shape& shape, bool dynamic) const {
  const std::scoped_lock lock(making_);
  if (!collider_) {
    const FloatMode mode;
    collider_ = std::make_unique<Collider>(make_collider(shape, dynamic));
    ready_.store(collider_.get(), std::memory_order_release);
  }
  return *collider_;
}

Aabb bounds_of(const Collider& collider) { return collider.bounds; }

float reach_of(const Collider& collider, const Transform& place) {
  const Vec3 origin = rotate(inverse(place.rotation), -place.position);
  if (collider.triangles) {
    return norm(math::max(collider.bounds.high - origin, origin - collider.bounds.low));
  }
  float reach = 0;
  for (const Polytope& polytope : collider.pieces) {
    const Piece& piece = polytope.piece();
    for (int i = 0; i < piece.vertex_count; ++i) {
      reach = math::max(reach, norm(piece.vertex(i) - origin) + piece.radius);
    }
  }
  return reach;
}

}  // namespace keel
