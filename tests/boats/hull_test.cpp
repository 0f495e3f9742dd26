// What speed does to a hull: resistance, planing and flying on foils.
#include "boats/fleet.h"
#include "keel/hydrostatics.h"
#include "support/outside_data.h"

namespace keel {
namespace {

/// A prism of 2 m beam and 15° deadrise, 8 m long, with its keel at y = 0 and its transom at z = 0.
Shape planing_prism() {
  const auto chine = static_cast<float>(std::tan(15 * degree));
  Convex prism;
  for (const float z : {0.0f, 8.0f})
    prism.points.insert(prism.points.end(),
                        {{0, 0, z}, {1, chine, z}, {-1, chine, z}, {1, 1, z}, {-1, 1, z}});
  return prism;
}

TEST(HullForm, IsMeasuredFromTheShapes) {
  const double rise = std::tan(15 * degree), volume = 8 * (2 * 0.5 - rise);
  const PlacedShape prism{planing_prism(), {0, 3, -2}};
  const HullForm form = measure_hull({&prism, 1}, static_cast<float>(volume));
  EXPECT_THAT(form.stern, IsNear(Vec3{0, 3.5f, -2}, 1e-4));
  EXPECT_THAT((Vec3{form.length, form.beam, form.draft}), IsNear(Vec3{8, 2, 0.5f}, 1e-4));
  EXPECT_THAT((Vec3{form.freeboard, form.planing_beam, form.deadrise}),
              IsNear(DVec3{0.5, 2, rise}, 1e-4));

  const PlacedShape twins[] = {{Box{{1, 1, 8}}, {-2, 0, 0}}, {Box{{1, 1, 8}}, {2, 0, 0}}};
  const HullForm catamaran = measure_hull(twins, 4);
  EXPECT_THAT((Vec3{catamaran.beam, catamaran.planing_beam, catamaran.draft}),
              IsNear(Vec3{5, 2, 0.25f}, 1e-4));
}

TEST(Planing, APrismHasSavitskysLift) {
  for (const double trim : {3, 6}) {
    for (const double beams_wet : {1.5, 2.5}) {
      for (const double speed : {12, 20}) {
        const double rise = std::tan(15 * degree), slope = std::tan(trim * degree);
        const double keel_wet = 2 * beams_wet + rise / (pi * slope);
        World world;
        world.set_sea({});
        const BodyId prism = add(world, planing_prism(),
                                 {.mass = 4000.0f,
                                  .position = {0, -keel_wet * std::sin(trim * degree), 0},
                                  .rotation = rotation_about({1, 0, 0}, -trim * degree),
                                  .velocity = {0, 0, speed}});
        world.set_boat(prism);
        world.step(step_length(1000));

        const double flat =
            std::pow(trim, 1.1) * (0.012 * std::sqrt(beams_wet) +
                                   0.0055 * std::pow(beams_wet, 2.5) * 2 * g / (speed * speed));
        const double lift =
            (flat - 0.0065 * 15 * std::pow(flat, 0.6)) * 1025 / 2 * speed * speed * 4;
        EXPECT_NEAR(report("over Savitsky's", world.water_load(prism).force.linear.y / lift), 1,
                    0.1);
      }
    }
  }
}

TEST(Planing, ASpeedboatClimbsOverItsHumpAndRunsSteadily) {
  Trial trial(speedboat, speedboat.motor(), 60);
  trial.go({.throttle = 0.45f}, 30);
  EXPECT_LT(trial.status().planing, 0.05);
  const double slow = trial.speed();
  trial.go({.throttle = 0.9f}, 40);
  EXPECT_GT(report("twice the revolutions", trial.speed() / slow), 4);
  EXPECT_GT(report("planing", trial.status().planing), 0.7);
  EXPECT_GT(report("rise", trial.position().y), 0.2);
  run(trial.world, 3, 60, [&] { ASSERT_LT(length(trial.world.spin(trial.body)), 1e-3); });
  trial.go({.throttle = 0.9f, .rudder = 0.2f}, 10);
  EXPECT_GT(report("bank", trial.status().heel / degree), 5);
}

TEST(Planing, AChopSlowsASpeedboatButLeavesItOnThePlane) {
  const auto pace = [](float wave_height) {
    Trial trial(speedboat, speedboat.motor(), 30,
                {.wave_height = wave_height, .wave_period = 3, .wave_direction = 3});
    trial.go({.throttle = 1, .heading = 0.0f}, 25);
    const double start = trial.position().z;
    trial.go(10);
    return trial.position().z - start;
  };
  EXPECT_NEAR(report("share of its speed", pace(0.25f) / pace(0)), 0.83, 0.12);
}

TEST(Hydrofoils, LiftTheHullClearOfTheWaterAtSpeedAndSetItDownAgain) {
  const auto wing = [](float x, float z, float area) {
    return Foil{
        .area = area, .position = {x, -1.2f, z}, .incidence = radians(3), .ride_depth = 0.4f};
  };
  const BoatDef foiler{
      .propellers = {{.power = 60e3f, .position = {0, -1.25f, -3.2f}, .diameter = 0.4f}},
      .rudders = {{.area = 0.25f, .position = {0, -0.9f, -3.5f}, .span = 1.2f}},
      .keels = {{.area = 0.25f, .position = {0, -0.9f, 0}, .span = 1.2f}},
      .hydrofoils = {wing(-1.2f, 0, 0.3f), wing(1.2f, 0, 0.3f), wing(0, -3.4f, 0.35f)}};
  for (const double rate : {20, 120}) {
    Trial trial(speedboat, foiler, rate);
    trial.world.set_spin(trial.body, {0, 0, 0.2f});
    trial.go({.throttle = 1, .heading = 0.3f}, 60);
    float lift = 0;
    for (const FoilState& foil : trial.status().hydrofoils) lift += foil.force.y;
    EXPECT_NEAR(lift / (speedboat.mass * g), 1, 0.01);
    EXPECT_GT(report("clearance", to_world(trial.world.pose(trial.body), {0, -0.36f, -3.5f}).y),
              0.3);
    EXPECT_EQ(trial.world.water_load(trial.body).added_mass(1, 1), 0);
    EXPECT_NEAR(trial.status().heel, 0, 0.01);
    report("speed", trial.speed());
    trial.go({}, 60);
    EXPECT_NEAR(trial.position().y, 0, 0.03);
  }
}

/// A hull that is towed on an even keel.
struct Tank {
  Mesh mesh;
  double waterline, length;
  Flotation rest = Hydrostatics(mesh).at_waterline(waterline);
  Shape shape{mesh};

  /// On the wetted area, and without friction.
  double residuary(double froude) const {
    const double speed = froude * std::sqrt(g * length);
    World world;
    world.set_sea({});
    const BodyId hull = add(world, shape,
                            {.mass = static_cast<float>(rest.mass),
                             .position = {0, -waterline, 0},
                             .velocity = {0, 0, speed},
                             .water = {.friction = 0}});
    world.set_boat(hull);
    world.step(step_length(1000));
    return -world.water_load(hull).force.linear.z / (1025 / 2.0 * speed * speed * rest.wetted_area);
  }
};

TEST(Resistance, HasAHumpWhereTheHullIsAsLongAsHalfItsWave) {
  const Tank tank{load_mesh(source_file("scenes/ships/frigate.obj")), 0, 83.5};
  const double hump = tank.residuary(0.5);
  EXPECT_LT(tank.residuary(0.15), hump / 15);
  EXPECT_LT(tank.residuary(0.4), hump * 0.8);
  EXPECT_LT(tank.residuary(0.8), hump * 0.8);
}

TEST(Resistance, ATankersFormAddsLessThanTwiceItsFriction) {
  const Tank tank{load_mesh(source_file("scenes/ships/tanker.obj")), 0, 246};
  EXPECT_LT(report("residuary", tank.residuary(0.14)), 2 * 1.45e-3);
}

using TowedHulls = OutsideData;

// The measured residuary coefficients are rounded, and a curve with no hollows can only come near.
TEST_F(TowedHulls, HaveAboutTheResistanceThatTowingTanksFind) {
  const Tank dtmb{load_mesh(hull_file("dtmb5415.stl"), {.up = UpAxis::z}), 6.15, 142};
  EXPECT_NEAR(report("5415 at 0.28", dtmb.residuary(0.28)), 1.3e-3, 0.3e-3);
  EXPECT_NEAR(report("5415 at 0.41", dtmb.residuary(0.41)), 3.8e-3, 0.7e-3);
  const Tank wigley{load_mesh(hull_file("wigley.stl"), {.up = UpAxis::z}), 0, 1};
  EXPECT_NEAR(report("Wigley at 0.25", wigley.residuary(0.25)), 0.9e-3, 0.35e-3);
  EXPECT_NEAR(report("Wigley at 0.316", wigley.residuary(0.316)), 1.6e-3, 0.4e-3);
  EXPECT_NEAR(report("Wigley at 0.5", wigley.residuary(0.5)), 3.5e-3, 0.7e-3);
}

}  // namespace
}  // namespace keel
