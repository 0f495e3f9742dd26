// Starts the rings of splashes, blasts and spells, and says how far each has spread.
#include <algorithm>

#include "core/checks.h"
#include "core/float_mode.h"
#include "water/sea_impl.h"
#include "water/waves/coast.h"
#include "water/waves/making.h"

namespace keel {
namespace {

constexpr float least_radius = 1e-3f, most_radius = 1e5f;
// In units of √(radius / g).
constexpr float rise = 0.7071068f, shortest_ring_life = 12, longest_ring_life = 120;
/// No splash is added among this many rings of its size. A shower of debris would otherwise cost
/// the square of its number.
constexpr int ring_crowd = 12;

void add_ring(WaveSet& waves, const SeaField& field, const WaveDef& def) {
  const Site site = site_of(field, def.position);
  // The highest crest at r is about 0.86 height radius / r, and goes at half of √(g radius).
  const float fading = 2 * math::abs(def.height) / field.smallest_wave;
  waves.rings.push_back({def.position.x - field.drift.x, def.position.z - field.drift.z, field.time,
                         def.height, def.radius, def.direction.x, def.direction.z, site.depth,
                         site.shelter, field.smallest_wave,
                         math::clamp(fading, shortest_ring_life, longest_ring_life) *
                             square_root(def.radius / field.gravity),
                         def.body});
}

bool is_crowded(const WaveSet& waves, const SeaField& field, const WaveDef& def) {
  const float size = math::abs(def.height) * def.radius;
  const float near = math::min(size / field.smallest_wave / 2, 25 * def.radius);
  int count = 0;
  for (const Ring& other : waves.rings) {
    const double x = def.position.x - field.drift.x - other.x;
    const double z = def.position.z - field.drift.z - other.z;
    // An old ring has spread too thin to hide a new one.
    const bool young = to_seconds(field.time - other.birth) < other.life / 2;
    count +=
        x * x + z * z < near * near && young && 2 * math::abs(other.height) * other.radius > size;
    if (count == ring_crowd) return true;
  }
  return false;
}

}  // namespace

RingAge age_of(const Ring& ring, const SeaField& field) {
  const auto age = static_cast<float>(to_seconds(field.time - ring.birth));
  const float unit = square_root(ring.radius / field.gravity), g = field.gravity;
  const float t = math::max(age - rise * unit, 0.0f);
  // Hardly any of a hump is in waves faster than this.
  const float fastest = square_root(g * math::min(2.5f * ring.radius, ring.depth));
  // The long waves in front are lower than the floor beyond here, in deep and in shallow water.
  const float volume = math::abs(ring.height) * ring.radius * ring.radius / ring.floor;
  const float deep = 1.5f * g * t * t * volume, shallow = 2 * volume / ring.depth;
  float front = fastest * t;
  if (front * front * front > deep && front > shallow) {
    front = math::max(static_cast<float>(math::pow(deep, 1.0 / 3)), shallow);
  }
  return {age - rise * unit, ease(age / (rise * unit)) * ease(2 - 2 * age / ring.life),
          1.25f * (front + 4 * ring.radius)};
}

void bury_rings(WaveSet& waves, Time now) {
  std::erase_if(waves.rings,
                [&](const Ring& ring) { return to_seconds(now - ring.birth) >= ring.life; });
}

void Sea::make_wave(const WaveDef& def) {
  const FloatMode mode;
  require_within(def.position, farthest_wave, "position");
  require_between(def.radius, least_radius, most_radius, "radius");
  require_between(def.height, -2 * def.radius, 2 * def.radius, "height");
  require_finite(def.direction, "direction");
  if (def.direction.y != 0 || length(def.direction) > 1.001f) {
    throw Error("direction must be horizontal, and no longer than 1");
  }
  require_between(gravity(), least_gravity, 1e6, "the downward gravity that waves need");
  // It is flat until time moves on, and so the index can wait until then.
  if (this->def().wakes != Wakes::off && def.height != 0)
    add_ring(*impl_->waves, impl_->field, def);
}

void Sea::splash(const DVec3& position, double energy, float radius, std::uint32_t body) {
  const FloatMode mode;
  require_within(position, farthest_wave, "position");
  require_not_negative(energy, "energy");
  require_not_negative(radius, "radius");
  const SeaField& field = impl_->field;
  if (field.gravity < least_gravity) return;
  // A hollow's energy is π ρ g (height radius)² / 2. One deeper than its radius would cave in.
  const double size = square_root(2 * energy / (pi * field.density * field.gravity));
  const double width =
      math::clamp<double>(math::max<double>(radius, square_root(size)), least_radius, most_radius);
  const double depth =
      math::min<double>(math::min(size / width, width), site_of(field, position).depth);
  const WaveDef def{position, static_cast<float>(-depth), static_cast<float>(width), {}, body};
  if (depth > 2 * field.smallest_wave && !is_crowded(*impl_->waves, field, def)) {
    add_ring(*impl_->waves, field, def);
  }
}

std::size_t Sea::wave_count() const {
  return impl_->waves->trails.size() + impl_->waves->rings.size();
}

}  // namespace keel
