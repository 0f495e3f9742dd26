#include "boats/fleet.h"

namespace keel {
namespace {

using std::chrono::seconds;

TEST(Wind, HasTheMeanAndTheGustinessThatItWasGiven) {
  const Wind wind({.speed = 10, .direction = radians(90), .gustiness = 0.2f});
  Random random(1);
  constexpr int count = 20'000;
  DVec3 sum;
  double squares = 0;
  for (int i = 0; i < count; ++i) {
    const Vec3 place = random.vector(1e5f), air = wind.sample({place.x, 10, place.z}, seconds(i));
    sum += to_double(air);
    squares += (air.x - 10) * (air.x - 10);
  }
  EXPECT_THAT(sum / count, IsNear(DVec3{10, 0, 0}, 0.06));
  EXPECT_NEAR(report("deviation", std::sqrt(squares / count)), 2, 0.05);
}

TEST(Wind, FreshensWithHeightAndDiffersBySeed) {
  const Wind steady({.speed = 8, .gustiness = 0});
  EXPECT_NEAR(steady.sample({0, 40, 0}, {}).z, 8 * std::pow(4, 0.125), 1e-4);
  const auto gusty = [](std::uint64_t seed) {
    return Wind({.speed = 8, .seed = seed}).sample({3, 10, 4}, seconds(5));
  };
  EXPECT_EQ(gusty(1), gusty(1));
  EXPECT_NE(gusty(1), gusty(2));
}

TEST(Wind, CarriesItsGustsDownwind) {
  const Wind wind({.speed = 10});
  double following = 0, staying = 0;
  for (int i = 0; i < 500; ++i) {
    const double x = 300.0 * i, now = wind.sample({x, 10, 0}, {}).z;
    following += std::abs(wind.sample({x, 10, 50}, seconds(5)).z - now);
    staying += std::abs(wind.sample({x, 10, 0}, seconds(5)).z - now);
  }
  EXPECT_LT(following, staying / 3);
}

TEST(Wind, ChangesWithoutAJumpEvenInMidBlendAndFarAway) {
  Wind wind({.speed = 5});
  const DVec3 far{3e9, 10, -7e9};
  Vec3 last = wind.sample(far, seconds(1000));
  for (Time time = seconds(1000); time < seconds(1040); time += std::chrono::milliseconds(10)) {
    if (time == seconds(1005))
      wind.blend_to({.speed = 20, .direction = 1, .gustiness = 0.3f}, time, seconds(20));
    if (time == seconds(1015))
      wind.blend_to({.speed = 12, .direction = radians(90)}, time, seconds(10));
    const Vec3 air = wind.sample(far, time);
    ASSERT_LT(length(air - last), 0.1) << to_seconds(time);
    last = air;
  }
  EXPECT_THAT(wind.mean(seconds(1025)), IsNear(Vec3{12, 0, 0}, 1e-5));
}

TEST(Wind, AGustBlowsOnlyWhereAndWhileItIsToldTo) {
  Wind wind;
  wind.add_gust({.position = {100, 0, 0},
                 .velocity = {0, 0, 9},
                 .radius = 10,
                 .travel = {5, 0, 0},
                 .duration = 4},
                seconds(1));
  EXPECT_EQ(wind.sample({110, 0, 0}, seconds(3)), (Vec3{0, 0, 9}));
  EXPECT_EQ(wind.sample({100, 0, 0}, seconds(3)), Vec3{});
  EXPECT_EQ(wind.sample({100, 0, 0}, seconds(1)), Vec3{});
  EXPECT_EQ(wind.sample({120, 0, 0}, seconds(5)), Vec3{});
  EXPECT_FALSE(wind.is_calm(seconds(3)));
  EXPECT_TRUE(wind.is_calm(seconds(5)));
}

TEST(Wind, RefusesBadInputAndTooManyGusts) {
  Wind wind;
  EXPECT_THAT([&] { wind.blend_to({.speed = -1}, {}, {}); }, refuses("speed"));
  EXPECT_THAT([&] { wind.add_gust({.radius = 0}, {}); }, refuses("radius"));
  for (std::size_t i = 0; i < max_gusts; ++i) wind.add_gust({}, {});
  EXPECT_THAT([&] { wind.add_gust({}, {}); }, refuses("at most 1024 gusts"));
  wind.add_gust({}, seconds(5));
  EXPECT_EQ(wind.gusts.size(), 1);
}

}  // namespace
}  // namespace keel
