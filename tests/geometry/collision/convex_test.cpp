#include "geometry/collision/placing.h"

namespace keel {
namespace {

/// Calls `check` on pairs of every two kinds, from deep overlap to well apart.
template <class Check>
void for_random_pairs(int count, Check check) {
  Random random(1);
  std::vector<Shape> shapes;
  shapes.reserve(16);
  for (int i = 0; i < 16; ++i) shapes.push_back(random_shape(random, i));
  for (int i = 0; i < count && !testing::Test::HasFailure(); ++i) {
    SCOPED_TRACE(i);
    const Thing a{shapes[i % 16], random.vector(1), random.rotation()};
    const Thing b{shapes[i / 16 % 16], a.position + random.vector(1), random.rotation()};
    check(a, b, random);
  }
}

Convex corners_of(const Vec3& size) {
  Convex convex;
  for (const float x : {-0.5f, 0.5f}) {
    for (const float y : {-0.5f, 0.5f}) {
      for (const float z : {-0.5f, 0.5f})
        convex.points.push_back({x * size.x, y * size.y, z * size.z});
    }
  }
  return convex;
}

/// A tilted capsule's raised point lies under the ball about that end, and so inside the barrel.
float sunk(const Thing& thing, const Vec3& normal) {
  const auto* capsule = std::get_if<Capsule>(&thing.shape.source());
  if (capsule == nullptr) return 0;
  return capsule->radius * (length(cross(rotate(thing.rotation, up), normal)) - 1);
}

TEST(Nearest, GivesTheWidestGapOfAnyDirectionAndPointsOnBothShapes) {
  for_random_pairs(1024, [](const Thing& a, const Thing& b, Random& random) {
    const Proximity found = *nearest(a, b, 10);
    EXPECT_NEAR(gap_along(a, b, found.normal), found.separation, 1e-4);
    EXPECT_THAT(found.on_b, IsNear(found.on_a + found.normal * found.separation, 1e-5));
    EXPECT_NEAR(distance_to(a, found.on_a), 0, 1e-4);
    EXPECT_NEAR(distance_to(b, found.on_b), 0, 1e-4);
    for (int i = 0; i < 20; ++i) {
      const Vec3 other = normalized(found.normal + random.vector(i < 10 ? 0.1f : 10));
      EXPECT_LE(gap_along(a, b, other), found.separation + 1e-5);
    }
    EXPECT_FALSE(nearest(a, b, found.separation - 1e-3f));
  });
}

TEST(Nearest, PartsShapesThatShareACentre) {
  const std::pair<Shape, float> depths[] = {{Sphere{0.5f}, 1},
                                            {Capsule{0.25f, 1}, 0.5f},
                                            {Box{{1, 0.5f, 2}}, 0.5f},
                                            {corners_of({1, 2, 0.25f}), 0.25f}};
  for (const auto& [shape, depth] : depths) {
    const Proximity found = *nearest(Thing{shape}, Thing{shape}, 0);
    EXPECT_NEAR(found.separation, -depth, 1e-5);
    EXPECT_NEAR(gap_along({shape}, {shape}, found.normal), -depth, 1e-5);
  }
}

TEST(Nearest, CopesWithFacesAndEdgesThatLineUpExactly) {
  Convex drum;
  for (int i = 0; i < 32; ++i) {
    const Quat round = rotation_about(up, pi * i / 16);
    for (const float y : {-0.5f, 0.5f}) drum.points.push_back(rotate(round, Vec3{0.5f, y, 0}));
  }
  const Shape shapes[] = {Sphere{}, Capsule{}, Box{}, corners_of({1, 1, 1}), drum};
  Random random(4);
  const auto place = [&] {
    Vec3 position, axis;
    for (int i = 0; i < 3; ++i) position[i] = 0.25f * static_cast<float>(random.below(4));
    axis[static_cast<int>(random.below(3))] = 1;
    return Thing{shapes[random.below(5)], position, rotation_about(axis, pi / 4 * random.below(3))};
  };
  for (int i = 0; i < 3000 && !HasFailure(); ++i) {
    SCOPED_TRACE(i);
    const Thing a = place(), b = place();
    const Proximity found = nearest(a, b, 10).value();
    EXPECT_NEAR(gap_along(a, b, found.normal), found.separation, 1e-4);
    EXPECT_NEAR(distance_to(a, found.on_a), 0, 1e-3);
    if (found.separation > margin) continue;
    EXPECT_NEAR(least_separation(manifolds_of(a, b).at(0)), found.separation, 2e-3);
  }
}

TEST(Impact, LandsAPebbleOnATurningKilometreOfHull) {
  Random random(5);
  Convex rock;
  for (int i = 0; i < 30; ++i) rock.points.push_back(normalized(random.vector(1)) * 500);
  const Shape giants[] = {Box{{100, 50, 1000}}, rock, Capsule{50, 900}, Sphere{500}};
  const Shape pebbles[] = {Sphere{0.05f}, Capsule{0.03f, 0.05f}, Box{{0.1f, 0.1f, 0.1f}},
                           corners_of({0.1f, 0.1f, 0.1f})};
  for (int i = 0; i < 800 && !HasFailure(); ++i) {
    SCOPED_TRACE(i);
    const Thing giant{giants[i % 4], {}, random.rotation(), {}, random.vector(0.002f)};
    const Vec3 far = normalized(random.vector(1)) * 600;
    const CastHit spot = cast_ray(far, -far, giant, 1).value();
    Thing pebble{pebbles[i / 4 % 4], spot.point + spot.normal * 10, random.rotation(),
                 spot.normal * -30, random.vector(0.5f)};
    if (!nearest(giant.at(0.35f), pebble.at(0.35f), 0)) continue;
    const Manifold m = manifolds_of(pebble, giant).at(0);
    EXPECT_NEAR(gap_along(pebble.at(m.time), giant.at(m.time), m.normal), 0.001, 0.002);

    pebble = pebble.at(m.time);
    pebble.position += m.normal * 0.005f;
    const Proximity sunk_in = nearest(pebble, giant.at(m.time), 0).value();
    EXPECT_NEAR(sunk_in.separation, -0.004, 0.002);
  }
}

TEST(Contact, HasPointsOnBothSurfacesAndTheDeepestAmongThem) {
  for_random_pairs(1024, [](const Thing& a, Thing b, Random& random) {
    const Proximity before = *nearest(a, b, 10);
    b.position += before.normal * (random.uniform(-0.03f, 0.015f) - before.separation);
    const auto manifolds = manifolds_of(a, b);
    ASSERT_EQ(manifolds.size(), 1u);
    const Manifold& m = manifolds[0];
    EXPECT_NEAR(least_separation(m), nearest(a, b, 1)->separation, 2e-3);
    EXPECT_NEAR(least_separation(m), gap_along(a, b, m.normal), 2e-3);
    for (int i = 0; i < m.count; ++i) {
      EXPECT_NEAR(distance_to(a, a.position + m.points[i].arm_a), sunk(a, m.normal) / 2,
                  2e-3 - sunk(a, m.normal) / 2);
      EXPECT_NEAR(distance_to(b, b.position + m.points[i].arm_b), sunk(b, m.normal) / 2,
                  2e-3 - sunk(b, m.normal) / 2);
    }
  });
}

TEST(Contact, RestsAFaceOnFourCornersAnEdgeOnTwoAndACornerOnOne) {
  const Quat on_edge = rotation_about({0, 0, 1}, pi / 4);
  const Quat on_corner = rotation_about({1, 0, -1}, std::acos(1 / std::sqrt(3.0)));
  const std::pair<Quat, int> cases[] = {{{}, 4}, {on_edge, 2}, {on_corner, 1}};
  for (const Shape& floor : {Shape(Box{{1000, 2, 1000}}), Shape(corners_of({1000, 2, 1000}))}) {
    for (const Shape& cube :
         {Shape(Box{{0.1f, 0.1f, 0.1f}}), Shape(corners_of({0.1f, 0.1f, 0.1f}))}) {
      for (const auto& [rotation, count] : cases) {
        for (const float gap : {-0.005f, 0.0f, 0.005f}) {
          Thing top{cube, {400, 0, -300}, rotation};
          top.position.y = top.extent(-up) + gap;
          const auto manifolds = manifolds_of({floor, -up}, top);
          ASSERT_EQ(manifolds.size(), 1u);
          const Manifold& m = manifolds[0];
          EXPECT_THAT(m.normal, IsNear(up, 1e-5));
          EXPECT_EQ(std::count_if(m.points, m.points + m.count,
                                  [&](auto& p) { return std::abs(p.separation - gap) < 1e-4; }),
                    count);
        }
      }
    }
  }
}

TEST(Contact, SpreadsFourPointsOverATwistedStack) {
  const auto manifolds = manifolds_of({Box{}}, {Box{}, up, rotation_about(up, pi / 4)});
  ASSERT_EQ(manifolds.at(0).count, 4);
  Vec3 sum;
  for (const Manifold::Point& point : manifolds[0].points) sum += point.arm_a;
  EXPECT_THAT(sum / 4, IsNear(up / 2, 1e-4));
}

TEST(Contact, RestsOverlappingFacesOnTheCornersThatTheyShare) {
  Random random(6);
  for (int i = 0; i < 100 && !HasFailure(); ++i) {
    SCOPED_TRACE(i);
    // Half of them have sides in line.
    const Vec3 offset{random.uniform(-0.9f, 0.9f), 1, i % 2 == 0 ? 0 : random.uniform(-0.9f, 0.9f)};
    const Manifold m = manifolds_of({Box{}}, {Box{}, offset}).at(0);
    ASSERT_EQ(m.count, 4);
    Vec3 sum;
    for (const Manifold::Point& point : m.points) {
      EXPECT_NEAR(std::abs(point.arm_a.x - offset.x / 2), (1 - std::abs(offset.x)) / 2, 1e-4);
      EXPECT_NEAR(std::abs(point.arm_a.z - offset.z / 2), (1 - std::abs(offset.z)) / 2, 1e-4);
      sum += point.arm_a;
    }
    EXPECT_THAT(sum / 4, IsNear(offset / 2, 1e-4));
  }
}

TEST(Contact, RestsALyingCapsuleOnTwoPoints) {
  const Quat lying = rotation_about({0, 0, 1}, pi / 2);
  const Thing capsule{Capsule{0.25f, 2}, {0, 0.75f, 0}, lying};
  for (const Thing& below : {Thing{Box{}}, Thing{Capsule{0.5f, 1}, {}, lying}}) {
    const Manifold m = manifolds_of(below, capsule).at(0);
    ASSERT_EQ(m.count, 2);
    EXPECT_THAT(m.normal, IsNear(up, 1e-5));
    EXPECT_NEAR(std::abs(m.points[0].arm_a.x - m.points[1].arm_a.x), 1, 1e-4);
  }
}

TEST(Impact, OfFastSpheresHasTheTrueTimeAndNormal) {
  for (const float offset : {0.0f, 0.5f, 0.9f}) {
    const Thing a{.shape = Sphere{}, .travel = {2.5f, 0, 0}};
    const Thing b{.shape = Sphere{}, .position = {4, offset, 0}, .travel = {-2.5f, 0, 0}};
    const float along = std::sqrt(1 - offset * offset);
    const Manifold m = manifolds_of(a, b).at(0);
    EXPECT_NEAR(m.time, (4 - along) / 5, 2e-3);
    EXPECT_THAT(m.normal, IsNear(Vec3{along, offset, 0}, 0.01));
    EXPECT_GT(m.points[0].separation, 0);
  }
  EXPECT_TRUE(manifolds_of({Sphere{}}, {Sphere{}, {3, 1.005f, 0}, {}, {-5, 0, 0}}).empty());
}

TEST(Impact, CatchesABulletOnAThinPlateAndLetsOnePassBeside) {
  const Thing plate{Box{{0.01f, 1, 1}}};
  for (const Shape& shape : {Shape(Sphere{0.005f}), Shape(Box{{0.01f, 0.01f, 0.01f}})}) {
    const Manifold m = manifolds_of({shape, {-20, 0.49f, 0}, {}, {33, 0, 0}}, plate).at(0);
    EXPECT_THAT(m.normal, IsNear(Vec3{1, 0, 0}, 1e-4));
    EXPECT_NEAR(m.time, 19.99 / 33, 1e-5);
    EXPECT_TRUE(manifolds_of({shape, {-20, 0.506f, 0}, {}, {33, 0, 0}}, plate).empty());
  }
}

TEST(Impact, ComesNoLaterThanTheFirstOverlapOfTumblingShapes) {
  for_random_pairs(256, [](Thing a, Thing b, Random& random) {
    const Vec3 away = normalized(random.vector(1)) * 3;
    b.position += away;
    b.travel = away * -2;
    a.turn = random.vector(1);
    b.turn = random.vector(1);
    const auto manifolds = manifolds_of(a, b);
    const float end = manifolds.empty() ? 1 : manifolds[0].time;
    for (int i = 0; i <= 30; ++i) EXPECT_FALSE(nearest(a.at(end * i / 30), b.at(end * i / 30), 0));
    if (!manifolds.empty()) {
      EXPECT_TRUE(nearest(a.at(end), b.at(end), margin));
    }
  });
}

TEST(Cast, StopsAtFirstTouch) {
  for_random_pairs(512, [](const Thing& target, Thing moved, Random& random) {
    const Vec3 away = normalized(random.vector(1)) * 4;
    moved.position += away;
    moved.travel = away * -2;
    const auto hit = cast_shape(moved, moved.travel, target, 1);
    const auto ray = cast_ray(moved.position, moved.travel, target, 1);
    for (int i = 0; i < 20; ++i) {
      EXPECT_FALSE(nearest(target, moved.at((hit ? hit->fraction : 1) * i / 20), 0));
      EXPECT_GT(distance_to(target, moved.at((ray ? ray->fraction : 1) * i / 20).position), 0);
    }
    if (hit) {
      EXPECT_NEAR(gap_along(target, moved.at(hit->fraction), hit->normal), 0, 1e-3);
      EXPECT_NEAR(distance_to(target, hit->point), 0, 1e-4);
    }
    if (ray) {
      EXPECT_NEAR(distance_to(target, ray->point), 0, 1e-4);
      EXPECT_NEAR(dot(ray->point, ray->normal), target.extent(ray->normal), 1e-4);
      EXPECT_FALSE(cast_ray(moved.position, moved.travel, target, ray->fraction * 0.99f));
    }
  });
}

TEST(Cast, FromInsideHitsAtOnce) {
  Random random(2);
  for (int kind = 0; kind < 4; ++kind) {
    const Thing thing{random_shape(random, kind)};
    EXPECT_EQ(cast_ray({}, up, thing, 1)->fraction, 0);
    EXPECT_EQ(cast_shape(thing, up, thing, 1)->fraction, 0);
  }
}

TEST(Collider, KeepsTheShapeOfAHullOfManyPoints) {
  Random random(3);
  Convex ball;
  for (int i = 0; i < 600; ++i) ball.points.push_back(normalized(random.vector(1)));
  const Thing thing{ball};
  for (int i = 0; i < 100; ++i) EXPECT_NEAR(distance_to(thing, ball.points[i]), 0, 0.05);
}

}  // namespace
}  // namespace keel
