// Bodies that make waves, and that feel them.
#include "support/allocations.h"
#include "wakes/fixture.h"

namespace keel {
namespace {

const Shape& boat_shape() {
  static const Shape shape = Convex{{{0, 0.8f, 5},
                                     {0, -0.7f, 4},
                                     {1.5f, 0.8f, 1.5f},
                                     {-1.5f, 0.8f, 1.5f},
                                     {1.2f, -0.7f, 1},
                                     {-1.2f, -0.7f, 1},
                                     {1.3f, 0.8f, -5},
                                     {-1.3f, 0.8f, -5},
                                     {1, -0.7f, -4},
                                     {-1, -0.7f, -4}}};
  return shape;
}

BodyId add_boat(World& world, BodyDef def = {}) {
  def.mass = 12'000.0f;
  def.center_of_mass = Vec3{0, -0.3f, -0.8f};
  return add(world, boat_shape(), def);
}

/// A floating boat, held to 5 m/s along +Z for 50 s, which ends at the origin.
World after_a_tow(double rate) {
  World world = on_a_sea();
  const BodyId boat = add_boat(world, {.position = {0, 0, -250}, .velocity = {0, 0, 5}});
  const BodyId tug =
      add(world, Sphere{0.1f},
          {.type = BodyType::kinematic, .position = {0, 5, -240}, .velocity = {0, 0, 5}});
  world.add_joint({.type = JointType::slider,
                   .body = boat,
                   .base = tug,

                   .axis = {0, 1, 0}});
  run(world, 50, rate);
  return world;
}

TEST(Tow, LeavesKelvinsWakeAtAnyRate) {
  const World slow = after_a_tow(20), fast = after_a_tow(80);
  for (const World* world : {&slow, &fast}) {
    EXPECT_NEAR(report("half-angle", half_angle(*world->sea(), {}, 60, 130, 0.8)), 19.47, 3);
  }
  Misfit misfit;
  float tallest[2] = {};
  for (int astern = 10; astern < 150; astern += 3) {
    const double z = -astern;
    const auto coarse = cut_across(*slow.sea(), {0, 0, z}, 0.7f, 80),
               fine = cut_across(*fast.sea(), {0, 0, z}, 0.7f, 80);
    for (int i = 0; i < 80; ++i) misfit.add(coarse[i], fine[i]);
    tallest[0] = std::max(tallest[0], *std::ranges::max_element(coarse));
    tallest[1] = std::max(tallest[1], *std::ranges::max_element(fine));
  }
  EXPECT_GT(report("highest crest", tallest[1]), 0.1);
  EXPECT_NEAR(report("that at 20 over 80 Hz", tallest[0] / tallest[1]), 1, 0.05);
  EXPECT_LT(report("misfit of 20 and 80 Hz", misfit.value()), 0.05);
}

TEST(Tow, IsNotDisturbedByItsOwnFreshWake) {
  DVec3 ends[2];
  for (const Wakes wakes : {Wakes::on, Wakes::off}) {
    World world = on_a_sea({.wakes = wakes});
    const BodyId boat = add_boat(world, {.force = {0, 0, 6000}});
    run(world, 40, 30);
    ends[wakes == Wakes::on] = world.pose(boat).position;
    const DVec3 stern = ends[wakes == Wakes::on] - DVec3{0, 0, 5};
    EXPECT_EQ(world.sea()->sample(stern).height != 0, wakes == Wakes::on);
  }
  EXPECT_THAT(ends[1], IsNear(ends[0], 1e-3));
}

TEST(Tow, ABoatThatStopsIsRockedByItsOwnWakeAndThenSettles) {
  World world = on_a_sea();
  const BodyId boat = add_boat(world);
  run(world, 30, 30, [&] { world.set_velocity(boat, {0, world.velocity(boat).y, 5}); });
  world.set_damping(boat, 1);
  run(world, 12, 30);
  double rocking = 0;
  run(world, 20, 30, [&] { rocking = std::max(rocking, std::abs(world.velocity(boat).y)); });
  EXPECT_GT(report("heave speed", rocking), 0.03);
  run(world, 120, 30);
  EXPECT_EQ(world.sea()->wave_count(), 0u);
  const Vec3 spin = world.spin(boat);
  EXPECT_LT(length(world.velocity(boat)), 1e-5);
  EXPECT_LT(std::hypot(spin.x, spin.z), 1e-5);
}

TEST(Rocking, AWakeWakesASleeperWhenItArrivesAndNoSooner) {
  World world = on_a_sea();
  const BodyId raft = add(world, Box{{1, 0.4f, 1}}, {.position = {20, 0, 0}, .damping = 0.5f});
  const BodyId distant = add(world, Box{{1, 0.4f, 1}}, {.position = {300, 0, 0}});
  run(world, 30, 30);
  ASSERT_TRUE(world.is_asleep(raft));
  const BodyId ferry =
      add(world, boat_shape(),
          {.type = BodyType::kinematic, .position = {0, 0, -60}, .velocity = {0, 0, 5}});
  while (world.is_asleep(raft) && world.pose(ferry).position.z < 200) world.step(step_length(30));
  // Kelvin's wedge reaches it 20 / tan 19.5° = 57 m astern of the bow, and its fringe before that.
  EXPECT_THAT(report("astern of the bow", world.pose(ferry).position.z + 5),
              testing::AllOf(testing::Gt(35), testing::Lt(57)));
  double heave = 0;
  run(world, 10, 30, [&] { heave = std::max(heave, world.pose(raft).position.y); });
  EXPECT_GT(heave, 0.05);
  EXPECT_TRUE(world.is_asleep(distant));
}

TEST(Rocking, ASmallRaftRidesTheSampledSurfaceAtAnyRate) {
  for (const double rate : {20, 240}) {
    World world = on_a_sea();
    const BodyId raft = add(world, Box{{0.5f, 0.05f, 0.5f}},
                            {.mass = 0.5f * 1025 * 0.0125f, .position = {15, 0, 10}});
    world.make_wave({.height = 1.5f, .radius = 3});
    Misfit height, tilt;
    run(world, 12, rate, [&] {
      const Pose pose = world.pose(raft);
      const WaterSample water = world.sea()->sample(pose.position);
      height.add(pose.position.y, water.height);
      tilt.add(rotate(pose.rotation, Vec3{0, 1, 0}).x, water.normal.x);
      tilt.add(rotate(pose.rotation, Vec3{0, 1, 0}).z, water.normal.z);
    });
    EXPECT_LT(report("height", height.value()), 0.05) << rate;
    EXPECT_LT(report("tilt", tilt.value()), 0.1) << rate;
  }
}

TEST(Rocking, ABodyOfManyPartsFeelsWhatOneOfTheSameShapeDoes) {
  const Hull whole(Box{{4, 1, 12}}), third(Box{{4, 1, 4}});
  const HullPart parts[] = {
      {&whole, 0}, {&third, 1, {0, 0, -4}}, {&third, 1}, {&third, 1, {0, 0, 4}}};
  const Motion motions[2] = {{.position = {10, 0, 15}}, {.position = {10, 0, 15}}};
  Sea sea;
  sea.make_wave({.height = 1, .radius = 4});
  Misfit lift, pitch;
  for (int second = 1; second < 10; ++second) {
    sea.set_time(from_seconds(second));
    HullMemory memories[4];
    Load loads[4];
    std::vector<HullPart> pressed(parts, parts + 4);
    for (HullPart& part : pressed)
      part.scales = {.drag = 0, .friction = 0, .added_mass = 0, .wave_damping = 0};
    Hydrodynamics().compute(sea, step_length(60), motions, pressed, memories, loads);
    const Vec6 sum = loads[1].force + loads[2].force + loads[3].force;
    const double still = 1025 * g * 24;
    lift.add(sum.linear.y - still, loads[0].force.linear.y - still);
    pitch.add(sum.angular.x, loads[0].force.angular.x);
  }
  EXPECT_LT(lift.value(), 0.01);
  EXPECT_LT(pitch.value(), 0.01);
}

TEST(Rocking, AHullFeelsTheMeanOfTheSurfaceOverItsWaterplane) {
  Sea sea;
  tow(sea, launch, {0, 0, 6}, 50);
  Misfit misfit;
  for (int astern = 40; astern < 100; astern += 3) {
    const double z = -astern;
    const Footprint print{.center = {6, 0, z}, .xx = 9.0f / 12, .zz = 100.0f / 12};
    Wash wash;
    sea.feel({&print, 1}, {&wash, 1});
    float heights[6 * 20], mean = 0;
    sea.heights({print.center - DVec3{1.25, 0, 4.75}, 0.5f, 6, 20}, heights);
    for (const float height : heights) mean += height / 120;
    misfit.add(wash.head, mean);
  }
  EXPECT_LT(report("misfit", misfit.value()), 0.2);
}

TEST(Rocking, APointOnAHullTakesTheWashThatTheHullFelt) {
  const Hull hull(Box{{1, 0.2f, 1}});
  const HullPart part{&hull};
  const Motion motion{.position = {12, 0, 9}};
  const Vec3 arm{0.5f, 0, -0.5f};
  const DVec3 point = motion.position + to_double(arm);
  Sea sea;
  sea.make_wave({.height = 1, .radius = 4});
  Hydrodynamics water;
  Misfit height, velocity;
  for (int second = 1; second < 10; ++second) {
    sea.set_time(from_seconds(second));
    HullMemory memory;
    Load load;
    water.compute(sea, step_length(60), {&motion, 1}, {&part, 1}, {&memory, 1}, {&load, 1});
    const std::optional wash = wash_at(water.wash(0), arm);
    WaterSample aboard;
    sea.sample({&point, 1}, {&wash, 1}, {&aboard, 1});
    height.add(aboard.height, sea.sample(point).height);
    velocity.add(aboard.velocity.y, sea.sample(point).velocity.y);
  }
  EXPECT_LT(report("height", height.value()), 0.1);
  EXPECT_LT(report("velocity", velocity.value()), 0.1);
}

TEST(Rocking, ADesignerCanScaleABodysWakeAndSplash) {
  const auto surface = [](float scale) {
    World world = on_a_sea({.smallest_wave = 1e-4f});
    add_boat(world, {.velocity = {0, 0, 5}, .force = {0, 0, 6000}, .water = {.wake = scale}});
    add(world, Box{}, {.position = {200, 1.5, 0}, .water = {.wake = scale}});
    run(world, 12, 20);
    return std::pair(cut_across(*world.sea(), {0, 0, 20}, 0.5f, 30),
                     cut_across(*world.sea(), {200, 0, 0}, 1, 30));
  };
  const auto low = surface(0.1f), twice = surface(0.2f), flat = surface(0);
  Misfit wake, splash;
  for (int i = 0; i < 30; ++i) {
    wake.add(twice.first[i], 2 * low.first[i]);
    splash.add(twice.second[i], 2 * low.second[i]);
  }
  EXPECT_LT(wake.value(), 0.05);
  EXPECT_LT(splash.value(), 0.05);
  EXPECT_THAT(flat.first, testing::Each(0));
  EXPECT_THAT(flat.second, testing::Each(0));
}

TEST(Rocking, VisualWavesMoveNothing) {
  std::vector<DVec3> ends[2];
  for (const Wakes wakes : {Wakes::visual, Wakes::off}) {
    World world = on_a_sea({.wakes = wakes});
    add_boat(world, {.velocity = {0, 0, 5}});
    add(world, Box{}, {.position = {6, 3, 5}});
    world.make_wave({.position = {9, 0, 5}});
    run(world, 8, 30);
    EXPECT_EQ(world.sea()->wave_count(), wakes == Wakes::visual ? 3u : 0u);
    for (const BodyId body : world.bodies())
      ends[wakes == Wakes::off].push_back(world.pose(body).position);
  }
  EXPECT_EQ(ends[0], ends[1]);
}

TEST(Splash, ComesOnceWhereAndWhenTheBodyGoesIn) {
  for (const double rate : {10, 60, 1000}) {
    World world = on_a_sea();
    const BodyId shot =
        add(world, Sphere{0.08f},
            {.mass = 16.0f, .position = {0, 20.08, 0}, .velocity = {150, 0, 0}, .tag = 7});
    std::vector<SplashEvent> events;
    run(world, 3, rate, [&] {
      events.insert(events.end(), world.events().splashes.begin(), world.events().splashes.end());
    });
    ASSERT_EQ(events.size(), 1u) << rate;
    EXPECT_EQ(events[0].body, shot);
    EXPECT_EQ(events[0].tag, 7u);
    EXPECT_THAT(events[0].point, IsNear(DVec3{150 * std::sqrt(40 / g), 0, 0}, 150 / rate / 4))
        << rate;
    EXPECT_NEAR(events[0].velocity.y, -std::sqrt(40 * g), g / rate + 1e-3);
    EXPECT_GT(world.sea()->wave_count(), 0u);
  }
}

TEST(Splash, IsNotMadeByBobbingOrByABodyThatStartsUnderWater) {
  World world = on_a_sea({.wave_height = 4});
  add(world, Box{}, {.mass = 3000.0f, .position = {0, -20, 0}, .velocity = {0, -5, 0}});
  add(world, Box{{2, 1, 4}}, {.position = {20, world.sea()->sample({20, 0, 0}).height - 0.1, 0}});
  std::size_t count = 0;
  run(world, 20, 30, [&] { count += world.events().splashes.size(); });
  EXPECT_EQ(count, 0u);
}

TEST(Splash, ABlastThatReachesTheSurfaceMakesRingsWithTheEnergyOfItsImpulse) {
  const auto energy_after = [](double y) {
    World world = on_a_sea({.smallest_wave = 1e-4f});
    world.blast({.position = {0, y, 0}, .radius = 8, .pressure = 1e6f, .duration = 0.004f});
    run(world, 10, 10);
    double energy = 0;
    const std::vector<float> heights = cut_across(*world.sea(), {}, 0.2f, 800);
    for (int i = 0; i < 800; ++i) energy += 1025 * g * heights[i] * heights[i] * 2 * pi * i * 0.04;
    return energy;
  };
  // An impulse I(r) gives ∫ k |Î(k)|² k dk / 4πρ, where Î is its Hankel transform.
  double exact = 0;
  for (int i = 0; i < 100; ++i) {
    const double k = (i + 0.5) * 0.05;
    double transform = 0;
    for (int j = 0; j < 40; ++j) {
      const double r = (j + 0.5) * 0.2;
      transform += 4000 * std::pow(1 - r / 8, 2) * bessel(0, k * r) * 2 * pi * r * 0.2;
    }
    exact += k * k * transform * transform * 0.05 / (4 * pi * 1025);
  }
  EXPECT_NEAR(report("over the exact energy", energy_after(0) / exact), 1, 0.05);
  EXPECT_LT(energy_after(-4), exact / 10);
  EXPECT_EQ(energy_after(9), 0);
}

TEST(Splash, ACrowdThrownInFeedsItselfNoEnergy) {
  Random random(5);
  World world = on_a_sea();
  const ShapeId shapes[] = {world.add_shape(Box{{1, 0.6f, 1.5f}}),
                            world.add_shape(Box{{0.3f, 0.2f, 0.3f}})};
  double start = 0;
  for (int i = 0; i < 49; ++i) {
    const BodyId body = world.add_body(
        {.shape = shapes[i % 2],
         .material = world.add_material({.density = std::pow(10.0f, random.uniform(1.3f, 2.9f))}),
         .position = {i % 7 * 2.2, random.uniform(1, 5), std::floor(i / 7.0) * 2.2},
         .velocity = to_double(random.vector(3))});
    start += kinetic_energy(world, body) + world.mass(body) * g * world.pose(body).position.y;
  }
  const auto most_energy = [&](double seconds) {
    double most = 0;
    run(world, seconds, 30, [&] {
      if (world.time() % step_length(5) != Time::zero()) return;
      double sum = 0;
      for (const BodyId body : world.bodies()) sum += kinetic_energy(world, body);
      most = std::max(most, sum);
    });
    return most / start;
  };
  double before = most_energy(4);
  EXPECT_LT(before, 1);
  for (int round = 0; round < 4; ++round) {
    const double now = report("share of the first energy", most_energy(15));
    EXPECT_LT(now, before);
    before = now;
  }
  EXPECT_LT(before, 1e-3);
  EXPECT_EQ(world.sea()->wave_count(), 0u);
}

/// Boats that cross in a seaway, over a shoal and by a dock, with things falling among them.
World regatta(const WorldDef& def) {
  World world = on_a_sea({.wave_height = 0.5f, .current = {0.3f, 0, 0}}, def);
  world.set_coast(
      {.depth = {{-60, 0, -60}, 120, 2, {40, 2, 40, 6}}, .shelter = {{}, 40, 2, {0, 0, 0, 1}}});
  const DryRegion dock{{25, 0, -20}, {10, 6, 20}};
  world.set_dry_regions({&dock, 1});
  Random random(6);
  const ShapeId crate = world.add_shape(Box{});
  for (int i = 0; i < 36; ++i) {
    const Quat heading = rotation_about({0, 1, 0}, random.uniform(-3, 3));
    const DVec3 place{i % 6 * 14.0 - 35, 0, std::floor(i / 6.0) * 14 - 35};
    if (i % 4 == 0) {
      add_boat(world, {.position = place,
                       .rotation = heading,
                       .velocity = to_double(rotate(heading, Vec3{0, 0, 5})),
                       .force = {0, 0, 6000}});
    } else {
      world.add_body({.shape = crate, .position = place + DVec3{0, random.uniform(0, 40), 0}});
    }
  }
  return world;
}

TEST(Waves, GiveTheSameHashOnAnyThreadsAndVectorsAndAfterARestore) {
  World first = regatta({.threads = 1});
  run(first, 3, 20);
  first.make_wave({});
  const Snapshot snapshot = first.snapshot();
  const std::vector<float> surface = cut_across(*first.sea(), {-30, 0, 0}, 1, 60);
  run(first, 3, 20);
  ASSERT_GT(first.sea()->wave_count(), 20u);
  for (const Simd simd : supported_targets()) {
    World world = regatta({.threads = 2, .simd = simd});
    run(world, 3, 20);
    const std::uint64_t before = world.hash();
    world.make_wave({});
    EXPECT_NE(world.hash(), before);
    run(world, 3, 20);
    EXPECT_EQ(world.hash(), first.hash()) << name_of(simd);
  }
  World other;
  other.restore(snapshot);
  EXPECT_EQ(cut_across(*other.sea(), {-30, 0, 0}, 1, 60), surface);
  run(other, 3, 20);
  EXPECT_EQ(other.hash(), first.hash());
}

TEST(Waves, AllocateNothingOnceTheirPoolsHaveGrown) {
  World world = regatta({.threads = 1});
  const Snapshot start = world.snapshot();
  run(world, 4, 20);
  world.restore(start);
  const std::size_t before = allocation_count();
  run(world, 4, 20);
  EXPECT_EQ(allocation_count(), before);
}

TEST(Waves, StayFiniteWhateverMakesThem) {
  Random random(7);
  for (int trial = 0; trial < 40; ++trial) {
    const auto any = [&](float low, float high) {
      return std::pow(10.0f, random.uniform(low, high));
    };
    Sea sea({.depth = any(-2, 4), .smallest_wave = 1e-5f}, any(-0.3f, 1.7f));
    const float size = any(-2, 3.5f);
    const Time dt = from_seconds(std::sqrt(size) * any(-2, 0.5f));
    sea.make_wave({.height = size, .radius = size});
    WakeMaker hull{0,
                   {},
                   {},
                   {},
                   size,
                   size * any(-1, 1),
                   size * any(-3, 0),
                   0,
                   size * size * size * any(-3, 0)};
    for (int step = 1; step < 40; ++step) {
      hull.velocity = step % 7 == 1 ? random.vector(std::sqrt(size) * any(-1, 2))
                                    : hull.velocity * random.uniform(0.8f, 1.1f);
      hull.position += to_double(hull.velocity) * to_seconds(dt);
      sea.set_time(dt * step, {&hull, 1});
      for (const DVec3& point :
           {hull.position, DVec3{}, hull.position + to_double(random.vector(3 * size))}) {
        const WaterSample water = sea.sample(point);
        ASSERT_LT(std::abs(water.height), 100 * size) << trial;
        ASSERT_TRUE(std::isfinite(length(water.velocity) + length(water.normal))) << trial;
      }
    }
  }
}

}  // namespace
}  // namespace keel
