// Blows and blasts.
#include "damage/fixture.h"

namespace keel {
namespace {

constexpr float post_strength = 1e6f, shot_mass = 20;
/// To part one block of a metre from its neighbour, straight along the bond.
constexpr double block_work = post_strength * ductility;

/// A block that hangs from a static one, with a shot on its way to drive it straight off.
struct Target {
  World world{in_space};
  BodyId post, shot;

  explicit Target(double energy, double start = 3) {
    BodyDef def{.material = timber(world, post_strength), .type = BodyType::fixed};
    def.parts = {{world.add_shape(Box{{0.1f, 0.1f, 0.1f}}), world.add_material({}), {0, 3, 0}},
                 {world.add_shape(Box{})}};
    def.damage.bonds = {{0, 1, {.area = 1.0f, .position = Vec3{}}}};
    post = world.add_body(def);
    shot = add(world, Sphere{0.1f},
               {.mass = shot_mass,
                .position = {-start, 0, 0},
                .velocity = {std::sqrt(2 * energy / shot_mass), 0, 0}});
  }
};

TEST(Hits, BreakABondWithTheSameEnergyAtAnyRateAndMoment) {
  for (const double rate : {10, 60, 1000}) {
    for (const double start : {3.0, 3.1, 3.23, 3.37}) {
      Target weak(0.95 * block_work, start), strong(1.05 * block_work, start);
      EXPECT_TRUE(breaks_in(weak.world, 0.5, rate).empty()) << rate << " Hz from " << start;
      EXPECT_NEAR(least_health(weak.world, weak.post), 0.05, 0.03);
      EXPECT_EQ(breaks_in(strong.world, 0.5, rate).size(), 1u) << rate << " Hz from " << start;
    }
  }
}

TEST(Hits, AShotGoesOnWithTheMomentumThatIsLeft) {
  for (const double rate : {10, 60, 1000}) {
    Target target(10 * block_work);
    const std::vector<BreakEvent> breaks = breaks_in(target.world, 0.5, rate);
    ASSERT_EQ(breaks.size(), 1u);
    EXPECT_EQ(breaks[0].cause, BreakCause::hit);
    const double left = std::sqrt(2 * shot_mass * 9 * block_work);
    EXPECT_THAT(Totals(target.world).momentum, IsNear(DVec3{left, 0, 0}, 0.005 * left));
    EXPECT_NEAR(target.world.velocity(target.shot).x, left / (500 + shot_mass), 0.05);
  }
}

TEST(Hits, AddUpUntilTheBondBreaksAndSlightOnesLeaveNoMark) {
  Target slight(0.04 * block_work);
  run(slight.world, 1);
  EXPECT_EQ(least_health(slight.world, slight.post), 1);

  Target target(0.4 * block_work);
  const DVec3 velocity = target.world.velocity(target.shot);
  for (const std::size_t breaks : {0, 0, 1}) {
    target.world.set_pose(target.shot, {{-1, 0, 0}});
    target.world.set_velocity(target.shot, velocity);
    EXPECT_EQ(breaks_in(target.world, 0.2).size(), breaks);
  }
}

TEST(Hits, AnyBreakKeepsMassAndMomentumAndGainsNoEnergy) {
  Random random(7);
  int broken = 0;
  for (int trial = 0; trial < 40; ++trial) {
    World world(in_space);
    add(world, cut_cutter(),
        {.material = timber(world, random.uniform(1e4f, 3e5f)),
         .rotation = random.rotation(),
         .velocity = to_double(random.vector(3)),
         .spin = random.vector(0.2f)});
    const DVec3 from = to_double(normalized(random.vector(1))) * 14;
    add(world, Sphere{0.3f},
        {.mass = 200.0f,
         .position = from,
         .velocity = (to_double(random.vector(1.5f)) - from) * random.uniform(3, 10)});
    const Time dt = step_length(random.uniform(20, 200));
    const double mass = Totals(world).mass;
    while (world.body_count() == 2 && world.time() < from_seconds(0.5)) {
      const Totals before(world);
      world.step(dt);
      if (world.events().breaks.empty()) continue;
      ++broken;
      const Totals after(world);
      EXPECT_EQ(after.mass, mass);
      EXPECT_THAT(after.momentum, IsNear(before.momentum, 1e-4 * length(before.momentum)));
      EXPECT_THAT(after.angular_momentum,
                  IsNear(before.angular_momentum, 1e-3 * length(before.angular_momentum)))
          << trial;
      EXPECT_LE(after.energy, before.energy * (1 + 1e-6)) << trial;
    }
  }
  EXPECT_GT(broken, 20);
}

TEST(Hits, ACrystalShattersOnTheFloorOnlyFromHighEnough) {
  const Shape crystal = cut(Box{{0.2f, 0.2f, 0.2f}}, 8);
  const auto pieces_after = [&](double speed, double rate) {
    World world(on_earth);
    add(world, Box{{200, 1, 200}}, {.type = BodyType::fixed, .position = {0, -0.5, 0}});
    add(world, crystal,
        {.material = timber(world, 5e6f, 2600),
         .position = {0, 0.2, 0},
         .rotation = rotation_from_angles({0.5, 0, 0.4}),
         .velocity = {0, -speed, 0}});
    run(world, 1, rate);
    for (const BodyId body : world.bodies())
      EXPECT_GT(world.world_center_of_mass(body).y, world.type(body) == BodyType::fixed ? -1 : 0);
    return world.body_count() - 1;
  };
  for (const double rate : {30, 240}) {
    EXPECT_EQ(pieces_after(0.5, rate), 1u);
    EXPECT_GE(pieces_after(30, rate), 5u);
  }
}

TEST(Hits, AShotHolesAStaticWallThatGoesOnStanding) {
  World world(on_earth);
  const BodyId wall = add(world, cut(Box{{4, 4, 0.2f}}, 16),
                          {.material = timber(world, 3e5f), .type = BodyType::fixed});
  const PartId struck = world.part_at(wall, {0.5f, 0.5f, 0});
  const BodyId shot = add(world, Sphere{0.1f},
                          {.mass = 30.0f, .position = {0.5, 0.5, -2}, .velocity = {0, 0, 100}});
  world.step(step_length(30));
  ASSERT_EQ(world.events().hits.size(), 1u);
  EXPECT_EQ(world.events().hits[0].a.part, struck);
  run(world, 0.3);
  EXPECT_NE(world.body_of(struck), wall);
  EXPECT_EQ(world.parts(wall).size(), 15u);
  EXPECT_GT(world.world_center_of_mass(shot).z, 3);
}

TEST(Hits, ABeamTakesAThirdOfTheWorkOfPullingItApartToSnapAtItsRoot) {
  for (const double share : {0.9, 1.1}) {
    World world(in_space);
    BodyDef def = blocks(world, timber(world, post_strength, 1), 9);
    def.type = BodyType::fixed;
    def.parts[0].material = world.add_material({});
    world.add_body(def);
    const double work = block_work * std::cbrt(8) / 3;
    add(world, Sphere{0.1f},
        {.mass = 5000.0f,
         .position = {8, 0.7, 0},
         .velocity = {0, -std::sqrt(2 * share * work / 5000), 0}});
    const std::vector<BreakEvent> breaks = breaks_in(world, 0.2);
    ASSERT_EQ(breaks.size(), share > 1 ? 1u : 0u);
    if (share > 1) {
      EXPECT_EQ(world.parts(breaks[0].fragment).size(), 8u);
    }
  }
}

TEST(Hits, AStackThatOnlyRestsIsUnharmedEvenInLongSteps) {
  for (const double rate : {10, 20, 60}) {
    World world(on_earth);
    add(world, Box{{50, 1, 50}}, {.type = BodyType::fixed, .position = {0, -0.5, 0}});
    const BodyDef crate{.shape = world.add_shape(cut(Box{{1, 0.5f, 3}}, 12)),
                        .material = timber(world, 2e5f)};
    for (int level = 0; level < 6; ++level) {
      BodyDef def = crate;
      def.position.y = 0.25 + 0.5 * level;
      world.add_body(def);
    }
    EXPECT_TRUE(breaks_in(world, 3, rate).empty()) << rate;
  }
}

TEST(Hits, AnImpulseAtAPointIsABlow) {
  World world(in_space);
  const BodyId bar = world.add_body(blocks(world, timber(world, post_strength), 6));
  world.apply_local_impulse_at(bar, {0, 100, 0}, {5, 0, 0});
  EXPECT_TRUE(breaks_in(world, 0.1).empty());
  world.apply_local_impulse_at(bar, {0, 2e4f, 0}, {5, 0, 0});
  EXPECT_FALSE(breaks_in(world, 0.1).empty());
}

TEST(Hits, DoNothingOnceAutomaticDamageIsOff) {
  Target target(10 * block_work);
  target.world.set_automatic_damage(target.post, false);
  EXPECT_TRUE(target.world.blast({.pressure = 1e9f, .duration = 0}).empty());
  EXPECT_TRUE(breaks_in(target.world, 0.5).empty());
  EXPECT_EQ(least_health(target.world, target.post), 1);
  const std::vector<BodyId> fragments = target.world.damage(target.world.parts(target.post)[1]);
  ASSERT_EQ(fragments.size(), 1u);
  EXPECT_FALSE(target.world.has_automatic_damage(fragments[0]));
}

TEST(Blasts, PushAFaceByItsAreaTimesThePressureAndTheDuration) {
  World world(in_space);
  const BodyId crate = add(world, Box{}, {.position = {50.5, 0, 0}});
  const BodyId beyond = add(world, Box{}, {.position = {0, 101, 0}});
  world.blast({.radius = 100, .pressure = 4e5f, .duration = 0.01f});
  EXPECT_THAT(world.velocity(crate), IsNear(DVec3{1e5 * 0.01 / 500, 0, 0}, 2e-3));
  EXPECT_THAT(world.spin(crate), IsNear(Vec3{}, 1e-4));
  EXPECT_EQ(world.velocity(beyond), DVec3{});
}

TEST(Blasts, PushBlocksAsTheyWouldOneSolid) {
  World world(in_space);
  const BodyId built = world.add_body(blocks(world, {}, 3, 3, 3));
  const BodyId solid = add(world, Box{{3, 3, 3}}, {.position = {1, 1, -11}});
  world.blast({.position = {1, 1, -5}, .radius = 12});
  EXPECT_NEAR(world.velocity(built).z, -world.velocity(solid).z, 0.02 * world.velocity(built).z);
}

TEST(Blasts, BreakTheBondsThatTheyOverpowerAndWeakenThoseBeyond) {
  World world(in_space);
  const BodyId bar = world.add_body(blocks(world, timber(world, post_strength), 10));
  const Blast blast{.position = {-0.5, 0, 0}, .radius = 5, .pressure = 4e6f};
  const std::vector<BodyId> fragments = world.blast(blast);
  ASSERT_EQ(fragments.size(), 2u);
  EXPECT_NEAR(least_health(world, bar), 1 - 4 * 0.4 * 0.4, 1e-5);
  const std::vector<BreakEvent> breaks = breaks_in(world, 0.1);
  ASSERT_GE(breaks.size(), 2u);
  EXPECT_EQ(breaks[0].parent, bar);
  EXPECT_EQ(breaks[0].fragment, fragments[0]);
  EXPECT_EQ(breaks[0].cause, BreakCause::blast);
}

TEST(Blasts, RefuseWhatIsInvalid) {
  World world(in_space);
  EXPECT_THAT([&] { world.blast({.radius = 0}); }, refuses("radius"));
  EXPECT_THAT([&] { world.blast({.pressure = -1}); }, refuses("pressure"));
  EXPECT_THAT([&] { world.blast({.position = {NAN, 0, 0}}); }, refuses("position"));
}

}  // namespace
}  // namespace keel
