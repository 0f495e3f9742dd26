#include "support/worlds.h"

namespace keel {
namespace {

TEST(FreeBody, ALopsidedSpinKeepsItsEnergyAndAngularMomentum) {
  const Shape wedge = Convex{{{0, 0, 0}, {3, 0, 0}, {0, 1, 0}, {0.5f, 0.2f, 2}, {2, 1, 1}}};
  for (const Shape& shape : {wedge, Shape(Box{{1, 2, 4}}), Shape(Box{{0.02f, 0.05f, 3}})}) {
    for (const float speed : {0.1f, 3.0f, 20.0f, 300.0f, 20'000.0f}) {
      World world({.gravity = {}});
      const BodyId body = add(world, shape, {.spin = Vec3{0.1f, 1, 0.2f} * speed});
      const double energy = kinetic_energy(world, body);
      const DVec3 momentum = own_angular_momentum(world, body);
      run(world, 60);
      EXPECT_NEAR(report("energy", kinetic_energy(world, body) / energy - 1), 0, 1e-3) << speed;
      EXPECT_LT(report("momentum",
                       length(own_angular_momentum(world, body) - momentum) / length(momentum)),
                1e-3)
          << speed;
    }
  }
}

TEST(FreeBody, ATopWobblesAtEulersRate) {
  // In the body's frame the spin circles the axis at (I₃ − I₁) / I₁ times the axial spin.
  World world({.gravity = {}});
  const BodyId top = add(world, Box{{2, 1, 2}}, {.spin = {0.5f, 3, 0}});
  run(world, 2);
  const double angle = (8.0 - 5) / 5 * 3 * 2;
  EXPECT_THAT(rotate(inverse(world.pose(top).rotation), world.spin(top)),
              IsNear(DVec3{0.5 * std::cos(angle), 3, -0.5 * std::sin(angle)}, 2e-3));
}

TEST(FreeBody, ASteadySpinTurnsByExactlyItsAngle) {
  for (const float speed : {1.0f, 100.0f, 5000.0f}) {
    World world({.gravity = {}});
    const BodyId wheel = add(world, Box{{1, 2, 3}}, {.spin = {0, 0, speed}});
    run(world, 1);
    const double error = std::remainder(angles_of(world.pose(wheel).rotation).z - speed, 2 * pi);
    EXPECT_NEAR(error / speed, 0, 1e-5);
    EXPECT_FLOAT_EQ(world.spin(wheel).z, speed);
  }
}

TEST(FreeBody, GravityAndDampingFollowTheClosedFormAtAnyRate) {
  for (const double rate : {1, 20, 60, 360}) {
    for (const float damping : {0.25f, 4.0f}) {
      World world;
      const DVec3 start{3, 20, -5}, terminal{0, -g / damping, 0};
      const BodyId body = add(world, Sphere{}, {.velocity = start, .damping = damping});
      run(world, 5, rate);
      const double left = std::exp(-5.0 * damping);
      EXPECT_THAT(world.velocity(body), IsNear(terminal + (start - terminal) * left, 1e-9));
      EXPECT_THAT(world.pose(body).position,
                  IsNear(terminal * 5 + (start - terminal) * ((1 - left) / damping), 1e-9));
    }
  }
}

TEST(FreeBody, AFaintThrustIsNotLostAtOrbitalSpeedFarOut) {
  World world({.gravity = {}});
  const BodyId probe =
      add(world, Box{},
          {.mass = 1000.0f, .position = {1e11, 0, 0}, .velocity = {0, 0, 3e5}, .force = {0, 0, 1}});
  run(world, 10);
  EXPECT_NEAR(world.velocity(probe).z - 3e5, 0.01, 1e-7);
  EXPECT_NEAR(world.pose(probe).position.z - 3e6, 0.05, 1e-6);
}

TEST(FreeBody, AConstantForceTurnsWithTheBody) {
  World world({.gravity = {}});
  const BodyId rocket = add(world, Sphere{}, {.mass = 2.0f, .spin = {0, 1, 0}, .force = {0, 0, 2}});
  run(world, 2);
  EXPECT_THAT(world.velocity(rocket), IsNear(DVec3{1 - std::cos(2), 0, std::sin(2)}, 1e-4));
}

}  // namespace
}  // namespace keel
