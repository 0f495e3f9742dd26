#include "keel/shape.h"

#include <cmath>

#include "geometry/hull_checks.h"

namespace keel {
namespace {

Convex box_from_origin(const Vec3& size) {
  Convex convex;
  for (const float x : {0.0f, size.x}) {
    for (const float y : {0.0f, size.y}) {
      for (const float z : {0.0f, size.z}) convex.points.push_back({x, y, z});
    }
  }
  return convex;
}

TEST(Shape, ASmallBoxIsAFanOnEachFace) {
  const Shape box(Box{{2, 1, 4}});
  EXPECT_EQ(box.hull().triangles.size(), 24u);
  EXPECT_EQ(box.hull().vertices.size(), 14u);
  EXPECT_EQ(box.solid().volume, 8);
  EXPECT_DOUBLE_EQ(box.solid().inertia.xx, 17.0 / 12);
  EXPECT_DOUBLE_EQ(box.solid().inertia.yy, 20.0 / 12);
  EXPECT_DOUBLE_EQ(box.solid().inertia.zz, 5.0 / 12);
}

TEST(Shape, ALongBoxIsCutIntoCellsOfFiveMetres) {
  EXPECT_EQ(longest_edge(Shape(Box{{5, 2, 40}}).hull()), 5);
}

TEST(Shape, ASphereHasTwoHundredEvenTriangles) {
  const Shape sphere(Sphere{2});
  EXPECT_EQ(sphere.hull().triangles.size(), 200u);
  EXPECT_DOUBLE_EQ(sphere.solid().volume, 32 * pi / 3);
  EXPECT_DOUBLE_EQ(sphere.solid().inertia.xx, 1.6);
  const double equilateral = std::sqrt(16 * pi / 200 * 4 / std::sqrt(3));
  EXPECT_LT(longest_edge(sphere.hull()), 1.2 * equilateral);
}

TEST(Shape, ACapsulesInertiaIsThatOfItsSlices) {
  constexpr double radius = 0.5, half = 1.5, dy = 1e-4;
  double volume = 0, along = 0, across = 0;
  for (int slice = 0; slice < 20'000; ++slice) {
    const double y = (slice + 0.5) * dy, cap = std::max(0.0, y - half);
    const double squared = radius * radius - cap * cap, disc = 2 * pi * squared * dy;
    volume += disc;
    along += disc * squared / 2;
    across += disc * (squared / 4 + y * y);
  }
  const SolidProperties solid = Shape(Capsule{radius, 2 * half}).solid();
  EXPECT_NEAR(solid.volume, volume, 1e-7);
  EXPECT_NEAR(solid.inertia.yy, along / volume, 1e-7);
  EXPECT_NEAR(solid.inertia.xx, across / volume, 1e-7);
}

TEST(Shape, PrimitivesOfAnySizeHaveSoundSymmetricHulls) {
  Random random(1);
  const auto size = [&] { return std::exp(random.uniform(-5, 7)); };
  for (int i = 0; i < 30; ++i) {
    for (const Shape& shape : {Shape(Box{{size(), size(), size()}}), Shape(Sphere{size()}),
                               Shape(Capsule{size(), size()})}) {
      expect_sound_hull(shape);
      EXPECT_LE(shape.hull().triangles.size(), 220u);
      for (int axis = 0; axis < 3; ++axis) EXPECT_TRUE(is_mirrored(shape.hull(), axis));
    }
  }
}

TEST(Shape, TheConvexHullOfABoxIsThatBox) {
  Convex convex = box_from_origin({2, 1, 4});
  convex.points.push_back({1, 0.5f, 1});
  const Shape shape(convex);
  expect_sound_hull(shape);
  EXPECT_EQ(shape.hull().triangles.size(), 24u);
  EXPECT_DOUBLE_EQ(shape.solid().volume, 8);
  EXPECT_THAT(shape.solid().centroid, IsNear(DVec3{1, 0.5, 2}, 1e-12));
  EXPECT_NEAR(shape.solid().inertia.xx, 17.0 / 12, 1e-12);
}

TEST(Shape, ATetrahedronHasItsProductsOfInertia) {
  const SolidProperties solid = Shape(Convex{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}).solid();
  EXPECT_NEAR(solid.volume, 1.0 / 6, 1e-15);
  EXPECT_NEAR(solid.inertia.xx, 3.0 / 40, 1e-15);
  EXPECT_NEAR(solid.inertia.xy, 1.0 / 80, 1e-15);
}

TEST(Shape, ALongConvexIsRefined) {
  const Shape shape(box_from_origin({3, 2, 20}));
  expect_sound_hull(shape);
  EXPECT_LE(longest_edge(shape.hull()), 5);
}

TEST(Shape, BadSizesAreRefused) {
  EXPECT_THAT([] { Shape(Box{{1, 0, 1}}).hull(); }, refuses("box size must be above zero"));
  EXPECT_THAT([] { Shape(Sphere{NAN}).hull(); }, refuses("sphere radius must be finite"));
  EXPECT_THAT([] { Shape(Sphere{1e20f}).hull(); }, refuses("sphere radius must be from"));
  EXPECT_THAT([] { Shape(Capsule{1, -1}).hull(); }, refuses("capsule length"));
  EXPECT_THAT([] { Shape(Convex{}).hull(); }, refuses("convex is empty"));
  EXPECT_THAT([] { Shape(box_from_origin({1, 0, 1})).hull(); }, refuses("convex is flat"));
  EXPECT_THAT([] { Shape(box_from_origin({1, NAN, 1})).hull(); }, refuses("must be finite"));
}

}  // namespace
}  // namespace keel
