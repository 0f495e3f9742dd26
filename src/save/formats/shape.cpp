#include "save/formats/shape.h"

#include "core/checks.h"
#include "core/float_mode.h"
#include "geometry/limits.h"
#include "geometry/shape_data.h"
#include "geometry/surface.h"
#include "save/codec/archive.h"
#include "save/codec/envelope.h"
#include "save/whole_file.h"

namespace keel {
namespace save {
namespace {

auto sources_of(StoredSolid& stored) {
  return std::tie(stored.box, stored.sphere, stored.capsule, stored.convex, stored.mesh,
                  stored.triangle_mesh, stored.height_field);
}

StoredPiece stored_piece(const Piece& piece) {
  StoredPiece stored;
  for (int i = 0; i < piece.vertex_count; ++i) stored.vertices.push_back(piece.vertex(i));
  for (const Piece::Face& face : piece.faces) {
    stored.faces.emplace_back(piece.loops + face.first, piece.loops + face.first + face.count);
  }
  return stored;
}

template <class Faces>
void check_faces(const std::vector<Vec3>& vertices, const Faces& faces) {
  // A mesh's size is limited, and so is its distance from the origin.
  for (const Vec3& vertex : vertices) require_within(to_double(vertex), 1e9, "a vertex");
  for (const auto& face : faces) {
    require(face.size() >= 3 && std::ranges::max(face) < vertices.size(), "faces and vertices");
  }
}

Polytope checked_piece(const StoredPiece& piece) {
  check_faces(piece.vertices, piece.faces);
  std::vector<int> edges_at(piece.vertices.size());
  std::size_t edges = 0;
  for (const auto& face : piece.faces) {
    require(face.size() <= piece.vertices.size(), "pieces' faces");
    for (const std::uint32_t corner : face) ++edges_at[corner];
    edges += face.size();
  }
  require(piece.faces.size() >= 4 && piece.vertices.size() <= max_piece_vertices &&
              edges <= 8 * max_piece_vertices && std::ranges::min(edges_at) > 0,
          "pieces' faces");
  return {piece.vertices, piece.faces};
}

void check_hull(const Mesh& hull, const SolidProperties& solid) {
  check_faces(hull.vertices, hull.triangles);
  require(
      hull.vertices.size() <= max_hull_vertices && hull.triangles.size() <= 4 * max_hull_vertices,
      "hull's triangles");
  require_positive(solid.volume, "a shape's volume");
  require_within(solid.centroid, 1e9, "a shape's centroid");
  require(math::abs(volume_of(to_surface(hull)) / solid.volume - 1) < 0.5, "hull and volume");
}

bool has_own_pieces(const Shape::Source& source) {
  return std::holds_alternative<Convex>(source) || std::holds_alternative<Mesh>(source);
}

/// A part of a cut shape has the hull that the cut gave it, whatever it collides as.
StoredSolid stored_solid(const Shape& shape, bool is_cut_out) {
  StoredSolid stored;
  std::visit(
      [&]<class Source>(const Source& source) {
        std::get<std::optional<Source>&>(sources_of(stored)) = source;
      },
      shape.source());
  if (!is_cut_out && !has_own_pieces(shape.source())) return stored;
  stored.solid = shape.solid();
  stored.hull = shape.hull();
  stored.repairs = shape.repairs();
  if (!has_own_pieces(shape.source())) return stored;
  for (const Polytope& polytope : collider_of(shape, true).pieces) {
    stored.pieces.push_back(stored_piece(polytope.piece()));
  }
  return stored;
}

Shape checked_solid(StoredSolid stored, std::optional<Cutting> cutting) {
  std::optional<Shape::Source> source;
  std::apply([&](auto&... each) { ((each ? void(source = std::move(*each)) : void()), ...); },
             sources_of(stored));
  require(source && has_own_pieces(*source) != stored.pieces.empty(), "shapes");
  if (!has_own_pieces(*source)) {
    const Shape plain = std::visit([](const auto& from) { return Shape(from); }, *source);
    if (stored.hull.triangles.empty()) return cutting ? with_cutting(plain, *cutting) : plain;
    require(plain.is_solid(), "shapes");
  }
  if (const Mesh* mesh = std::get_if<Mesh>(&*source)) check_faces(mesh->vertices, mesh->triangles);
  check_hull(stored.hull, stored.solid);
  const auto data = std::make_shared<ShapeAccess::Data>(
      std::move(*source), stored.solid, std::move(stored.hull), std::move(stored.repairs));
  data->cutting = std::move(cutting);
  std::vector<Polytope> pieces;
  for (const StoredPiece& piece : stored.pieces) pieces.push_back(checked_piece(piece));
  if (!pieces.empty()) data->pieces.preset(std::move(pieces));
  return ShapeAccess::shape(data);
}

/// Each node halves its cells between the next node and its second.
void check_cutting(const Cutting& cutting) {
  const std::vector<Cutting::Node>& nodes = cutting.nodes;
  const std::size_t cells = cutting.cell_count();
  require(cells > 0 && cells <= cutting.shapes.size() && nodes[0].first == 0, "cuts");
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const auto [first, count, second, shape] = nodes[i];
    require(shape < cutting.shapes.size() || (shape == no_index && count > 1), "cuts");
    require(count > 0 && std::uint64_t{first} + count <= cells, "cuts");
    if (count == 1) continue;
    require(second > i + 1 && second < nodes.size() && nodes[i + 1].first == first &&
                nodes[second].first == first + nodes[i + 1].count &&
                nodes[i + 1].count + nodes[second].count == count,
            "cuts");
  }
  for (const Cutting::Join& join : cutting.joins) require(join.a < cells && join.b < cells, "cuts");
  require(std::ranges::all_of(cutting.shapes, &Shape::is_solid), "cuts");
}

}  // namespace

StoredShape Conversion<Shape>::to_stored(const Shape& shape) {
  StoredShape stored{stored_solid(shape, false)};
  const Cutting* const cutting = cutting_of(shape);
  if (cutting == nullptr) return stored;
  stored.nodes = cutting->nodes;
  stored.joins = cutting->joins;
  for (const Shape& cut : cutting->shapes) stored.cuts.push_back(stored_solid(cut, true));
  return stored;
}

Shape Conversion<Shape>::from_stored(StoredShape stored) {
  if (stored.nodes.empty()) return checked_solid(std::move(stored.whole), {});
  Cutting cutting{std::move(stored.nodes), {}, std::move(stored.joins)};
  for (StoredSolid& cut : stored.cuts) cutting.shapes.push_back(checked_solid(std::move(cut), {}));
  check_cutting(cutting);
  return checked_solid(std::move(stored.whole), std::move(cutting));
}

}  // namespace save

std::string shape_to_bytes(const Shape& shape) { return save::sealed(Contents::shape, shape); }

Shape shape_from_bytes(std::string_view bytes) {
  const FloatMode mode;
  return save::unsealed<Shape>(Contents::shape, bytes);
}

void save_shape(const Shape& shape, const std::filesystem::path& file) {
  save::to_file(file, shape_to_bytes(shape));
}

Shape load_shape(const std::filesystem::path& file) {
  return save::from_file(file, shape_from_bytes);
}

}  // namespace keel
