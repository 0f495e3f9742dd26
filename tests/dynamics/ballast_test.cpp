// Light bodies under heavy ones.
#include "support/worlds.h"

namespace keel {
namespace {

constexpr float pallet_mass = 20;

struct Cargo {
  BodyId pallet;
  std::vector<BodyId> crates;
};

/// A pallet on y = 0, with `side`² crates that fall on it from up to `drop`.
Cargo load_pallet(World& world, int side, float mass_ratio, float drop, MaterialId crate = {}) {
  const float width = 1.5f * static_cast<float>(side) + 1;
  Cargo cargo{add(world, Box{{width, 0.2f, width}}, {.mass = pallet_mass, .position = {0, 0.1, 0}}),
              {}};
  const ShapeId box = world.add_shape(Box{});
  const double middle = (side - 1) / 2.0;
  Random random(1);
  for (int i = 0; i < side * side; ++i) {
    const int row = i / side;
    cargo.crates.push_back(
        world.add_body({.shape = box,
                        .material = crate,
                        .mass = pallet_mass * mass_ratio / static_cast<float>(side * side),
                        .position = {1.5 * (i % side - middle), 0.7 + random.uniform(0, drop),
                                     1.5 * (row - middle)}}));
  }
  return cargo;
}

BodyId add_floor(World& world, BodyType type) {
  return add(world, Box{{400, 2, 400}}, {.type = type, .position = {0, -1, 0}});
}

TEST(Ballast, CratesOfHundredsOfTimesAPalletsMassLieStillOnIt) {
  for (const int side : {1, 3, 7}) {
    for (const float ratio : {5.0f, 25.0f, 400.0f}) {
      World world({.sleep = false});
      add_floor(world, BodyType::fixed);
      const Cargo cargo = load_pallet(world, side, ratio, 0.1f);
      run(world, 4);
      for (const BodyId crate : cargo.crates) {
        ASSERT_NEAR(world.pose(crate).position.y, 0.7, 2e-3) << side << " at " << ratio;
        ASSERT_LT(length(world.velocity(crate)), 1e-3) << side << " at " << ratio;
      }
    }
  }
}

TEST(Ballast, TheLoanPassesDownAStack) {
  World world({.sleep = false});
  add_floor(world, BodyType::fixed);
  for (const double height : {0.5, 1.5})
    add(world, Box{}, {.mass = 1.0f, .position = {0, height, 0}});
  const BodyId top = add(world, Box{}, {.mass = 1000.0f, .position = {0.1, 2.5, 0.05}});
  run(world, 6);
  EXPECT_THAT(world.pose(top).position, IsNear(DVec3{0.1, 2.5, 0.05}, 0.01));
}

TEST(Ballast, ACrateOnAPalletOnATruckSlipsAtTheAccelerationThatItsFrictionGives) {
  for (const double share : {0.95, 1.05}) {
    World world({.sleep = false});
    const BodyId truck = add_floor(world, BodyType::kinematic);
    const MaterialId slick = world.add_material({});
    world.set_material_pair(slick, {}, {.static_friction = 0.2f, .dynamic_friction = 0.2f});
    const Cargo cargo = load_pallet(world, 1, 100, 0, slick);
    run(world, 1);
    double speed = 0, time = 0;
    run(world, 2, 60, [&] {
      time += 1.0 / 60;
      speed += share * 0.2 * g * std::min(time, 1.0) / 60;
      world.set_velocity(truck, {speed, 0, 0});
    });
    const double slip = world.velocity(cargo.pallet).x - world.velocity(cargo.crates[0]).x;
    // Past the limit the crate falls behind by 0.05 μg, for a second.
    EXPECT_NEAR(slip, share > 1 ? 0.05 * 0.2 * g : 0, 0.02);
  }
}

TEST(Ballast, ATugThatPushesThroughALightFenderKeepsMomentum) {
  World world({.gravity = {}});
  constexpr float thrust = 2e4f;
  const BodyId bodies[] = {add(world, Box{}, {.mass = 5e3f, .position = {-1, 0, 0}}),
                           add(world, Box{}, {.mass = 20.0f}),
                           add(world, Box{}, {.mass = 5e3f, .position = {1, 0, 0}})};
  const auto push = [&](int steps) {
    for (int step = 0; step < steps; ++step) {
      world.apply_world_force(bodies[0], {thrust, 0, 0});
      world.step(step_length(60));
    }
    double momentum = 0;
    for (const BodyId body : bodies) momentum += world.mass(body) * world.velocity(body).x;
    return momentum;
  };
  const double early = push(60), late = push(240);
  EXPECT_NEAR(early / thrust, 1, 0.005);
  EXPECT_NEAR((late - early) / thrust, 4, 1e-4);
  EXPECT_NEAR(world.pose(bodies[2]).position.x - world.pose(bodies[0]).position.x, 2, 2e-3);
}

}  // namespace
}  // namespace keel
