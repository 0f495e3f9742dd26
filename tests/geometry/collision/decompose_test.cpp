#include "geometry/collision/collider.h"
#include "geometry/collision/placing.h"
#include "support/test_meshes.h"

namespace keel {
namespace {

std::size_t piece_count(const Shape& shape) { return collider_of(shape, true).pieces.size(); }

TEST(MovingMesh, IsOnePieceWhenConvex) {
  EXPECT_EQ(piece_count(box_mesh({}, {1, 2, 3})), 1u);
  EXPECT_EQ(piece_count(ellipsoid_mesh({1, 2, 5}, 6)), 1u);
}

TEST(MovingMesh, KeepsTheHollowOfACatamaranAndCoversItsSolid) {
  const Mesh catamaran = joined({box_mesh({-3, 0, -5}, {-2, 2, 5}), box_mesh({2, 0, -5}, {3, 2, 5}),
                                 box_mesh({-2.5f, 1.5f, -3}, {2.5f, 2.5f, 3})});
  const Thing boat{catamaran};
  EXPECT_LE(piece_count(boat.shape), 8u);
  EXPECT_FALSE(cast_shape(Thing{Sphere{}, {0, 0.7f, -9}}, {0, 0, 18}, boat, 1));
  for (const Vec3& vertex : boat.shape.hull().vertices) EXPECT_LT(distance_to(boat, vertex), 0.05);
  EXPECT_LT(distance_to(boat, {0, 2, 0.1f}), 0.01);
}

TEST(MovingMesh, CutsATiltedLInTwo) {
  Mesh l;
  for (const float z : {0.0f, 1.0f}) {
    l.vertices.insert(l.vertices.end(),
                      {{0, 0, z}, {3, 0, z}, {3, 1, z}, {1, 1, z}, {1, 3, z}, {0, 3, z}});
  }
  for (std::uint32_t i = 0; i < 6; ++i) {
    const std::uint32_t next = (i + 1) % 6;
    l.triangles.insert(l.triangles.end(), {{i, next, next + 6}, {i, next + 6, i + 6}});
    if (i > 0 && next > 0)
      l.triangles.insert(l.triangles.end(), {{0, next, i}, {6, i + 6, next + 6}});
  }
  const Quat tilt = rotation_about({1, 2, 3}, 0.7);
  const Thing thing{moved(l, {}, tilt)};
  EXPECT_EQ(piece_count(thing.shape), 2u);
  EXPECT_NEAR(distance_to(thing, rotate(tilt, Vec3{1.5f, 1.7f, 0.5f})), 0.5, 1e-3);
}

}  // namespace
}  // namespace keel
