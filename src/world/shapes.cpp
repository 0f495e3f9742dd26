// The shapes and materials that a world's bodies share.
#include <algorithm>

#include "core/materials.h"
#include "core/scalar_math.h"
#include "geometry/collision/vectors.h"
#include "geometry/cutting/cutting.h"
#include "world/world_impl.h"

namespace keel {
namespace {

std::uint64_t hash_of(const Shape& shape) {
  Hasher hasher;
  hasher.add(shape.source().index())
      .add(shape.hull().vertices)
      .add(shape.hull().triangles)
      .add(shape.solid());
  if (const auto* surface = std::get_if<TriangleMesh>(&shape.source())) {
    hasher.add(surface->vertices).add(surface->triangles);
  } else if (const auto* mesh = std::get_if<Mesh>(&shape.source())) {
    hasher.add(mesh->vertices).add(mesh->triangles);  // A static body collides by these.
  } else if (const auto* field = std::get_if<HeightField>(&shape.source())) {
    hasher.add(field->heights).add(field->columns).add(field->spacing);
  }
  return hasher.value();
}

std::span<const Shape> pieces_of(const Shape& shape) {
  const Cutting* const cutting = cutting_of(shape);
  return cutting != nullptr ? cutting->shapes : std::span<const Shape>();
}

}  // namespace

PreparedShape prepared(const Shape& shape) {
  PreparedShape result{.shape = shape, .hash = hash_of(shape), .bounds = no_bounds};
  const Mesh& hull = shape.hull();
  for (const Vec3& vertex : hull.vertices) include(result.bounds, vertex);
  // A ball's hull is a polyhedron, and may fall short of it.
  if (is_round(shape)) result.bounds = bounds_of(collider_of(shape, true));
  for (const auto& [a, b, c] : hull.triangles) {
    result.silhouette +=
        absolute(cross(hull.vertices[b] - hull.vertices[a], hull.vertices[c] - hull.vertices[a])) /
        4;
  }
  return result;
}

std::vector<std::shared_ptr<const PreparedShape>>& WorldImpl::own_shapes() {
  if (state.shapes.use_count() > 1) {
    state.shapes =
        std::make_shared<std::vector<std::shared_ptr<const PreparedShape>>>(*state.shapes);
  }
  return *state.shapes;
}

ShapeId World::add_shape(const Shape& shape) {
  const FloatMode mode;
  WorldState& state = impl_->state;
  const std::span<const Shape> pieces = pieces_of(shape);
  state.shape_ids.require_room(1 + pieces.size(), "shapes");
  const auto put = [&](std::uint32_t index, PreparedShape&& entry) {
    state.shape_users.resize(state.shape_ids.size());
    impl_->own_shapes().resize(state.shape_ids.size());
    impl_->own_shapes()[index] = std::make_shared<PreparedShape>(std::move(entry));
  };
  PreparedShape whole = prepared(shape);
  const ShapeId id = state.shape_ids.add();
  for (std::uint32_t i = 0; i < pieces.size(); ++i) {
    PreparedShape piece = prepared(pieces[i]);
    if (i < parts_of(shape).size()) piece.whole = id.index;
    piece.cell = i;
    whole.pieces.push_back(state.shape_ids.add().index);
    put(whole.pieces.back(), std::move(piece));
    state.shape_users[whole.pieces.back()] = 1;  // The whole.
  }
  put(id.index, std::move(whole));
  return id;
}

void World::remove_shape(ShapeId shape) {
  WorldState& state = impl_->state;
  const std::uint32_t whole = state.shape_ids.index_of(shape, "shape");
  std::vector<std::uint32_t> indices = state.shape(whole).pieces;
  const auto is_used = [&](std::uint32_t piece) { return state.shape_users[piece] > 1; };
  if (state.shape_users[whole] > 0 || std::ranges::any_of(indices, is_used))
    throw Error("the shape cannot be removed while a body uses it, or it is a part of a cut one");
  indices.push_back(whole);
  for (const std::uint32_t index : indices) {
    const auto owner = impl_->hull_owners.find(state.shape(index).hash);
    if (owner != impl_->hull_owners.end() && owner->second == index)
      impl_->hull_owners.erase(owner);
    impl_->own_shapes()[index].reset();
    state.shape_users[index] = 0;
    state.shape_ids.remove(index);
  }
}

const Shape& World::shape(ShapeId shape) const {
  return impl_->state.shape(impl_->state.shape_ids.index_of(shape, "shape")).shape;
}

MaterialId World::add_material(const Material& material) {
  check(material);
  std::vector<Material>& materials = impl_->state.materials;
  materials.push_back(material);
  return {static_cast<std::uint32_t>(materials.size() - 1), 1};
}

void World::set_material_pair(MaterialId a, MaterialId b, const ContactMaterial& contact) {
  const std::uint32_t first = impl_->material_index(a), second = impl_->material_index(b);
  check(contact);
  std::vector<MaterialPair>& pairs = impl_->state.material_pairs;
  const auto key_of = [](const MaterialPair& pair) { return pair_key(pair.a, pair.b); };
  auto place = std::ranges::lower_bound(pairs, pair_key(first, second), {}, key_of);
  if (place != pairs.end() && key_of(*place) == pair_key(first, second)) place = pairs.erase(place);
  pairs.insert(place, {first, second, contact});
  impl_->wake_all();
  for (auto* list : {&impl_->state.pairs, &impl_->state.dormant_pairs}) {
    for (BodyPair& pair : *list) pair.tolerance = math::min(pair.tolerance, 0.0f);
  }
}

std::uint32_t WorldImpl::material_index(MaterialId material) const {
  if (material.index >= state.materials.size()) {
    throw Error(
        "the material id is stale: it is another world's, or newer than a restored snapshot");
  }
  return material.index;
}

const Material& World::material(MaterialId material) const {
  return impl_->state.materials[impl_->material_index(material)];
}

}  // namespace keel
