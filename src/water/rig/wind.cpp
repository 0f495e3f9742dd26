// Gusts are a pattern that the mean wind carries along, as in Taylor's frozen turbulence.
#include "keel/wind.h"

#include <algorithm>
#include <cmath>

#include "core/checks.h"
#include "core/float_mode.h"
#include "core/scalar_math.h"
#include "water/rig/passage.h"

namespace keel {
namespace {

static_assert(sizeof(Wind::Blend) == 96 && sizeof(Wind::StartedGust) == 64,
              "Padding would make the hash differ from run to run.");

constexpr double max_wind_speed = 200;

Wind::Flow checked_flow(const WindDef& def) {
  require_between(def.speed, 0, max_wind_speed, "speed");
  require_between(def.direction, -1000, 1000, "direction");
  require_between(def.gustiness, 0, 0.5, "gustiness");
  require_between(def.gust_size, 0.1, 1e6, "gust_size");
  const DVec3 way{math::sin(def.direction), 0, math::cos(def.direction)};
  return {to_float(way * def.speed), def.gustiness};
}

/// Along the wind and across it.
struct Eddy {
  float along, across;
};

/// Smooth noise on a unit lattice, with a mean of 0 and a standard deviation of 1.
Eddy eddy_at(double x, double z, std::uint64_t seed) {
  const double column = std::floor(x), row = std::floor(z);
  const float u = rig::ease(static_cast<float>(x - column));
  const float v = rig::ease(static_cast<float>(z - row));
  const auto whole = [](double value) {
    return static_cast<std::uint64_t>(static_cast<std::int64_t>(math::clamp(value, -1e18, 1e18)));
  };
  Eddy sum{};
  for (std::uint64_t corner = 0; corner < 4; ++corner) {
    std::uint64_t bits = (whole(column) + corner % 2) * 0x9e37'79b9'7f4a'7c15 +
                         (whole(row) + corner / 2) * 0xc2b2'ae3d'27d4'eb4f + seed;
    bits = (bits ^ bits >> 30) * 0xbf58'476d'1ce4'e5b9;
    bits = (bits ^ bits >> 27) * 0x94d0'49bb'1331'11eb;
    const float weight = (corner % 2 == 1 ? u : 1 - u) * (corner / 2 == 1 ? v : 1 - v);
    sum.along += weight * static_cast<std::int16_t>(bits >> 48);
    sum.across += weight * static_cast<std::int16_t>(bits >> 32);
  }
  // Even numbers have a deviation of 1/√3 of their range, and blending them leaves 26/35 of that.
  constexpr auto scale = static_cast<float>(std::numbers::sqrt3 * 35 / 26 / 32768);
  return {sum.along * scale, sum.across * scale};
}

float age_of(const Wind::StartedGust& started, Time time) {
  return static_cast<float>(to_seconds(time - started.start));
}

bool is_over(const Wind::StartedGust& started, Time time) {
  return age_of(started, time) >= started.gust.duration;
}

Vec3 blow(const Wind::StartedGust& started, const DVec3& point, Time time) {
  const Gust& gust = started.gust;
  const float age = age_of(started, time), life = age / gust.duration;
  const DVec3 offset = point - (gust.position + to_double(gust.travel * age));
  const double inside = 1 - dot(offset, offset) / math::square<double>(gust.radius);
  if (inside <= 0) return {};
  return gust.velocity *
         (static_cast<float>(inside * inside) * rig::ease(4 * math::min(life, 1 - life)));
}

}  // namespace

Wind::Wind(const WindDef& def) { blend_to(def, {}, {}); }

void Wind::blend_to(const WindDef& def, Time now, Time duration) {
  const FloatMode mode;
  const Flow to = checked_flow(def);
  require_not_negative(to_seconds(duration), "duration");
  const rig::Breeze old = rig::Breeze::of(*this, now);
  blend = {def, duration > Time::zero() ? old.flow : to, to, now, duration, old.drift};
}

void Wind::add_gust(const Gust& gust, Time now) {
  const FloatMode mode;
  require_within(gust.position, 1e15, "position");
  require_within(to_double(gust.velocity), max_wind_speed, "velocity");
  require_between(gust.radius, 0.01, 1e6, "radius");
  require_within(to_double(gust.travel), max_wind_speed, "travel");
  require_between(gust.duration, 0.01, 1e6, "duration");
  forget_gusts(now);
  if (gusts.size() >= max_gusts) {
    throw Error("at most " + std::to_string(max_gusts) + " gusts can blow at one time");
  }
  gusts.push_back({gust, now});
}

void Wind::forget_gusts(Time now) {
  const FloatMode mode;
  std::erase_if(gusts, [&](const StartedGust& old) { return is_over(old, now); });
}

Vec3 Wind::sample(const DVec3& point, Time time) const {
  const FloatMode mode;
  require_finite(point, "point");
  return rig::Breeze::of(*this, time).at(point);
}

Vec3 Wind::mean(Time time) const {
  const FloatMode mode;
  return rig::Breeze::of(*this, time).flow.mean;
}

bool Wind::is_calm(Time time) const {
  const FloatMode mode;
  return blend.to.mean == Vec3{} && mean(time) == Vec3{} &&
         std::ranges::all_of(gusts, [&](const StartedGust& gust) { return is_over(gust, time); });
}

rig::Breeze rig::Breeze::of(const Wind& wind, Time time) {
  const Wind::Blend& blend = wind.blend;
  const double since = to_seconds(time - blend.start), duration = to_seconds(blend.duration);
  const DVec3 from = to_double(blend.from.mean), to = to_double(blend.to.mean);
  if (since >= duration)
    return {&wind, time, blend.to, blend.drift + to * since + (from - to) * (duration / 2)};
  const double share = since > 0 ? since / duration : 0;
  const DVec3 mean = from + (to - from) * share;
  const float gustiness = mix(blend.from.gustiness, blend.to.gustiness, static_cast<float>(share));
  return {&wind, time, {to_float(mean), gustiness}, blend.drift + (from + mean) * (since / 2)};
}

Vec3 rig::Breeze::at(const DVec3& point) const {
  Vec3 air = flow.mean;
  if (air != Vec3{} && flow.gustiness > 0) {
    // The small eddies lag behind the large, so that the pattern changes as it goes.
    const double per_size = 1.0 / wind->blend.def.gust_size;
    const std::uint64_t seed = wind->blend.def.seed * 0xd6e8'feb8'6659'fd93;
    const DVec3 far = (point - drift) * per_size, near = (point - drift * 0.8) * (2.7 * per_size);
    const Eddy large = eddy_at(far.x, far.z, seed), small = eddy_at(near.x, near.z, ~seed);
    const float along = 0.8f * large.along + 0.6f * small.along;
    const float across = 0.6f * large.across + 0.45f * small.across;
    air += (air * along + Vec3{air.z, 0, -air.x} * across) * flow.gustiness;
  }
  // Over open water, speed goes with about the eighth root of height.
  const auto height = static_cast<float>(math::clamp(point.y, 0.1, 300.0));
  if (air != Vec3{}) air = air * square_root(square_root(square_root(height / 10)));
  for (const Wind::StartedGust& gust : wind->gusts) air += blow(gust, point, time);
  return air;
}

}  // namespace keel
