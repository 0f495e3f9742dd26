// Steady loads, beside the closed forms of beam theory.
#include "damage/fixture.h"

namespace keel {
namespace {

constexpr float timber_strength = 1e6f;

/// Whether a beam of 0.2 × 0.4 × 4 m, pushed at its middle against its two ends, breaks.
bool beam_breaks(double share, double rate) {
  World world(in_space);
  const BodyId beam =
      add(world, cut(Box{{0.2f, 0.4f, 4}}, 8), {.material = timber(world, timber_strength)});
  // M = F L / 4, and the section's modulus is b h² / 6.
  const auto force = static_cast<float>(share * 4 * timber_strength * (0.2 * 0.16 / 6) / 4);
  for (int step = 0; step < rate / 2 && world.body_count() == 1; ++step) {
    world.apply_local_force_at(beam, {0, -force, 0}, {0, 0, 0});
    for (const float end : {-2.0f, 2.0f})
      world.apply_local_force_at(beam, {0, force / 2, 0}, {0, 0, end});
    world.step(step_length(rate));
  }
  if (world.body_count() > 1) {
    EXPECT_EQ(world.parts(beam).size(), 4u);
  }
  return world.body_count() > 1;
}

TEST(Strength, ABeamBreaksInTheMiddleAtItsClosedFormLoadAtAnyRate) {
  for (const double rate : {10, 60, 1000}) {
    EXPECT_FALSE(beam_breaks(0.98, rate)) << rate;
    EXPECT_TRUE(beam_breaks(1.02, rate)) << rate;
  }
}

TEST(Strength, ACantileverBearsItsOwnWeightAsBeamTheorySays) {
  World world(on_earth);
  BodyDef def = blocks(world, timber(world, timber_strength), 9);
  def.type = BodyType::fixed;
  def.parts[0].material = world.add_material({});
  const BodyId pier = world.add_body(def);
  // 3 ρ g L² / h at the root, with the shear across it.
  EXPECT_NEAR(world.strain(pier), std::hypot(3 * 500 * g * 64, 500 * g * 8) / timber_strength,
              1e-3);
  EXPECT_TRUE(breaks_in(world, 1).empty());

  world.add_part(pier, {.shape = def.parts[0].shape, .position = {9, 0, 0}});
  const std::vector<BreakEvent> breaks = breaks_in(world, 0.5);
  ASSERT_EQ(breaks.size(), 1u);
  EXPECT_EQ(breaks[0].cause, BreakCause::load);
  EXPECT_EQ(world.parts(breaks[0].fragment).size(), 9u);
  EXPECT_EQ(world.type(pier), BodyType::fixed);
  EXPECT_LT(world.velocity(breaks[0].fragment).y, -0.1);
}

TEST(Strength, AHangingRodIsInTensionFromItsJoint) {
  World world(on_earth);
  const BodyId rod = world.add_body(blocks(world, timber(world, timber_strength), 1, 10));
  world.add_joint({.type = JointType::ball, .body = rod, .pivot = DVec3{0, 9.5, 0}});
  run(world, 0.3);
  EXPECT_NEAR(world.strain(rod), 500 * g * 9 / timber_strength, 1e-3 * world.strain(rod));
}

TEST(Strength, APlankOnTrestlesBearsWhatRestsOnIt) {
  World world(on_earth);
  for (const double end : {-2.0, 2.0})
    add(world, Box{{1, 1, 0.02f}}, {.type = BodyType::fixed, .position = {0, -0.55, end}});
  const BodyId plank =
      add(world, cut(Box{{0.4f, 0.1f, 4.2f}}, 6), {.material = timber(world, 4e6f)});
  add(world, Sphere{0.1f}, {.mass = 100.0f, .position = {0, 0.15, 0}});
  run(world, 0.45);
  const double own = 84 * g, moment = 100 * g * 4 / 4 + own / 2 * (2 - 2.1 / 2);
  EXPECT_NEAR(world.strain(plank), moment / (0.4 * 0.01 / 6) / 4e6, 0.02);
}

TEST(Strength, ASpinningRodPartsAtItsMiddleAndKeepsItsMomentum) {
  // The tension there is ρ ω² L² / 8.
  const double limit = std::sqrt(8 * timber_strength / (500 * 100));
  for (const double share : {0.88, 1.02}) {
    World world(in_space);
    BodyDef def = blocks(world, timber(world, timber_strength), 10);
    def.spin = {0, 0, static_cast<float>(share * limit)};
    const BodyId rod = world.add_body(def);
    const Totals before(world);
    EXPECT_NEAR(world.strain(rod), share * share, 1e-3);
    while (world.events().breaks.empty() && world.time() < from_seconds(1))
      world.step(step_length(240));
    EXPECT_EQ(world.parts(rod).size(), share > 1 ? 5u : 10u);
    const Totals after(world);
    EXPECT_THAT(after.angular_momentum,
                IsNear(before.angular_momentum, 1e-4 * length(before.angular_momentum)));
    EXPECT_LE(after.energy, before.energy * (1 + 1e-5));
  }
}

TEST(Strength, TwoMastsEachBearTheirOwnLoad) {
  World world(in_space);
  BodyDef def = blocks(world, timber(world, timber_strength), 5);
  def.type = BodyType::fixed;
  for (PartDef& part : def.parts) part.material = world.add_material({});
  for (const float x : {0.0f, 4.0f}) {
    for (const float y : {1.0f, 2.0f, 3.0f})
      def.parts.push_back({def.parts[0].shape, {}, {x, y, 0}});
  }
  const BodyId deck = world.add_body(def);
  world.apply_local_force_at(deck, {}, {});
  const BodyId weight =
      add(world, Sphere{0.1f}, {.mass = 100.0f, .position = {4, 3.5, 2}, .force = {0, 0, 1e4f}});
  world.add_joint(
      {.type = JointType::rope, .body = weight, .base = deck, .base_pivot = DVec3{4, 3.5, 0}});
  run(world, 0.4);
  EXPECT_NEAR(world.strain(deck), std::hypot(6 * 1e4 * 3, 1e4) / timber_strength, 2e-3);
}

TEST(Strength, ThrustStrainsWhatLiesBetweenTheEngineAndTheMass) {
  World world(in_space);
  const BodyId rocket = world.add_body(blocks(world, timber(world, timber_strength), 1, 1, 10));
  world.set_craft(rocket, {.thrusters = {{.position = {0, 0, -0.5f}, .force = 5e5f}}});
  world.set_controls(rocket, {.velocity = {0, 0, 1e4}});
  run(world, 0.2);
  EXPECT_NEAR(world.strain(rocket), 0.9 * 5e5 / timber_strength, 1e-3);
}

TEST(Strength, ALoadNearTheLimitWearsABondThroughInTimeAtAnyRate) {
  const auto lifetime = [](double rate) {
    World world(on_earth);
    BodyDef def = blocks(world, timber(world, static_cast<float>(3 * 500 * g * 16 / 0.97)), 5);
    def.type = BodyType::fixed;
    def.parts[0].material = world.add_material({});
    world.add_body(def);
    while (world.body_count() == 1 && world.time() < from_seconds(60))
      world.step(step_length(rate));
    return to_seconds(world.time());
  };
  EXPECT_GT(lifetime(20), 2);
  EXPECT_LT(lifetime(20), 10);
  EXPECT_NEAR(lifetime(240), lifetime(20), 0.3);
}

TEST(Strength, ABargeWithAHeavyMiddleSagsAsItsLoadCurveSays) {
  World world(on_earth);
  world.set_sea({});
  BodyDef def = blocks(world, timber(world, timber_strength, 200), 10);
  def.parts[4].material = def.parts[5].material = timber(world, timber_strength, 1700);
  def.position.y = 0.5 - 500.0 / 1025;
  const BodyId barge = world.add_body(def);
  run(world, 0.2);
  // Each light block has 300 kg more lift than weight, and each heavy one 1,200 kg less.
  const double moment = g * (300 * (1.5 + 2.5 + 3.5 + 4.5) - 1200 * 0.5);
  EXPECT_NEAR(world.strain(barge), 6 * moment / timber_strength, 2e-3);
}

TEST(Surveyor, FindsTheStrainInAShaftWithNoWorld) {
  const MassProperties cube{1, {1 / 6.0f, 1 / 6.0f, 1 / 6.0f}};
  const std::vector<Member> members{{{0, 0, 0}, 1, cube}, {{1, 0, 0}, 1, cube, {{}, {100, 0, 0}}}};
  const std::vector<Link> links{{0, Link::outside, seam_at({-0.5f, 0, 0}, {1, 0, 0}, 1), 2000},
                                {0, 1, seam_at({0.5f, 0, 0}, {1, 0, 0}, 1), 1000}};
  Surveyor surveyor;
  const WeakSection& section = surveyor.under_load(members, links);
  EXPECT_NEAR(section.strain, 100 * std::sqrt(0.5) * 6 / 1000, 1e-5);  // T r / J, at a corner.
  EXPECT_THAT(section.links, testing::ElementsAre(1));
  EXPECT_THAT([&] { surveyor.under_load(std::span(members).first(1), links); },
              refuses("a link must join"));
}

}  // namespace
}  // namespace keel
