#include "pixel/particles/flight.h"

#include <utility>

namespace keel::pixel {
namespace {

constexpr int max_rebounds = 8;
constexpr int max_legs = 2 * max_stride;  ///< Each pixel that it breaks takes one.

}  // namespace

Flight::Flight(WorldImpl& world, const Drift& drift, const FlightLog::Deferred& move,
               FlightLog& log, bool may_change)
    : world_(world),
      log_(log),
      index_(move.index),
      may_change_(may_change),
      dt_(drift.dt),
      particle_(world.state.particles.get(move.index)),
      kick_{drift.kick_x, drift.kick_y},
      first_stride_(move.stride),
      first_trouble_(move.trouble) {}

double Flight::mass() const {
  return particle_.is_debris() ? world_.pixel_mass(particle_.material) : particle_.traits.mass;
}

bool Flight::run() {
  ParticlePool& pool = world_.state.particles;
  const std::size_t hits_before = log_.hits.size();
  bool ends = particle_.life <= dt_;
  if (ends) left_ = particle_.life / dt_;
  bool allowed = (may_change_ || !ends) && get_out();
  for (int leg = 0; allowed && left_ > 0 && bounces_ < max_rebounds && leg < max_legs; ++leg) {
    allowed = fly_leg();
    particle_.position = world_.space().wrapped(particle_.position);
    if (!world_.space().is_lost(pixel_of(particle_.position))) continue;
    ends = true;
    break;
  }
  if (!allowed || (ends && !may_change_)) {
    log_.hits.resize(hits_before);
    return false;
  }
  if (ends) {
    pool.remove(index_);
    return true;
  }
  pool.set_motion(index_, particle_.position, particle_.velocity, particle_.life - float(dt_));
  if (is_resting_) log_.resting.push_back(pool.id(index_));
  return true;
}

/// For a particle that terrain has closed over. It breaks that pixel if it can, and else is lifted.
bool Flight::get_out() {
  const Pixel at = pixel_of(particle_.position);
  if (!world_.ground.occupancy.is_solid(at)) return true;
  first_trouble_ = Moves::unsure;
  const double impulse = mass() * norm(particle_.velocity) * particle_.traits.sharpness;
  if (impulse > 0 && impulse >= world_.toughness(world_.material_at(at))) {
    return meet_terrain(Path(particle_.position, {}), false);
  }
  if (const auto open = world_.way_out(at)) {
    particle_.position = world_.space().wrapped(center_of(*open));
  } else {
    particle_.velocity = {};
    left_ = 0;
  }
  return true;
}

bool Flight::fly_leg() {
  const std::int32_t known = std::exchange(first_trouble_, Moves::unsure);
  const Point from = particle_.position;
  Point stride = first_stride_;
  double span = left_;
  if (known == Moves::unsure) {
    const double longest = (extent(particle_.velocity) + extent(kick_)) * dt_;
    if (longest * span > max_stride) {
      span = max_stride / longest;
      ++bounces_;
    }
    stride = to_point((particle_.velocity + kick_ * (span / 2)) * (span * dt_));
  }

  Path path(from, stride);
  const Occupancy& terrain = world_.ground.occupancy;
  const auto is_solid = [&](Pixel p) { return terrain.is_solid(p); };
  bool strikes = known > 0;
  if (particle_.is_debris() && world_.is_fence(pixel_of(from + stride))) {
    strikes = path.find([&](Pixel p) { return world_.blocks_debris(p); });
  } else if (strikes) {
    path.skip(path.steps_left() - (known - 1));
    strikes = is_solid(path.pixel()) || path.find(is_solid);  // It may have been dug since.
  } else if (known == Moves::unsure) {
    strikes = terrain.find_solid(path);  // Since the refresh, terrain has only been taken away.
  }
  double fraction = strikes ? path.fraction() : 1;
  Point stop = strikes ? path.last_free_point() : from + stride;

  std::optional<SpriteEntry> met;
  if (!world_.ground.grid.empty()) {
    met = first_sprite(world_, particle_.traits, from, stop - from, passed_,
                       passed_ + span * fraction);
  }
  if (met) {
    if (!may_change_) return false;
    // It stops a little short, to start the next leg outside the sprite.
    const Vec2 way = to_vec(stop - from);
    const double share = math::max(met->entry.fraction - 0.05 / math::max(norm(way), 0.05), 0.0);
    Path shorter(from, to_point(way * share));
    const bool grazes = shorter.find(is_solid);
    stop = grazes ? shorter.last_free_point() : from + to_point(way * share);
    fraction *= met->entry.fraction;
  }
  particle_.position = stop;
  particle_.velocity += kick_ * (span * fraction);
  passed_ += span * fraction;
  left_ -= span * fraction;
  if (met) {
    meet_sprite(*met);
    return true;
  }
  return !strikes || meet_terrain(path, bounces_ == 0 || pixel_of(stop) != pixel_of(from));
}

bool Flight::meet_terrain(const Path& path, bool has_moved) {
  const Pixel pixel = path.pixel();
  const MaterialIndex found = world_.material_at(pixel), material = found == air ? bedrock : found;
  Vec2& velocity = particle_.velocity;
  const Vec2 face = to_vec(path.normal());
  const double speed = norm(velocity), impulse = mass() * speed * particle_.traits.sharpness;
  if (impulse > 0 && impulse >= world_.toughness(material)) {
    if (!may_change_) return false;
    const double share = world_.toughness(material) / impulse;
    world_.knock_out(pixel, velocity, mass() * speed * share);
    report({.material = material, .penetrated = true, .normal = face}, velocity * (-share * mass()),
           speed);
    velocity = velocity * (1 - share);
    return true;
  }

  // A slope's normal can leave it heading into the same face; then the face's own is used.
  const bool is_slow = -dot(velocity, face) < bounce_speed * world_.scale();
  const bool is_floor = dot(world_.gravity(), face) < 0 || world_.gravity() == Vec2{};
  Vec2 normal = face;
  if (has_moved && !is_slow) {
    normal = world_.ground.occupancy.bits().slope(pixel, path.normal());
    if (dot(velocity, normal) >= 0) normal = face;
  }
  const double closing = -dot(velocity, normal);
  const ContactMaterial contact = world_.mixed(particle_.material, material, closing);
  if (is_slow && is_floor) {  // It slides, so the floor bears its weight for the rest of the step.
    velocity += kick_ * left_;
    kick_ = {};
  }
  const Vec2 change = bounce(velocity, normal, contact, [](Vec2 push) { return push; });
  velocity += change;
  ++bounces_;
  report({.material = material, .normal = normal}, change * mass(), closing);

  const double stops = particle_.is_debris() ? settle_speed * world_.scale() : 0;
  if (is_floor && dot(velocity, velocity) <= stops * stops) {
    velocity = {};
    left_ = 0;
    is_resting_ = true;
  }
  return true;
}

void Flight::report(Hit hit, Vec2 impulse, double speed) {
  if (particle_.is_debris() || (!hit.penetrated && speed < world_.hit_speed * world_.scale()))
    return;
  const double meters = 1 / world_.scale();
  hit.particle = world_.state.particles.id(index_);
  hit.tag = particle_.traits.tag;
  hit.point = to_vec(world_.space().wrapped(particle_.position)) * meters;
  hit.impulse = impulse * meters;
  hit.speed = speed * meters;
  log_.hits.push_back(hit);
}

}  // namespace keel::pixel
