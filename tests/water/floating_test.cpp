// Bodies in still water.
#include "support/worlds.h"

namespace keel {
namespace {

World on_still_water(float density = 1025) {
  World world({.sleep = false});
  world.set_sea({.density = density});
  return world;
}

struct Decay {
  double period, rate;
};

/// Kramer and others (2021), "Highly accurate experimental heave decay tests with a floating
/// sphere".
Decay sphere_decay(double step_rate, const WaterScales& scales = {}) {
  World world = on_still_water(998.2f);
  const BodyId sphere =
      add(world, Sphere{0.15f}, {.mass = 7.056f, .position = {0, 0.03, 0}, .water = scales});
  std::vector<double> heights{0.03}, times, peaks;
  run(world, 4, step_rate, [&] { heights.push_back(world.pose(sphere).position.y); });
  for (std::size_t i = 1; i + 1 < heights.size(); ++i) {
    const double a = heights[i - 1], b = heights[i], c = heights[i + 1];
    if (b <= a || b < c) continue;
    const double offset = (a - c) / (2 * (a - 2 * b + c));  // The top of a parabola.
    times.push_back((static_cast<double>(i) + offset) / step_rate);
    peaks.push_back(b - (a - c) * offset / 4);
  }
  return {(times.at(3) - times.at(0)) / 3, std::log(peaks[0] / peaks[3]) / (times[3] - times[0])};
}

TEST(Floating, ASphereBobsAsInKramersExperiment) {
  const Decay decay = sphere_decay(60);
  EXPECT_NEAR(report("period", decay.period), 0.76, 0.76 * 0.05);
  EXPECT_NEAR(report("decay", decay.rate), 0.695, 0.695 * 0.3);
  EXPECT_NEAR(report("30 over 240 Hz", sphere_decay(30).period / sphere_decay(240).period), 1,
              0.02);
  EXPECT_NEAR(report("without added mass", sphere_decay(240, {.added_mass = 0}).period), 0.634,
              0.01);
}

TEST(Floating, ALightSphereStartsUpHeldBackByItsAddedMass) {
  World world = on_still_water(1000);
  const BodyId sphere =
      add(world, Sphere{0.5f},
          {.material = world.add_material({.density = 50}), .position = {0, -20, 0}});
  world.step(step_length(60));
  EXPECT_NEAR(report("g", world.velocity(sphere).y * 60 / g), 0.95 / 0.55, 0.1);
}

TEST(Floating, AKilogramCubeOfAMetreLandsSoftlyAtAnyRate) {
  for (const double rate : {10, 30, 60, 240}) {
    World world = on_still_water();
    const BodyId cube = add(world, Box{}, {.mass = 1.0f, .position = {0, 1.5, 0}});
    run(world, 1, rate);
    double highest = 0;
    run(world, 19, rate, [&] { highest = std::max(highest, world.pose(cube).position.y - 0.5); });
    EXPECT_LT(report("rebound", highest), 0.3) << rate;
    EXPECT_NEAR(report("draft", 0.5 - world.pose(cube).position.y), 1 / 1025.0, 2e-5) << rate;
  }
}

TEST(Floating, ASquareBarSettlesAtItsKnownHeel) {
  for (const auto& [ratio, heel] :
       {std::pair{0.2f, 0.0}, {0.23f, 19.5}, {0.27f, 33.7}, {0.4f, 45.0}}) {
    World world = on_still_water(1000);
    const BodyId bar = add(world, Box{{1, 1, 10}},
                           {.mass = ratio * 10'000,
                            .position = {0, 0.5 - ratio, 0},
                            .rotation = rotation_about({0, 0, 1}, 5 * degree)});
    run(world, 60);
    const double roll = std::remainder(angles_of(world.pose(bar).rotation).z / degree, 90);
    EXPECT_NEAR(report("heel", std::abs(roll)), heel, 1);
  }
}

TEST(Floating, ASymmetricHullAtRestGainsNoEnergyAndStaysPut) {
  const Shape double_ender = Convex{{{0, 1, 6},
                                     {0, 1, -6},
                                     {2, 1, 2},
                                     {2, 1, -2},
                                     {-2, 1, 2},
                                     {-2, 1, -2},
                                     {0, -1, 4},
                                     {0, -1, -4}}};
  for (const Shape& shape : {Shape(Box{{2, 1, 4}}), Shape(Box{{10, 6, 40}}), double_ender}) {
    World world = on_still_water();
    const BodyId hull =
        add(world, shape, {.position = {30, 0.1, -7}, .rotation = rotation_about({0, 1, 0}, 0.7)});
    const DVec3 start = world.world_center_of_mass(hull);
    run(world, 120, 30);
    double most = 0;
    run(world, 480, 30, [&] { most = std::max(most, kinetic_energy(world, hull)); });
    const DVec3 moved = world.world_center_of_mass(hull) - start;
    EXPECT_LT(report("creep", std::hypot(moved.x, moved.z)), 1e-3);
    EXPECT_LT(report("energy a kilogram", most / world.mass(hull)), 1e-10);
  }
}

TEST(Floating, TheLoadIsTheExactBuoyancyOfAHeeledBox) {
  // Wall-sided: GZ = (GM + BM tan²φ / 2) sin φ, with BM = 5/3 and GM = 2/3.
  for (const auto& [heel, gz] : {std::pair{10, 0.12026}, {20, 0.26577}, {30, 0.47222}}) {
    World world = on_still_water(1000);
    const BodyId box = add(world, Box{{10, 10, 30}},
                           {.mass = 1.5e6f,
                            .center_of_mass = Vec3{0, -1.5f, 0},
                            .rotation = rotation_about({0, 0, 1}, heel * degree)});
    world.step(step_length(60));
    const Vec6 force = world.water_load(box).force;
    EXPECT_NEAR(force.linear.y / (1.5e6 * g), 1, 1e-5);
    EXPECT_NEAR(-force.angular.z / force.linear.y, gz, 2e-5);
  }
}

TEST(Floating, AHeavyBodySinksAtTheSpeedThatItsDragGives) {
  for (const double rate : {20, 240}) {
    World world = on_still_water(1000);
    const BodyId cube = add(world, Box{}, {.mass = 2000.0f, .position = {0, -5, 0}});
    run(world, 6, rate);
    // A cube's measured drag coefficient is 1.05.
    EXPECT_NEAR(-world.velocity(cube).y / std::sqrt(2 * g / 1.05), 1, 0.05);
  }
}

TEST(Floating, SkinFrictionFollowsTheTowingTankLine) {
  World world = on_still_water();
  const BodyId plank = add(world, Box{{1, 1, 50}},
                           {.position = {0, -10, 0}, .velocity = {0, 0, 5}, .water = {.drag = 0}});
  world.step(step_length(60));
  const double ittc = 0.075 / std::pow(std::log10(5 * 50 / 1.19e-6) - 2, 2);
  EXPECT_NEAR(-world.water_load(plank).force.linear.z / (0.5 * 1025 * 25 * 202 * ittc), 1, 0.05);
}

TEST(Floating, AStreamlinedBodyHasAFractionOfASpheresDrag) {
  const auto coefficient = [](float stretch) {
    Mesh mesh = Shape(Sphere{1}).hull();
    for (Vec3& vertex : mesh.vertices) vertex.z *= stretch;
    World world = on_still_water(1000);
    const BodyId body =
        add(world, Convex{mesh.vertices}, {.position = {0, -10, 0}, .velocity = {0, 0, 2}});
    world.step(step_length(60));
    return -world.water_load(body).force.linear.z / (0.5 * 1000 * 4 * pi);
  };
  // On the frontal area, with friction. Both are the usual textbook figures.
  EXPECT_NEAR(report("sphere", coefficient(1)), 0.47, 0.05);
  EXPECT_NEAR(report("4 : 1 spheroid", coefficient(4)), 0.07, 0.03);
}

TEST(Floating, ACurrentTakesADriftingBodyAlong) {
  World world;
  world.set_sea({.current = {1, 0, 0.5f}});
  const BodyId buoy = add(world, Sphere{0.3f});
  run(world, 120);
  EXPECT_THAT(world.velocity(buoy), IsNear(DVec3{1, 0, 0.5}, 0.02));
}

TEST(Floating, AnImpulseIsSharedWithTheAddedMass) {
  World world = on_still_water(1000);
  const BodyId sphere =
      add(world, Sphere{1},
          {.material = world.add_material({.density = 1000}), .position = {0, -9, 0}});
  const float mass = world.mass(sphere);
  world.apply_world_impulse(sphere, {mass, 0, 0});  // Before any step, and after one.
  world.step(step_length(1000));
  world.apply_world_impulse(sphere, {0, 0, mass});
  EXPECT_THAT(world.velocity(sphere), IsNear(DVec3{1 / 1.5, 0, 1 / 1.5}, 0.02));
}

TEST(Floating, ACatamaranOfTwoPartsFloatsAtTheirJointDraft) {
  World world = on_still_water(1000);
  const ShapeId hull = world.add_shape(Box{{1, 1, 8}});
  const BodyId boat = world.add_body(
      {.parts = {{.shape = hull, .position = {-2, 0, 0}}, {.shape = hull, .position = {2, 0, 0}}},
       .mass = 4000.0f,
       .rotation = rotation_about({0, 0, 1}, 0.1)});
  run(world, 40);
  EXPECT_NEAR(world.pose(boat).position.y, 0.5 - 0.25, 1e-3);
  EXPECT_NEAR(angles_of(world.pose(boat).rotation).z, 0, 1e-3);
}

TEST(Floating, AnyBodyThrownInComesToRestWithNoEnergyFromNowhere) {
  Random random(3);
  for (int trial = 0; trial < 60; ++trial) {
    const float size = std::pow(10.0f, random.uniform(-1.5f, 1.5f));
    const Vec3 sides{size * random.uniform(0.1f, 1), size * random.uniform(0.1f, 1), size};
    const Shape shapes[] = {Box{sides}, Sphere{size / 2}, Capsule{sides.x / 2, size}};
    const double rate = trial % 2 == 0 ? 60 : 30;
    World world = on_still_water();
    const BodyId body =
        add(world, shapes[trial % 3],
            {.material = world.add_material({.density = std::pow(10.0f, random.uniform(0, 2.95f))}),
             .position = {0, 2 * size, 0},
             .rotation = random.rotation(),
             .velocity = to_double(random.vector(10)),
             .spin = random.vector(3 / size)});
    // The water has done no net work on a body that is clear of it.
    const auto energy = [&] {
      return kinetic_energy(world, body) / world.mass(body) + g * world.pose(body).position.y;
    };
    const double start = energy();
    double most = 0;
    run(world, 20 + 40 * std::sqrt(size), rate, [&] {  // Time scales with the root of size.
      if (world.pose(body).position.y > size) most = std::max(most, energy());
    });
    EXPECT_LT(most, start * 1.001) << "trial " << trial;
    EXPECT_LT(std::abs(world.pose(body).position.y), size) << "trial " << trial;
    EXPECT_LT(std::abs(world.velocity(body).y), 0.05 * std::sqrt(g * size)) << "trial " << trial;
  }
}

}  // namespace
}  // namespace keel
