#include "geometry/hull_checks.h"
#include "support/test_meshes.h"

namespace keel {
namespace {

Mesh wigley() { return wigley_mesh(100, 10, 6.25f, 60, 24); }

TEST(MeshHull, ASmallCleanMeshKeepsItsShapeAndItsExactSolid) {
  const Shape shape(box_mesh({1, 2, 3}, {3, 3, 7}));
  expect_sound_hull(shape);
  EXPECT_NEAR(area_of(to_surface(shape.hull())), 28, 1e-12);
  EXPECT_THAT(shape.solid().centroid, IsNear(DVec3{2, 2.5, 5}, 1e-12));
  EXPECT_NEAR(shape.solid().inertia.xx, 17.0 / 12, 1e-12);
}

TEST(MeshHull, FloatsLikeTheFullMeshFromLightToLaden) {
  const Shape shape(wigley());
  expect_sound_hull(shape);
  EXPECT_NEAR(static_cast<double>(shape.hull().triangles.size()), 200, 20);
  expect_floats_alike(shape, {0.03, 0.06, 0.1, 0.2, 0.3, 0.4, 0.5, 0.7, 0.9});
}

TEST(MeshHull, ACatamaranFloatsLikeItsFullMesh) {
  const Mesh hull = ellipsoid_mesh({1, 1, 8}, 20);
  const Shape shape(joined(
      {moved(hull, {-3, 0, 0}), moved(hull, {3, 0, 0}), box_mesh({-3, 0.8f, -3}, {3, 1.2f, 3})}));
  expect_sound_hull(shape);
  expect_floats_alike(shape, {0.1, 0.25, 0.4});
}

TEST(MeshHull, IsExactlySymmetricThoughTheMeshsDiagonalsAreNot) {
  for (const Vec3& offset : {Vec3{}, Vec3{1000.5f, -40, 77.25f}}) {
    const Shape shape(moved(wigley(), offset));
    EXPECT_THAT(shape.solid().centroid,
                IsNear(DVec3{offset.x, shape.solid().centroid.y, offset.z}, 0));
    EXPECT_EQ(shape.solid().inertia.xy, 0);
    EXPECT_TRUE(is_mirrored(shape.hull(), 0, offset.x));
    EXPECT_TRUE(is_mirrored(shape.hull(), 2, offset.z));
  }
}

TEST(MeshHull, ALopsidedMeshStaysLopsided) {
  const Shape shape(joined({box_mesh({-2, 0, -5}, {2, 2, 5}), box_mesh({3, 0, -1}, {4, 1, 1})}));
  EXPECT_NEAR(solid_of(to_surface(shape.hull())).centroid.x, 3.5 * 2 / 82, 1e-6);
}

TEST(MeshHull, HullLongSliversBecomeEvenTriangles) {
  for (const int rows : {20, 400}) {
    EXPECT_LT(longest_edge(Shape(wigley_mesh(100, 10, 6.25f, 2, rows)).hull()), 20);
  }
}

TEST(MeshHull, RodsAndPlatesSurvive) {
  for (const Vec3& size : {Vec3{0.01f, 0.01f, 300}, Vec3{2, 1, 100}, Vec3{90, 0.05f, 100}}) {
    const Shape shape(box_mesh({}, size));
    expect_sound_hull(shape);
    expect_floats_alike(shape, {0.2, 0.5});
  }
}

TEST(MeshHull, KeepsToTheBudgetThatIsAskedFor) {
  const Mesh mesh = ellipsoid_mesh({2, 1, 5}, 30);
  for (const std::size_t triangles : {std::size_t{24}, std::size_t{80}, max_hull_triangles}) {
    const Shape shape(mesh, {.triangles = triangles});
    expect_sound_hull(shape);
    EXPECT_LE(shape.hull().triangles.size(), triangles);
    EXPECT_GE(shape.hull().triangles.size(), triangles * 3 / 4);
  }
  EXPECT_THAT([&] { Shape(mesh, {.triangles = 5000}).hull(); }, refuses("hull triangles must be"));
}

TEST(MeshHull, AnyHeapOfBoxesGetsASoundHull) {
  Random random(1);
  for (int trial = 0; trial < 3; ++trial) {
    Mesh heap;
    for (int i = 0; i < 8; ++i) {
      const Vec3 half = Vec3{1, 1, 1} + random.vector(0.9f);
      const Vec3 offset = random.vector(2);
      heap = joined({heap, moved(box_mesh(-half, half), offset, random.rotation())});
    }
    expect_sound_hull(Shape(heap));
  }
}

TEST(MeshHull, AConvexOfManyPointsIsSimplified) {
  const Shape shape(Convex{ellipsoid_mesh({2, 1, 5}, 40).vertices});
  expect_sound_hull(shape);
  EXPECT_LE(shape.hull().triangles.size(), 200u);
  EXPECT_NEAR(shape.solid().volume / (40 * pi / 3), 1, 0.005);
}

}  // namespace
}  // namespace keel
