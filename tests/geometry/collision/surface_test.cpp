#include "geometry/collision/placing.h"
#include "support/test_meshes.h"

namespace keel {
namespace {

template <class Height>
HeightField field_of(Height height, std::size_t columns = 14, std::size_t rows = 11) {
  HeightField field{.columns = columns, .rows = rows, .spacing = 0.75f};
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t column = 0; column < columns; ++column) {
      field.heights.push_back(height((column - (columns - 1) / 2.0f) * field.spacing,
                                     (row - (rows - 1) / 2.0f) * field.spacing));
    }
  }
  return field;
}

/// The same ground, unwelded and wound both ways.
TriangleMesh soup_of(const HeightField& field) {
  TriangleMesh mesh;
  const auto add = [&](std::size_t column, std::size_t row) {
    mesh.vertices.push_back({(column - (field.columns - 1) / 2.0f) * field.spacing,
                             field.heights[row * field.columns + column],
                             (row - (field.rows - 1) / 2.0f) * field.spacing});
    return static_cast<std::uint32_t>(mesh.vertices.size() - 1);
  };
  for (std::size_t j = 0; j + 1 < field.rows; ++j) {
    for (std::size_t i = 0; i + 1 < field.columns; ++i) {
      mesh.triangles.push_back({add(i, j), add(i + 1, j), add(i + 1, j + 1)});
      mesh.triangles.push_back({add(i, j), add(i, j + 1), add(i + 1, j + 1)});
    }
  }
  return mesh;
}

std::vector<Thing> both_kinds(const HeightField& field) { return {{field}, {soup_of(field)}}; }
float level(float, float) { return 0; }
float hilly(float x, float z) { return 0.5f * std::sin(x) * std::cos(1.3f * z); }

TEST(Surface, HasNoBumpsAtInnerEdges) {
  Random random(1);
  for (const Thing& ground : both_kinds(field_of(level))) {
    for (int i = 0; i < 400 && !HasFailure(); ++i) {
      SCOPED_TRACE(i);
      Thing body{random_shape(random, i), random.vector(1.5f)};
      body.rotation = i % 8 < 4 ? random.rotation() : rotation_about(up, random.uniform(0, 6));
      const float gap = random.uniform(-0.04f, 0.015f);
      body.position.y += body.extent(-up) + gap;
      if (i % 3 == 0) body.travel = {random.uniform(-1, 1), 0, random.uniform(-1, 1)};
      const auto manifolds = manifolds_of(ground, body);
      ASSERT_FALSE(manifolds.empty());
      EXPECT_NEAR(least_separation(manifolds[0]), gap, 1e-3);
      EXPECT_EQ(manifolds[0].key, manifolds_of(ground, {Sphere{}, up / 2}).at(0).key);
      for (const Manifold& m : manifolds) EXPECT_THAT(m.normal, IsNear(up, 2e-3));
    }
  }
}

TEST(Surface, HoldsABoxByItsFourCornersInOneManifold) {
  for (const Thing& ground : both_kinds(field_of(level))) {
    const auto manifolds = manifolds_of({Box{{2, 1, 2}}, {0.1f, 0.499f, 0.2f}}, ground);
    ASSERT_EQ(manifolds.size(), 1u);
    ASSERT_EQ(manifolds[0].count, 4);
    EXPECT_THAT(manifolds[0].normal, IsNear(-up, 1e-6));
    for (const Manifold::Point& p : manifolds[0].points) EXPECT_NEAR(length(p.arm_a), 1.5, 1e-4);
  }
}

TEST(Surface, StopsEveryShapeWhereACastDoesOnHills) {
  Random random(2);
  for (const Thing& ground : both_kinds(field_of(hilly))) {
    for (int i = 0; i < 400 && !HasFailure(); ++i) {
      SCOPED_TRACE(i);
      const Vec3 side = i % 5 == 0 ? -up : up;
      const Thing body{random_shape(random, i), random.vector(1) + side * 4, random.rotation(),
                       random.vector(2) - side * 30};
      const CastHit hit = *cast_shape(body, body.travel, ground, 1);
      EXPECT_NEAR(nearest(body.at(hit.fraction), ground, 1)->separation, 0, 1e-4);
      const Manifold first = manifolds_of(ground, body).at(0);
      EXPECT_NEAR(nearest(body.at(first.time), ground, 1)->separation, 0.002, 0.002);

      Thing resting = body.at(hit.fraction);
      resting.travel = {};
      resting.position -= hit.normal * 0.003f;
      float deepest = 1;
      for (const Manifold& m : manifolds_of(ground, resting))
        deepest = std::min(deepest, least_separation(m));
      EXPECT_NEAR(deepest, -0.003, 1e-3);
    }
  }
}

TEST(Surface, WarnsATumblingShapeNoLaterThanItTouchesRoughGround) {
  Random random(5);
  const HeightField rough = field_of([&](float, float) { return random.uniform(-0.3f, 0.3f); });
  for (const Thing& ground : both_kinds(rough)) {
    for (int i = 0; i < 200 && !HasFailure(); ++i) {
      SCOPED_TRACE(i);
      Thing body{random_shape(random, i), random.vector(1) + up * 4, random.rotation()};
      body.position -= up * (cast_shape(body, up * -8, ground, 1)->fraction * 8);
      body.position += up * random.uniform(0.005f, 0.15f);
      body.travel = random.vector(0.1f) - up * 0.05f;
      body.turn = random.vector(0.15f);
      float end = 1;
      for (const Manifold& m : manifolds_of(ground, body)) end = std::min(end, m.time);
      for (int k = 0; k <= 4; ++k) EXPECT_FALSE(nearest(ground, body.at(end * k / 4), -0.006f));
    }
  }
}

TEST(Surface, GivesTheWidestGapBetweenATriangleAndEachShape) {
  Random random(6);
  for (int i = 0; i < 400 && !HasFailure(); ++i) {
    SCOPED_TRACE(i);
    const std::vector<Vec3> corners{random.vector(1), random.vector(1), random.vector(1)};
    const Thing triangle{TriangleMesh{corners, {{0, 1, 2}}}};
    const Thing body{random_shape(random, i), random.vector(1.2f), random.rotation()};
    const auto gap = [&](const Vec3& way) {
      return -body.extent(-way) -
             std::max({dot(corners[0], way), dot(corners[1], way), dot(corners[2], way)});
    };
    const Proximity found = nearest(triangle, body, 10).value();
    EXPECT_NEAR(gap(found.normal), found.separation, 1e-4);
    for (int k = 0; k < 10; ++k) {
      EXPECT_LE(gap(normalized(found.normal + random.vector(0.2f))), found.separation + 1e-5);
    }
  }
}

TEST(Surface, NamesVerticesBeyondSixteenBits) {
  TriangleMesh mesh{std::vector<Vec3>(65'537), {{0, 1, 65'536}}};
  mesh.vertices[1] = {1, 0, 0};
  mesh.vertices.back() = {0, 0, 1};
  EXPECT_NEAR(cast_ray({0.2f, 1, 0.2f}, up * -4, Thing{mesh}, 1).value().fraction, 0.25, 1e-6);
}

TEST(Surface, DoesNotLiftABoxThatPressesOnAStep) {
  const Thing step{.shape = box_mesh({0, 0, -1}, {2, 0.2f, 1}), .dynamic = false};
  Random random(3);
  for (int i = 0; i < 100; ++i) {
    Thing box{Box{}, {0, 0.5f, random.uniform(-1, 1)}, rotation_about(random.vector(1), 0.002)};
    box.position.x = -0.497f;
    const auto manifolds = manifolds_of(step, box);
    ASSERT_FALSE(manifolds.empty());
    for (const Manifold& m : manifolds) EXPECT_GT(least_separation(m), -0.006);
  }
}

TEST(Surface, WarnsAFastBallOfTheRampAhead) {
  const HeightField ramp = field_of([](float x, float) { return std::max(x, 0.0f) * 0.1f; }, 15);
  for (const Thing& ground : both_kinds(ramp)) {
    for (const float gap : {-0.003f, 0.0f, 0.003f}) {
      const auto manifolds =
          manifolds_of(ground, {Sphere{0.1f}, {-2, 0.1f + gap, 0.3f}, {}, {5, 0, 0}});
      ASSERT_GE(manifolds.size(), 2u);
      EXPECT_THAT(manifolds[1].normal, IsNear(normalized(Vec3{-0.1f, 1, 0}), 2e-3));
      EXPECT_NEAR(manifolds[1].time, 0.4, 0.01);
    }
  }
}

TEST(Surface, LetsABoxBeCastAlongIt) {
  for (const Thing& ground : both_kinds(field_of(level))) {
    EXPECT_FALSE(cast_shape(Thing{Box{}, up / 2}, {2, 0, 1}, ground, 1));
  }
}

TEST(Surface, MeetsRaysAsItsNearestTriangleDoes) {
  const HeightField field = field_of(hilly);
  const TriangleMesh soup = soup_of(field);
  std::vector<Thing> triangles;
  triangles.reserve(soup.triangles.size());
  for (const auto& [a, b, c] : soup.triangles) {
    triangles.push_back(
        {TriangleMesh{{soup.vertices[a], soup.vertices[b], soup.vertices[c]}, {{0, 1, 2}}}});
  }
  Random random(4);
  for (const Thing& ground : both_kinds(field)) {
    for (int i = 0; i < 200; ++i) {
      const Vec3 origin = random.vector(6), travel = (random.vector(3) - origin) * 2;
      float first = 2;
      for (const Thing& triangle : triangles) {
        if (const auto hit = cast_ray(origin, travel, triangle, 1))
          first = std::min(first, hit->fraction);
      }
      const auto hit = cast_ray(origin, travel, ground, 1);
      EXPECT_NEAR(hit ? hit->fraction : 2, first, 1e-5);
      if (!hit) continue;
      EXPECT_NEAR(distance_to(ground, hit->point), 0, 1e-4);
      EXPECT_LT(dot(hit->normal, travel), 0);
    }
    for (const Vec3& vertex : soup.vertices) {
      if (std::abs(vertex.x) > 4 || std::abs(vertex.z) > 3) continue;
      EXPECT_THAT(cast_ray(vertex + up, up * -2, ground, 1).value().point, IsNear(vertex, 1e-5));
    }
  }
}

TEST(Surface, HasNoVolumeAndPassesThroughAnother) {
  const std::vector<Thing> grounds = both_kinds(field_of(hilly));
  EXPECT_TRUE(manifolds_of(grounds[0], grounds[1]).empty());
  EXPECT_FALSE(nearest(grounds[0], grounds[1], 1));
  EXPECT_FALSE(cast_shape(grounds[0], up, grounds[1], 1));
  for (const Thing& ground : grounds) {
    EXPECT_FALSE(ground.shape.is_solid());
    EXPECT_EQ(ground.shape.solid().volume, 0);
    EXPECT_EQ(bounds_of(collider_of(ground.shape, false)).high.x, 4.875f);
  }
  EXPECT_TRUE(Shape(Box{}).is_solid());
}

TEST(Surface, RefusesBadInputByName) {
  const auto making = [](const auto& source) { return [source] { return Shape(source); }; };
  const std::vector<Vec3> line{{}, up, up * 2};
  EXPECT_THAT(making(TriangleMesh{}), refuses("triangle count"));
  EXPECT_THAT(making(TriangleMesh{line, {{0, 1, 2}}}), refuses("no area"));
  EXPECT_THAT(making(TriangleMesh{line, {{0, 1, 3}}}), refuses("vertex 3"));
  EXPECT_THAT(making(TriangleMesh{{{NAN, 0, 0}}, {{0, 0, 0}}}), refuses("coordinates"));
  EXPECT_THAT(making(HeightField{1, 2, 1, {0, 0}}), refuses("columns"));
  EXPECT_THAT(making(HeightField{2, 2, 0, {0, 0, 0, 0}}), refuses("spacing"));
  EXPECT_THAT(making(HeightField{2, 2, 1, {0, 0, 0}}), refuses("need 4"));
  EXPECT_THAT(making(HeightField{2, 2, 1, {0, 0, 0, NAN}}), refuses("heights"));
}

}  // namespace
}  // namespace keel
