#include "keel/sea.h"

#include <complex>
#include <cstring>

#include "support/worlds.h"

namespace keel {
namespace {

std::vector<DVec3> scattered_points(std::size_t count, float reach, const DVec3& center = {}) {
  Random random(7);
  std::vector<DVec3> points(count);
  for (DVec3& point : points) {
    point = center + DVec3{random.uniform(-reach, reach), 50, random.uniform(-reach, reach)};
  }
  return points;
}

std::vector<WaterSample> sample(const Sea& sea, const std::vector<DVec3>& points,
                                Simd simd = Simd::best) {
  std::vector<WaterSample> samples(points.size());
  sea.sample(points, samples, {.simd = simd});
  return samples;
}

bool same_bits(const std::vector<WaterSample>& a, const std::vector<WaterSample>& b) {
  return std::memcmp(a.data(), b.data(), a.size() * sizeof(WaterSample)) == 0;  // NOLINT
}

struct Heights {
  double mean = 0, significant = 0;
};

Heights measure(const Sea& sea, const DVec3& center = {}) {
  const std::vector<WaterSample> samples = sample(sea, scattered_points(20'000, 4000, center));
  double sum = 0, squares = 0;
  for (const WaterSample& s : samples) {
    sum += s.height;
    squares += s.height * s.height;
  }
  const auto n = static_cast<double>(samples.size());
  return {sum / n, 4 * std::sqrt(squares / n - sum * sum / (n * n))};
}

/// The surface point that a renderer draws for a rest position, as docs/sea.md gives it.
DVec3 drawn_point(const Sea& sea, const DVec3& rest) {
  const auto spline = [](double x) {
    x = std::abs(x);
    return x < 1 ? 2.0 / 3 - x * x + x * x * x / 2 : std::pow(2 - x, 3) / 6;
  };
  DVec3 point{rest.x, 0, rest.z};
  for (const SeaCascade& cascade : sea.cascades()) {
    const DVec3 at = (rest - sea.drift()) / cascade.cell_size;
    const long mask = cascade.resolution - 1;
    const long x0 = std::lround(std::floor(at.x)), z0 = std::lround(std::floor(at.z));
    for (long z = z0 - 1; z <= z0 + 2; ++z) {
      for (long x = x0 - 1; x <= x0 + 2; ++x) {
        const SeaCell& cell = cascade.cells[(z & mask) * cascade.stride + (x & mask)];
        point +=
            DVec3{cell.shift_x, cell.height, cell.shift_z} * spline(at.x - x) * spline(at.z - z);
      }
    }
  }
  return point;
}

double worst_query_error(const Sea& sea, const DVec3& center = {}) {
  std::vector<DVec3> points = scattered_points(5000, 500, center);
  for (DVec3& point : points) point = drawn_point(sea, point);
  const std::vector<WaterSample> samples = sample(sea, points);
  double worst = 0;
  for (std::size_t i = 0; i < points.size(); ++i) {
    worst = std::max(worst, std::abs(samples[i].height - points[i].y));
  }
  return worst;
}

const SeaDef storm{.wave_height = 6, .wave_period = 8, .current = {0.5f, 0, -1}};

TEST(Sea, HasTheSignificantHeightAskedFor) {
  const SeaDef seas[] = {
      {.wave_height = 2, .wave_period = 7},
      {.wave_height = 0.03f, .wave_period = 0.8f},
      {.wave_height = 0.5f, .wave_period = 3, .seed = 9},
      {.wave_height = 14, .wave_period = 16, .resolution = 128},
      {.wave_height = 4, .wave_period = 11, .spectrum = Spectrum::pierson_moskowitz},
      {.wave_height = 1, .wave_period = 9, .depth = 6},
      {.wave_height = 3, .swell_height = 4, .swell_direction = 2, .resolution = 256},
      storm};
  for (const SeaDef& def : seas) {
    const double wanted = std::hypot(def.wave_height, def.swell_height);
    const Heights heights = measure(Sea(def));
    EXPECT_NEAR(report("height ratio", heights.significant / wanted), 1, 0.05);
    EXPECT_NEAR(heights.mean / wanted, 0, 0.01);
  }
}

TEST(Sea, AQueryIsWithinACentimetreOfTheDrawnSurface) {
  for (const SeaDef& def : {storm, SeaDef{.wave_height = 2},
                            SeaDef{.wave_height = 12, .wave_period = 9, .choppiness = 2},
                            SeaDef{.wave_height = 1.5f, .wave_period = 10, .depth = 4}}) {
    Sea sea(def);
    sea.set_time(from_seconds(12.5));
    EXPECT_LT(report("worst error", worst_query_error(sea)), 0.01);
  }
}

TEST(Sea, IsAsAccurateAfterThirtyDaysAndAHundredKilometresOut) {
  Sea sea(storm);
  const DVec3 far{100'000, 0, -100'000};
  const Time month = std::chrono::days(30);
  sea.set_time(month);
  EXPECT_LT(report("worst error", worst_query_error(sea, far)), 0.01);
  EXPECT_NEAR(measure(sea, far).significant / storm.wave_height, 1, 0.05);
}

TEST(Sea, TheSurfaceMovesWithTheWaterOnIt) {
  for (const Time time : {Time{}, Time{std::chrono::days(30)}}) {
    Sea sea({.wave_height = 2, .wave_period = 8, .depth = 15});
    sea.set_time(time);
    Sea later = sea;
    later.set_time(time + from_seconds(1e-3));
    for (const DVec3& rest : scattered_points(200, 500, {1e5, 0, 0})) {
      const DVec3 point = drawn_point(sea, rest);
      const DVec3 velocity = (drawn_point(later, rest) - point) / 1e-3;
      EXPECT_THAT(sea.sample(point).velocity, IsNear(velocity, 0.01));
    }
  }
}

TEST(Sea, TheNormalIsThatOfTheDrawnSurface) {
  const Sea sea(storm);
  for (const DVec3& rest : scattered_points(200, 500)) {
    const DVec3 point = drawn_point(sea, rest);
    const DVec3 normal = normalized(cross(drawn_point(sea, rest + DVec3{0, 0, 1e-4}) - point,
                                          drawn_point(sea, rest + DVec3{1e-4, 0, 0}) - point));
    EXPECT_THAT(sea.sample(point).normal, IsNear(normal, 0.01));
  }
}

TEST(Sea, SteppingToATimeAndJumpingToItGiveTheSameBitsOnEveryTarget) {
  const std::vector<DVec3> points = scattered_points(1001, 500);
  Sea stepped(storm);
  for (int step = 1; step <= 100; ++step) stepped.set_time(step_length(60) * step);
  for (const Simd simd : supported_targets()) {
    Sea jumped(storm);
    jumped.set_time(step_length(60) * 100, {.simd = simd});
    EXPECT_TRUE(same_bits(sample(stepped, points), sample(jumped, points, simd))) << name_of(simd);
  }
}

/// Moments of the spectrum, from the surface's height and velocity at many points.
struct Moments {
  double zero_crossing_period;
  DVec3 travel;  ///< The mean of height times velocity, which points where the waves go.
};

Moments moments(SeaDef def) {
  def.choppiness = 0;
  double heights = 0, rises = 0;
  DVec3 travel;
  for (const WaterSample& s : sample(Sea(def), scattered_points(20'000, 4000))) {
    heights += s.height * s.height;
    rises += s.velocity.y * s.velocity.y;
    travel += DVec3{s.velocity.x, 0, s.velocity.z} * s.height;
  }
  return {2 * pi * std::sqrt(heights / rises), normalized(travel)};
}

TEST(Sea, EachSpectrumHasItsPublishedZeroCrossingPeriod) {
  // Tz / Tp is 0.777 for JONSWAP with γ = 3.3, and 0.710 for Pierson-Moskowitz.
  for (const float period : {3.0f, 5.0f, 7.0f, 11.0f, 15.0f}) {
    SeaDef def{.wave_height = 1, .wave_period = period};
    EXPECT_NEAR(report("JONSWAP", moments(def).zero_crossing_period / period), 0.777, 0.035);
    def.spectrum = Spectrum::pierson_moskowitz;
    EXPECT_NEAR(report("P-M", moments(def).zero_crossing_period / period), 0.710, 0.035);
  }
}

TEST(Sea, WavesTravelInTheirDirection) {
  for (const float direction : {0.0f, 1.0f, -2.5f}) {
    const DVec3 wanted{std::sin(direction), 0, std::cos(direction)};
    EXPECT_THAT(moments({.wave_height = 1, .wave_direction = direction}).travel,
                IsNear(wanted, 0.06));
  }
}

TEST(Sea, MotionFadesWithDepthAsLinearTheorySays) {
  const auto speeds = [](const Sea& sea, double y) {
    std::vector<DVec3> points = scattered_points(5000, 4000);
    for (DVec3& point : points) point.y = y;
    double level = 0, vertical = 0;
    for (const WaterSample& s : sample(sea, points)) {
      level += s.velocity.x * s.velocity.x + s.velocity.z * s.velocity.z;
      vertical += s.velocity.y * s.velocity.y;
    }
    return std::pair(std::sqrt(level / 5000), std::sqrt(vertical / 5000));
  };
  // A narrow swell of amplitude a has a mean square speed of (ω a e^(ky))² / 2 each way.
  const double omega = 2 * pi / 9, k = omega * omega / g, at_surface = omega * 1.0 / 4;
  const auto [level, vertical] = speeds(Sea({.swell_height = 1, .swell_period = 9}), -15);
  EXPECT_NEAR(level / (at_surface * std::exp(-15 * k)), 1, 0.1);
  EXPECT_NEAR(vertical / (at_surface * std::exp(-15 * k)), 1, 0.1);

  // On a floor 10 m down, where k is 0.0768, the water only slides: ω a / sinh kh.
  const auto [slide, rise] = speeds(Sea({.swell_height = 1, .swell_period = 9, .depth = 10}), -11);
  EXPECT_NEAR(slide / (at_surface / std::sinh(0.768)), 1, 0.1);
  EXPECT_LT(rise, 0.01 * slide);
}

TEST(Sea, ACurrentCarriesTheWaves) {
  Sea still({.wave_height = 2}), flowing({.wave_height = 2, .current = {2, 0, 1}});
  still.set_time(from_seconds(100));
  flowing.set_time(from_seconds(100));
  const WaterSample here = still.sample({5, -1, 7}), there = flowing.sample({205, -1, 107});
  EXPECT_NEAR(there.height, here.height, 1e-4);
  EXPECT_THAT(there.velocity - here.velocity, IsNear(Vec3{2, 0, 1}, 1e-4));
}

TEST(Sea, BlendsWithNoJumpAndEndsAsTheNewSea) {
  const SeaDef calm{.wave_height = 0.5f, .wave_period = 3, .current = storm.current};
  const std::vector<DVec3> points = scattered_points(100, 500);
  Sea sea(calm);
  std::vector<WaterSample> before = sample(sea, points);
  for (int step = 1; step <= 600; ++step) {
    if (step == 60)
      sea.blend_to({.swell_height = 3, .current = storm.current, .seed = 5}, from_seconds(6));
    if (step == 200) sea.blend_to(storm, from_seconds(5));  // In the middle of the first blend.
    sea.set_time(step_length(60) * step);
    const std::vector<WaterSample> now = sample(sea, points);
    for (std::size_t i = 0; i < now.size(); ++i) ASSERT_NEAR(now[i].height, before[i].height, 0.2);
    before = now;
  }
  Sea fresh(storm);
  fresh.set_time(sea.time());
  EXPECT_TRUE(same_bits(before, sample(fresh, points)));
}

TEST(Sea, ABlendedCurrentDriftsByItsIntegral) {
  Sea sea({.current = {1, 0, 0}});
  sea.set_time(from_seconds(10));
  sea.blend_to({.current = {3, 0, 0}}, from_seconds(4));
  sea.set_time(from_seconds(20));
  EXPECT_THAT(sea.drift(), IsNear(DVec3{10 * 1 + 4 * 2 + 6 * 3, 0, 0}, 1e-9));
}

TEST(Sea, AFlatCalmIsThePlaneOfZeroHeight) {
  const WaterSample water = Sea().sample({3, -2, 1});
  EXPECT_EQ(water.height, 0);
  EXPECT_EQ(water.normal, (Vec3{0, 1, 0}));
  EXPECT_EQ(water.velocity, Vec3{});
}

TEST(Sea, BadDefinitionsAreRefusedByName) {
  EXPECT_THAT([] { Sea({.wave_height = NAN}).time(); }, refuses("wave_height must be finite"));
  EXPECT_THAT([] { Sea({.swell_period = 0}).time(); }, refuses("swell_period must be from"));
  EXPECT_THAT([] { Sea({.depth = -1}).time(); }, refuses("depth"));
  EXPECT_THAT([] { Sea({.resolution = 100}).time(); }, refuses("resolution"));
  EXPECT_THAT([] { Sea().blend_to({.depth = 5}, {}); }, refuses("cannot blend"));
  EXPECT_THAT([] { Sea().sample({NAN, 0, 0}); }, refuses("must be finite"));
}

}  // namespace
}  // namespace keel
