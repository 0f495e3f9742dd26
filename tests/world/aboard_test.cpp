// Characters on vessels.
#include "support/worlds.h"

namespace keel {
namespace {

constexpr Vec3 deck_gravity{0, -9.81f, 0};

/// A cabin with thin walls, 20 m square and 4 m high inside, with its floor at y = 0.
BodyId add_cabin(World& world, BodyDef def) {
  const ShapeId deck = world.add_shape(Box{{20, 0.1f, 20}});
  const ShapeId side = world.add_shape(Box{{0.1f, 4, 20}}),
                end = world.add_shape(Box{{20, 4, 0.1f}});
  def.parts = {
      {.shape = deck, .position = {0, -0.05f, 0}},  {.shape = deck, .position = {0, 4.05f, 0}},
      {.shape = side, .position = {-10.05f, 2, 0}}, {.shape = side, .position = {10.05f, 2, 0}},
      {.shape = end, .position = {0, 2, -10.05f}},  {.shape = end, .position = {0, 2, 10.05f}}};
  return world.add_body(def);
}

struct Voyage {
  DVec3 position, velocity;
};

class AboardOn : public testing::TestWithParam<Voyage> {
 protected:
  void embark(BodyDef def, std::optional<Vec3> gravity = {}) {
    def.position = GetParam().position;
    def.velocity = GetParam().velocity;
    ship = add_cabin(world, def);
    sailor = world.add_character(
        {.position = to_world(world.pose(ship), start), .aboard = {ship, gravity}});
    run(world, 0.2);
    ASSERT_EQ(world.character(sailor).ground, ship);
  }

  Vec3 on_deck(float blend = 1) const {
    return to_local(world.pose(ship, blend), world.character(sailor, blend).position);
  }

  /// Rolls 20° and pitches 5° each way, and heaves and yaws.
  void toss() {
    const double t = to_seconds(world.time());
    world.set_spin(ship, to_float(DVec3{0.1 * std::cos(1.1 * t), 0.1, 0.28 * std::cos(0.8 * t)}));
    world.set_velocity(ship, GetParam().velocity + DVec3{0, std::sin(t), 0});
  }

  const Vec3 start{6, 0, 3};
  World world;
  BodyId ship;
  CharacterId sailor;
};
INSTANTIATE_TEST_SUITE_P(Voyages, AboardOn,
                         testing::Values(Voyage{}, Voyage{{1e11, 3e10, -7e10}, {6400, 0, 4800}}));

TEST_P(AboardOn, StandingOnARollingDeckSlidesUnderACentimetreAMinute) {
  embark({.type = BodyType::kinematic});
  double slid = 0, heel = 0;
  run(world, 60, 60, [&] {
    toss();
    const CharacterState state = world.character(sailor);
    slid = std::max<double>(slid, std::hypot(on_deck().x - start.x, on_deck().z - start.z));
    heel = std::max<double>(heel, std::acos(std::min(1.0f, state.ground_normal.y)));
    ASSERT_EQ(state.ground, ship);
    ASSERT_THAT(state.up, IsNear(Vec3{0, 1, 0}, 1e-5));
  });
  EXPECT_GT(heel, 15 * degree);
  EXPECT_LT(report("slid, m", slid), 0.01);
}

TEST_P(AboardOn, StandingOnTheEdgeOfAStepOnARollingDeckDoesNotCreep) {
  embark({.type = BodyType::kinematic});
  world.add_part(ship, {.shape = world.add_shape(Box{{2, 0.6f, 9}}), .position = {4.85f, 0, 3}});
  world.set_position(sailor, to_world(world.pose(ship), start + Vec3{0, 0.4f, 0}));
  run(world, 1);
  const auto lower_end = [&] {
    const CharacterState state = world.character(sailor);
    return to_local(world.pose(ship), state.position + to_double(state.up) * 0.3);
  };
  const Vec3 from = lower_end();
  run(world, 60, 60, [&] { toss(); });
  EXPECT_LT(report("slid, m", length(lower_end() - from)), 0.01);
}

TEST_P(AboardOn, WalksAlongTheVesselsOwnAxes) {
  embark({.type = BodyType::kinematic});
  world.set_input(sailor, {.walk = {-2, 0, 0}});
  run(world, 5, 60, [&] { toss(); });
  EXPECT_NEAR(on_deck().x, start.x - 10, 0.01);
  EXPECT_NEAR(on_deck().z, start.z, 0.01);
}

TEST_P(AboardOn, AJumpInASteadyCabinLandsWhereItBegan) {
  embark({.type = BodyType::kinematic});
  world.set_input(sailor, {.jump = 5});
  float highest = 0;
  run(world, 2, 60, [&] { highest = std::max(highest, on_deck().y); });
  EXPECT_NEAR(highest, 25 / (2 * g), 2 * millimetre);
  EXPECT_THAT(on_deck(), IsNear(start, 2 * millimetre));
  EXPECT_EQ(world.character(sailor).ground, ship);
}

TEST_P(AboardOn, AJumpInAnAcceleratingCabinLandsAstern) {
  constexpr double acceleration = 2, flight = 2 * 5 / g;
  embark({.mass = 1e4f, .force = {0, 0, 1e4 * acceleration}, .gravity = DVec3{}});
  const float from = on_deck().z;
  world.set_input(sailor, {.jump = 5});
  run(world, 2);
  // The deck carries the character through the step in which it takes off.
  EXPECT_NEAR(from - on_deck().z, acceleration / 2 * std::pow(flight - 1.0 / 60, 2), 0.01);
}

TEST_P(AboardOn, ThrustAloneServesAsGravity) {
  world.set_gravity({});
  embark({.mass = 1e4f, .force = {0, 1e4 * g, 0}});
  world.set_input(sailor, {.jump = 5});
  run(world, 0.5);
  EXPECT_GT(on_deck().y, 1.2);
  run(world, 1);
  EXPECT_THAT(on_deck(), IsNear(start, 2 * millimetre));
}

TEST_P(AboardOn, TheVesselsOwnGravityHidesItsTumblingAndThrust) {
  embark({.mass = 1e4f, .spin = {1, 0.5f, 2}, .force = {3e5f, 0, 0}}, deck_gravity);
  world.set_input(sailor, {.walk = {-2, 0, 0}, .jump = 5});
  run(world, 0.5);
  EXPECT_THAT(on_deck(), IsNear(start + Vec3{-1, 2.5f - 9.81f / 8, 0}, 2 * millimetre));
  EXPECT_THAT(world.character(sailor).up,
              IsNear(rotate(world.pose(ship).rotation, Vec3{0, 1, 0}), 1e-4));
  run(world, 10);
  EXPECT_THAT(on_deck(), IsNear(Vec3{-9.7f, 0, start.z}, 2 * millimetre));
}

TEST_P(AboardOn, FallsToTheCeilingWhenGravityIsReversed) {
  embark({.type = BodyType::kinematic});
  world.set_aboard(sailor, {ship, -deck_gravity});
  run(world, 2);
  EXPECT_THAT(on_deck(), IsNear(start + Vec3{0, 4, 0}, 2 * millimetre));
  EXPECT_THAT(world.character(sailor).up, IsNear(Vec3{0, -1, 0}, 1e-5));
}

TEST_P(AboardOn, IsDrawnOnTheDeckBetweenSteps) {
  embark({.type = BodyType::kinematic, .spin = {0, 0.5f, 2}}, deck_gravity);
  world.set_input(sailor, {.walk = {0, 0, 3}});
  run(world, 1);
  for (const float blend : {0.0f, 0.3f, 1.0f}) {
    EXPECT_THAT(on_deck(blend), IsNear(start + Vec3{0, 0, 2.95f + 0.05f * blend}, millimetre));
  }
}

TEST_P(AboardOn, IsDrawnWithoutAJoltAtTakeOffOrLanding) {
  embark({.type = BodyType::kinematic});
  world.set_input(sailor, {.walk = {-1, 0, 0}, .jump = 3});
  DVec3 last = world.character(sailor).position;
  run(world, 1, 60, [&] {
    toss();
    EXPECT_THAT(world.character(sailor, 0).position, IsNear(last, millimetre));
    last = world.character(sailor).position;
  });
}

TEST_P(AboardOn, KeepsItsVelocityAndFallsWhenTheVesselIsRemoved) {
  embark({.type = BodyType::kinematic}, deck_gravity / 2);
  const DVec3 from = world.character(sailor).position, velocity = GetParam().velocity;
  world.remove_body(ship);
  add(world, Box{}, {.type = BodyType::fixed, .position = {0, -99, 0}});  // Takes the ship's index.
  EXPECT_FALSE(world.character(sailor).ground);
  run(world, 1);
  EXPECT_THAT(world.character(sailor).position,
              IsNear(from + velocity + DVec3{0, -g / 2, 0}, millimetre));
}

TEST_P(AboardOn, StaysPutWhenTheVesselLosesAPartOrIsTeleported) {
  embark({.gravity = DVec3{}});
  world.remove_part(world.parts(ship).back());
  run(world, 0.5);
  world.set_pose(ship, {{5, 6, 7}, rotation_about({0, 1, 0}, 2)});
  run(world, 0.5);
  EXPECT_THAT(on_deck(), IsNear(start, millimetre));
}

TEST(Aboard, ItsWeightSinksARaftAsArchimedesSays) {
  World world;
  world.set_sea({});
  const BodyId raft = add(world, Box{{2, 0.5f, 2}});
  run(world, 20);
  const double unladen = world.pose(raft).position.y;
  world.add_character({.position = {0, 0.3, 0}, .mass = 82});
  run(world, 30);
  EXPECT_NEAR(unladen - world.pose(raft).position.y, 82 / (1025.0 * 4), millimetre);
}

TEST(Aboard, StandsUprightAllRoundASmallPlanet) {
  constexpr double radius = 20;
  World world({.gravity = {}});
  const PointGravity planet{.strength = g * radius * radius, .radius = radius};
  world.set_point_gravity({&planet, 1});
  add(world, Sphere{radius}, {.type = BodyType::fixed});
  const CharacterId walker = world.add_character({.position = {0, radius, 0}});
  run(world, pi * radius / 4, 60,
      [&] { world.set_input(walker, {.walk = cross(world.character(walker).up, Vec3{0, 0, 4})}); });
  EXPECT_THAT(world.character(walker).position, IsNear(DVec3{0, -radius, 0}, 1));
  EXPECT_NEAR(length(world.character(walker).position), radius, 2 * millimetre);
}

TEST(Aboard, ACrewStaysInItsCabinAndReplaysToTheSameBitsOnAnyThreads) {
  World world({.threads = 1}), other({.threads = 3});
  const BodyId ship = add_cabin(
      world, {.type = BodyType::kinematic, .velocity = {300, 0, 0}, .spin = {0.2f, 0.1f, 0.7f}});
  Random random(1);
  std::vector<CharacterId> crew(20);
  for (CharacterId& hand : crew) {
    hand = world.add_character(
        {.position = {random.uniform(-9, 9), 1, random.uniform(-9, 9)}, .aboard = {ship}});
    world.set_input(hand, {.walk = random.vector(5)});
  }
  run(world, 1);
  other.restore(world.snapshot());
  run(world, 10);
  run(other, 10);
  EXPECT_EQ(world.hash(), other.hash());
  for (const CharacterId hand : crew) {
    const Vec3 feet = to_local(world.pose(ship), world.character(hand).position);
    EXPECT_LT(std::max({std::abs(feet.x) - 10, std::abs(feet.z) - 10, std::abs(feet.y - 2) - 2}),
              millimetre);
  }
}

}  // namespace
}  // namespace keel
