// The hull model alone, and hulls in waves.
#include "keel/water.h"
#include "support/worlds.h"
#include "water/potential_flow.h"

namespace keel {
namespace {

TEST(Hull, AddedMassMatchesPotentialFlow) {
  const Sym6 sphere = Hull(Sphere{1}).added_mass();
  EXPECT_NEAR(report("sphere", sphere(1, 1) / (2 * pi / 3)), 1, 0.03);
  EXPECT_LT(sphere(4, 4), 0.01);
  EXPECT_NEAR(report("cube", Hull(Box{}).added_mass()(0, 0) / 0.636), 1, 0.07);
  // A square plate moves 0.579 of the cylinder on its side.
  const Sym6 plate = Hull(Box{{1, 0.01f, 1}}).added_mass();
  EXPECT_NEAR(report("plate", plate(1, 1) / (0.579 * pi / 4)), 1, 0.15);
  EXPECT_LT(plate(0, 0), 0.001);
}

TEST(Hull, AProlateSpheroidHasLambsCoefficients) {
  Mesh mesh = Shape(Sphere{1}).hull();
  for (Vec3& vertex : mesh.vertices) vertex.z *= 4;
  const Sym6 added = Hull(Convex{mesh.vertices}).added_mass();
  const double volume = 4 * pi / 3 * 4, inertia = volume * (16 + 1) / 5;
  EXPECT_NEAR(report("surge", added(2, 2) / volume), 0.082, 0.008);
  EXPECT_NEAR(report("sway", added(0, 0) / volume), 0.860, 0.04);
  EXPECT_NEAR(report("yaw", added(4, 4) / inertia), 0.608, 0.04);
}

TEST(Hull, ASurfaceThatPassesThroughItselfKeepsASoundAddedMass) {
  // A small ball that lies wholly inside a large one is never wet.
  std::vector<Facet> facets;
  for (const float radius : {1.0f, 0.2f}) {
    const Mesh ball = Shape(Sphere{radius}).hull();
    const auto at = [&](std::uint32_t i) {
      return to_double(ball.vertices[i]) + DVec3{0, 0.7 * (1 - radius), 0};
    };
    for (const Triangle& t : ball.triangles) facets.push_back({at(t[0]), at(t[1]), at(t[2])});
  }
  EXPECT_NEAR(report("ratio", solve_added_mass(facets)(1, 1) / (2 * pi / 3)), 1, 0.05);
}

TEST(Hull, AnotherEngineFloatsABodyWithOneImpulseAStep) {
  const Sea sea({.density = 1000});
  const Hull hull(Box{{2, 1, 4}});
  const MassProperties mass{2000, {2833, 3333, 833}};
  const HullPart part{.hull = &hull};
  const Time dt = step_length(60);
  const Vec6 weight{{0, -9.81f * mass.mass, 0}};
  Motion motion{.position = {0, 2, 0}};
  HullMemory memory;
  Hydrodynamics water;
  for (int step = 0; step < 1200; ++step) {
    Load load;
    water.compute(sea, dt, {&motion, 1}, {&part, 1}, {&memory, 1}, {&load, 1});
    const Vec6 impulse = water_impulse(load, mass, motion.rotation, weight, dt);
    motion.velocity += to_double(impulse.linear + weight.linear / 60) / mass.mass;
    motion.position += motion.velocity / 60;
  }
  EXPECT_NEAR(motion.position.y, 0.25, 1e-3);
  EXPECT_THAT([&] { water.compute(sea, dt, {}, {&part, 1}, {&memory, 1}, {}); },
              refuses("one load for each part"));
}

TEST(Hull, TheWavesPressureIsThatOfTheQueriedSurface) {
  // A raft of no draft to speak of feels the full height of the water above its bottom.
  Sea sea({.wave_height = 0.2f, .wave_period = 6});
  const Hull hull(Box{{6, 1, 24}});
  const HullPart part{
      &hull, 0, {}, {}, {.drag = 0, .friction = 0, .added_mass = 0, .wave_damping = 0}};
  const Motion motion{.position = {0, 0.3, 0}};
  double error = 0, signal = 0;
  for (int second = 0; second < 100; ++second) {
    sea.set_time(from_seconds(second));
    HullMemory memory;
    Load load;
    Hydrodynamics().compute(sea, step_length(1000), {&motion, 1}, {&part, 1}, {&memory, 1},
                            {&load, 1});
    double mean = 0;
    for (int x = 0; x < 6; ++x) {
      for (int z = 0; z < 24; ++z) mean += sea.sample({x - 2.5, 0, z - 11.5}).height / 144;
    }
    error += std::pow(load.force.linear.y / (1025 * g * 144) - 0.2 - mean, 2);
    signal += mean * mean;
  }
  EXPECT_LT(report("relative error", std::sqrt(error / signal)), 0.1);
}

TEST(Hull, ABuoyRidesASteepSea) {
  World world;
  world.set_sea({.wave_height = 4, .wave_period = 7});
  const BodyId buoy =
      add(world, Box{{0.3f, 0.05f, 0.3f}}, {.material = world.add_material({.density = 512})});
  run(world, 10);
  double worst = 0;
  run(world, 60, 60, [&] {
    const DVec3 at = world.pose(buoy).position;
    worst = std::max(worst, std::abs(at.y - world.sea()->sample(at).height));
  });
  EXPECT_LT(report("worst gap", worst), 0.02);
}

/// The root mean square of a box's height over a minute or two, over that of the sea.
double heave_ratio(const Vec3& size, double depth, double rate = 30) {
  World world;
  world.set_sea({.wave_height = 2, .wave_period = 6});
  const float density = depth > 0 ? 1025 : 512.5f;
  const BodyId body =
      add(world, Box{size},
          {.material = world.add_material({.density = density}), .position = {0, -depth, 0}});
  double sum = 0, squares = 0;
  run(world, 20, rate);
  run(world, 100, rate, [&] {
    const double y = world.pose(body).position.y;
    sum += y / (100 * rate);
    squares += y * y / (100 * rate);
  });
  return std::sqrt(squares - sum * sum) / 0.5;
}

TEST(Hull, ADinghyRidesWavesThatATankerAndADeepDiverHardlyFeel) {
  EXPECT_NEAR(report("dinghy", heave_ratio({1.5f, 0.5f, 4}, 0)), 1, 0.25);
  EXPECT_LT(report("tanker", heave_ratio({45, 24, 250}, 0)), 0.05);
  EXPECT_LT(report("diver", heave_ratio({3, 3, 12}, 50)), 0.05);
}

TEST(Hull, MotionInWavesDoesNotDependOnTheRate) {
  EXPECT_NEAR(report("ratio", heave_ratio({6, 3, 20}, 0, 30) / heave_ratio({6, 3, 20}, 0, 120)), 1,
              0.02);
}

}  // namespace
}  // namespace keel
