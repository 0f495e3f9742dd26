// Lays the marks that a wake is worked out from.
#include <algorithm>

#include "core/arrays.h"
#include "core/checks.h"
#include "water/waves/coast.h"
#include "water/waves/making.h"

namespace keel {
namespace {

/// In units of √(length / g). A hull's course is close to a parabola for this long.
constexpr float mark_interval = 1.6f;
/// No wake starts within four lengths of this many others of its size. A cloud of debris would
/// otherwise cost the square of its number.
constexpr int crowd = 24;
/// Old waves are lost among many younger ones, and so a wake is shorter in company. Its marks then
/// all fit in one source.
constexpr int small_company = 3, large_company = 7;
constexpr float longest_life = Trail::marks - 2, shortest_life = Trail::marks / 2.0f - 2;

constexpr Trail::Field Trail::* fields[] = {
    &Trail::offset_x,       &Trail::offset_z,       &Trail::velocity_x, &Trail::velocity_z,
    &Trail::acceleration_x, &Trail::acceleration_z, &Trail::section,    &Trail::length,
    &Trail::beam,           &Trail::draft,          &Trail::cover,      &Trail::depth,
    &Trail::shelter,        &Trail::slowness,       &Trail::life};

/// A hull in the water's frame.
struct Way {
  DVec3 position;
  Vec3 velocity;
  float section;  ///< Zero if its wake is too low to count.
  float height;
};

Way way_of(const WakeMaker& hull, const SeaField& field) {
  Way way{hull.position - field.drift, hull.velocity - field.current, 0, 0};
  Vec3 slip = way.velocity - hull.flow;
  way.position.y = way.velocity.y = slip.y = 0;
  const float squared = math::min(dot(slip, slip), dot(way.velocity, way.velocity));
  const float froude = square_root(squared / (field.gravity * hull.length));
  if (!(froude > least_froude)) return way;

  // The bow's source and the stern's sink are half a length apart, and so displace this volume.
  const float section = 2 * hull.volume / hull.length;
  // Havelock's transverse wave from both ends, one length astern.
  const float k = field.gravity / squared, kd = k * (hull.draft - hull.cover);
  const float form = (1 + math::square(k * hull.length / 4)) * (1 + kd + kd * kd);
  way.height = section * square_root(8 * k / (static_cast<float>(pi) * hull.length * form));
  if (hull.cover > 0) {
    way.height *= static_cast<float>(math::exp(-math::max(k, 1 / hull.length) * hull.cover));
  }
  way.section = section * ease(way.height / field.smallest_wave - 1) *
                ease(1.5f * (froude / least_froude - 1));
  return way;
}

float seconds(Time time) { return static_cast<float>(to_seconds(time)); }

/// Makes room for the next mark, which starts as a copy of the last.
void shift(Trail& trail) {
  for (const auto field : fields) std::shift_right((trail.*field).begin(), (trail.*field).end(), 1);
  trail.due += trail.interval;
}

/// Aims the first mark so that its parabola passes through the hull as it is now.
void aim(Trail& trail, const WakeMaker& hull, const Way& way, const SeaField& field, float dt) {
  const float interval = seconds(trail.interval), left = seconds(trail.due - field.time);
  Vec3 acceleration{};
  if (trail.section[1] > 0) {
    const Vec3 last{trail.velocity_x[1], 0, trail.velocity_z[1]};
    const Vec3 earlier{trail.acceleration_x[1], 0, trail.acceleration_z[1]};
    acceleration = (way.velocity - last + earlier * math::max(left, 0.0f)) / interval;
    // A parabola cannot follow a stop, or a turn within the hull's own length.
    const float speed = length(way.velocity);
    const float most = speed * math::min(0.5f / interval, speed / hull.length);
    if (length(acceleration) > most) acceleration = acceleration * (most / length(acceleration));
  }
  const DVec3 next = way.position + to_double((way.velocity + acceleration * (left / 2)) * left);

  trail.offset_x[0] = static_cast<float>(next.x - trail.x);
  trail.offset_z[0] = static_cast<float>(next.z - trail.z);
  const Vec3 velocity = way.velocity + acceleration * left;
  trail.velocity_x[0] = velocity.x;
  trail.velocity_z[0] = velocity.z;
  trail.slowness[0] = 1 / length(velocity);
  trail.acceleration_x[0] = acceleration.x;
  trail.acceleration_z[0] = acceleration.z;

  // Easing these hides the start of a wake, and the bobbing of a hull in a seaway.
  const float share = 1 / (1 + interval / (4 * dt + 1e-9f));
  const bool fresh = trail.section[0] == 0;
  const auto follow = [&](Trail::Field& mark, float value) {
    mark[0] = fresh ? value : mark[0] + (value - mark[0]) * share;
  };
  follow(trail.length, hull.length);
  follow(trail.beam, hull.beam);
  follow(trail.draft, hull.draft - hull.cover);
  follow(trail.cover, hull.cover);
  trail.section[0] += (way.section - trail.section[0]) * share;
  const Site site = site_of(field, hull.position);
  trail.depth[0] = site.depth;
  trail.shelter[0] = site.shelter;
  trail.height = math::max(trail.height, way.height);
  trail.fed = field.time;
}

/// Moves the origin to the first mark, so that the offsets stay small.
void recenter(Trail& trail) {
  const float x = trail.offset_x[0], z = trail.offset_z[0];
  trail.x += x;
  trail.z += z;
  for (float& offset : trail.offset_x) offset -= x;
  for (float& offset : trail.offset_z) offset -= z;
}

/// How many wakes of a hull's size, or larger, start within four lengths. It stops at `enough`.
int count_company(const WaveSet& waves, const Way& way, float length, Time interval, int enough) {
  int count = 0;
  for (const Trail& other : waves.trails) {
    const DVec3 apart = DVec3{other.x, 0, other.z} - way.position;
    count += dot(apart, apart) < 16 * length * length && other.interval * 3 > interval * 2;
    if (count == enough) break;
  }
  return count;
}

float life_among(int company) {
  const auto share = static_cast<float>(company - small_company) / (large_company - small_company);
  return mix(longest_life, shortest_life, math::clamp(share, 0.0f, 1.0f));
}

void feed(Trail& trail, const WakeMaker& hull, const Way& way, const SeaField& field, Time before) {
  // Marks that the hull missed are empty.
  while (trail.due < field.time &&
         (trail.due < before || trail.due + trail.interval < field.time)) {
    shift(trail);
    trail.section[0] = 0;
  }
  if (trail.due < field.time) {
    aim(trail, hull, way, field, seconds(trail.due - before));
    recenter(trail);
    before = trail.due;
    shift(trail);
    trail.life[0] =
        life_among(count_company(*field.waves, way, hull.length, trail.interval, large_company));
  }
  aim(trail, hull, way, field, seconds(field.time - before));
}

bool has_jumped(const Trail& trail, const WakeMaker& hull, const Way& way, Time now) {
  const DVec3 mark{trail.x + trail.offset_x[0], 0, trail.z + trail.offset_z[0]};
  const Vec3 velocity{trail.velocity_x[0], 0, trail.velocity_z[0]};
  const DVec3 miss = mark + to_double(velocity) * to_seconds(now - trail.due) - way.position;
  const float slack = hull.length + length(velocity) * seconds(trail.interval);
  return now < trail.fed || dot(miss, miss) > slack * slack;
}

}  // namespace

void check(const WakeMaker& hull) {
  if (hull.body == no_body) throw Error("a wake maker needs a body");
  require_within(hull.position, farthest_wave, "a wake maker's position");
  require_within(to_double(hull.velocity), fastest_hull, "a wake maker's velocity");
  require_within(to_double(hull.flow), fastest_hull, "a wake maker's flow");
  require_between(hull.length, shortest_hull, longest_hull, "a wake maker's length");
  require_between(hull.beam, shortest_hull, longest_hull, "a wake maker's beam");
  require_between(hull.draft, 0, deepest, "a wake maker's draft");
  require_between(hull.cover, 0, hull.draft, "a wake maker's cover");
  require_between(hull.volume, 0, largest_hull, "a wake maker's volume");
}

void lay_trails(WaveSet& waves, const SeaField& field, Time before,
                std::span<const WakeMaker> hulls, std::vector<std::uint64_t>& scratch) {
  std::vector<Trail>& trails = waves.trails;
  for (std::size_t i = trails.size(); i-- > 0;) {
    if (field.time - trails[i].fed < trails[i].interval * Trail::marks) continue;
    trails[i] = trails.back();
    trails.pop_back();
  }
  if (hulls.empty() || field.time <= before || field.gravity < least_gravity) return;

  scratch.clear();
  for (std::size_t i = 0; i < trails.size(); ++i) {
    scratch.push_back(std::uint64_t{trails[i].body} << 32 | i);
  }
  std::ranges::sort(scratch);
  for (const WakeMaker& hull : hulls) {
    const Way way = way_of(hull, field);
    if (way.section == 0) continue;
    const auto key = std::ranges::lower_bound(scratch, std::uint64_t{hull.body} << 32);
    if (key != scratch.end() && *key >> 32 == hull.body) {
      Trail& trail = trails[*key & no_body];
      if (!has_jumped(trail, hull, way, field.time)) {
        feed(trail, hull, way, field, before);
        continue;
      }
      trail.body = no_body;
    }
    // Trails start on a beat, so that a hull in a crowd does not search it in every step.
    const Time interval = from_seconds(mark_interval * square_root(hull.length / field.gravity));
    const Time beat = interval / 8;
    if (field.time / beat == before / beat) continue;
    const int company = count_company(waves, way, hull.length, interval, crowd);
    if (company == crowd) continue;
    const Time start = field.time / beat * beat;
    fit(trails, trails.size() + 1);
    trails.back() = {way.position.x, way.position.z, start + interval, interval, {}, hull.body};
    trails.back().life[0] = life_among(company + 1);
    feed(trails.back(), hull, way, field, start);
  }
}

}  // namespace keel
