// Broken ships and ships of blocks on the water, and the same bits on any machine.
#include "damage/fixture.h"
#include "support/allocations.h"

namespace keel {
namespace {

constexpr ShapeId cut_hull{0, 1};

/// It has `cut_hull`, whose flow is worked out once for all the tests.
World harbour(const SeaDef& sea = {}) {
  static const World prepared = [] {
    World world(on_earth);
    world.set_sea({});
    world.remove_body(add(world, cut_cutter()));
    return world;
  }();
  World world(on_earth);
  world.restore(prepared.snapshot());
  world.set_sea(sea);
  return world;
}

TEST(Afloat, AnUndamagedShipInAModerateSeaIsNeverHarmed) {
  World world = harbour({.wave_height = 2.5f, .wave_period = 6});
  const BodyId ship = world.add_body({.shape = cut_hull, .material = timber(world, 1e6f)});
  EXPECT_TRUE(breaks_in(world, 60, 20).empty());
  EXPECT_EQ(least_health(world, ship), 1);
  EXPECT_GT(world.strain(ship), 0);
}

TEST(Afloat, ACutShipMovesAsTheWholeOneDoes) {
  const auto pose_of = [](bool is_cut) {
    World world = harbour({.wave_height = 1.5f});
    const BodyId ship = world.add_body({.shape = is_cut ? cut_hull : world.add_shape(cutter_hull()),
                                        .material = timber(world, 4e7f),
                                        .center_of_mass = Vec3{0, -0.3f, 0},
                                        .velocity = {0, 0, 4}});
    run(world, 5, 30);
    return world.pose(ship).position;
  };
  EXPECT_THAT(pose_of(true), IsNear(pose_of(false), 2 * millimetre));
}

TEST(Afloat, EveryPieceHasTheLiftOfItsOwnVolume) {
  World world = harbour();
  const BodyId ship =
      world.add_body({.shape = cut_hull, .material = timber(world, 1e9f), .position = {0, -50, 0}});
  const std::vector<PartId> parts = world.parts(ship);
  Random random(2);
  for (int loss = 0; loss < 16; ++loss) {
    world.damage(parts[random.below(parts.size())]);
    for (const BodyId body : world.bodies()) {
      world.set_velocity(body, {});
      world.set_spin(body, {});
    }
    world.step(step_length(10'000));
    for (const BodyId body : world.bodies()) {
      const Vec6 lift = world.water_load(body).force;
      EXPECT_NEAR(lift.linear.y / (world.mass(body) / 500 * 1025 * g), 1, 1e-3);
      EXPECT_LT(length(lift.angular), 2e-3 * lift.linear.y);
    }
  }
}

TEST(Afloat, AShipThatLosesAPlankKeepsItsDraftAndItsWay) {
  const auto way_made = [](bool harmed) {
    World world = harbour();
    const BodyId ship = world.add_body({.shape = cut_hull,
                                        .material = timber(world, 1e9f),
                                        .center_of_mass = Vec3{0, -0.5f, 0},
                                        .position = {0, -0.4, 0},
                                        .velocity = {0, 0, 5}});
    if (harmed) world.remove_part(world.part_at(ship, {0, 1.4f, 0}));
    run(world, 10, 20);
    return world.pose(ship).position;
  };
  const DVec3 sound = way_made(false), harmed = way_made(true);
  EXPECT_NEAR(harmed.y, sound.y, 0.1);
  EXPECT_NEAR(harmed.z, sound.z, 0.03 * sound.z);
}

TEST(Afloat, BlocksHaveAboutTheDragAndAddedMassOfOneSolid) {
  for (int axis = 0; axis < 3; ++axis) {
    World world(on_earth);
    world.set_sea({});
    BodyDef def = blocks(world, world.add_material({.density = 1025}), 3, 2, 10);
    def.position.y = -30;
    def.velocity[axis] = 3;
    const BodyId built = world.add_body(def);
    const BodyId solid =
        add(world, Box{{3, 2, 10}},
            {.material = def.material, .position = {50, -30, 0}, .velocity = def.velocity});
    world.step(step_length(1000));
    const auto drag = [&](BodyId body) {
      return world.water_load(body).force.linear[axis] - (axis == 1 ? 60 * 1025 * g : 0);
    };
    const auto added = [&](BodyId body) { return world.water_load(body).added_mass(axis, axis); };
    EXPECT_NEAR(report("drag", drag(built) / drag(solid)), 1, 0.1);
    EXPECT_NEAR(report("added mass", added(built) / added(solid)), 1, 0.25);
  }
}

void fight(World& world, ShapeId ball, int first, int last) {
  for (int step = first; step < last; ++step) {
    Random random(step);
    const DVec3 aim = to_double(random.vector(2)) + DVec3{12.0 * (step % 3), 0, 0};
    if (step % 20 == 7) world.blast({.position = aim, .radius = 4, .pressure = 1e6f});
    if (step % 10 == 1)
      world.add_body({.shape = ball,
                      .mass = 300.0f,
                      .position = aim + DVec3{0, 6, 0},
                      .velocity = {5, -80, 0}});
    world.step(step_length(30));
  }
}

/// Returns the shape of a cannonball.
ShapeId muster(World& world) {
  const MaterialId oak = timber(world, 3e5f);
  for (const double x : {0.0, 12.0})
    world.add_body({.shape = cut_hull, .material = oak, .position = {x, 0, 0}});
  BodyDef raft = blocks(world, oak, 9, 2, 8);
  raft.position = {20, 0, -4};
  world.add_body(raft);
  return world.add_shape(Sphere{0.3f});
}

TEST(Afloat, ABattleHasTheSameBitsOnAnyThreadsAndTargetAndAfterARestore) {
  World world = harbour({.wave_height = 1});
  const ShapeId ball = muster(world);
  const Snapshot start = world.snapshot();
  fight(world, ball, 0, 30);
  const Snapshot middle = world.snapshot();
  fight(world, ball, 30, 60);
  EXPECT_GT(world.body_count(), 20u);
  for (const Simd simd : supported_targets()) {
    World other({.threads = 3, .simd = simd});
    other.restore(start);
    fight(other, ball, 0, 60);
    EXPECT_EQ(other.hash(), world.hash()) << name_of(simd);
  }
  const std::uint64_t hash = world.hash();
  world.restore(middle);
  fight(world, ball, 30, 60);
  EXPECT_EQ(world.hash(), hash);
}

TEST(Afloat, AStepWithNoBreakAllocatesNothing) {
  World world = harbour({.wave_height = 1});
  muster(world);
  run(world, 2, 30);
  const Snapshot start = world.snapshot();
  run(world, 5, 30);  // The pools of wakes and rings grow.
  world.restore(start);
  const auto before = allocation_count();
  run(world, 5, 30);
  EXPECT_EQ(allocation_count(), before);
}

}  // namespace
}  // namespace keel
