#include "pixel/particles/flight.h"

#include <hwy/cache_control.h>

#include <utility>

namespace keel::pixel {
namespace {

constexpr int max_legs = 2 * max_stride;  ///< Each pixel that a particle breaks takes one.

}  // namespace

int Flights::add(const Progress& progress) {
  const int lane = legs_.count++;
  legs_.index[lane] = std::int32_t(progress.index);
  const ParticleBlock& from = block(lane);
  const std::uint32_t i = slot(lane);
  legs_.set_position(lane, {from.x[i], from.y[i]});
  legs_.vx[lane] = from.vx[i];
  legs_.vy[lane] = from.vy[i];
  legs_.now[lane] = progress.now;
  legs_.end[lane] = from.life[i] < drift_.dt ? from.life[i] / drift_.dt : 1;
  legs_.weight[lane] = progress.weight;
  legs_.rebounds[lane] = progress.rebounds;
  // Free flight has not read these, and a hit soon will.
  hwy::Prefetch(from.traits + i);
  hwy::Prefetch(from.generation + i);
  hwy::Prefetch(from.material + i);
  return lane;
}

void Flights::run(bool is_traced) {
  LaneList leaving, listed;
  for (int leg = 1; legs_.count > 0; ++leg) {
    plan_legs(world_.space(), drift_, legs_, leaving);
    if (leg > 1 || !is_traced) find_strikes();
    for (const Strike& found : std::span(known_).first(std::exchange(known_count_, 0))) {
      legs_.strike(found.ray, found.pixel, found.face);
      if (world_.space().holds(found.pixel)) hwy::Prefetch(&world_.state.terrain.at(found.pixel));
    }
    for (const int lane : leaving) meet_fence(lane);
    for (int lane = 0; lane < legs_.count && world_.ground.grid.layers() != 0; ++lane)
      meet_sprites(lane);

    fly_legs(drift_, legs_, listed);
    for (const int lane : listed) meet_terrain(lane);
    rebound(drift_, legs_);
    for (const int lane : listed) {
      if (legs_.ending[lane] != Legs::rebound || is_debris(lane)) continue;
      const Vec2 impulse = Vec2{legs_.change_x[lane], legs_.change_y[lane]} * traits(lane).mass;
      if (Hit* hit = report(lane, false, impulse, legs_.closing[lane])) {
        hit->material = MaterialIndex(legs_.material[lane]);
        hit->normal = {legs_.normal_x[lane], legs_.normal_y[lane]};
      }
    }

    for (const int lane : leaving) {
      legs_.set_position(lane, world_.space().wrapped(legs_.position(lane)));
      if (world_.space().is_lost(pixel_of(legs_.position(lane)))) legs_.now[lane] = legs_.end[lane];
    }
    if (leg == max_legs) std::copy_n(legs_.end, legs_.count, legs_.now);
    list_finished(drift_, legs_, listed);
    for (const int lane : listed) finish(lane);
    drop_finished(drift_, legs_);
  }
}

void Flights::find_strikes() {
  const Rays rays{legs_.x, legs_.y, legs_.dx, legs_.dy, legs_.count};
  Strikes strikes;
  trace(world_.ground.occupancy, rays, strikes, drift_.simd);
  known_count_ = strikes.count;
  for (int i = 0; i < strikes.count; ++i) known_[i] = strikes.at(rays, i);
}

void Flights::meet_fence(int lane) {
  const Point from = legs_.position(lane), stride = legs_.stride(lane);
  if (!is_debris(lane) || !world_.is_fence(pixel_of(from + stride)) ||
      world_.ground.occupancy.is_solid(pixel_of(from))) {
    return;
  }
  Path path(from, stride);
  if (path.find([&](Pixel p) { return world_.blocks_debris(p); })) {
    legs_.strike(lane, path.pixel(), path.normal());
  }
}

void Flights::meet_sprites(int lane) {
  const Point from = legs_.position(lane), stride = legs_.stride(lane);
  const double now = legs_.now[lane], span = legs_.span[lane];
  const auto met = first_sprite(world_, traits(lane), from, stride, now, now + span);
  if (!met ||
      (legs_.ending[lane] == Legs::terrain &&
       entry_fraction(from, stride, legs_.pixel(lane), legs_.face(lane)) <= met->entry.fraction)) {
    return;
  }
  // Its leg is flown here, and so the lanes get one of no length.
  legs_.ending[lane] = Legs::nothing;
  legs_.dx[lane] = legs_.dy[lane] = 0;
  legs_.span[lane] = 0;
  if (!may_change_) return wait(lane);
  // It stops a little short, to start the next leg outside the sprite.
  const Vec2 way = to_vec(stride);
  const double share = math::max(met->entry.fraction - 0.05 / math::max(norm(way), 0.05), 0.0);
  Path shorter(from, to_point(way * share));
  const bool grazes = shorter.find([&](Pixel p) { return world_.ground.occupancy.is_solid(p); });
  const Point stop = grazes ? shorter.last_free_point() : from + to_point(way * share);
  const double passed = span * met->entry.fraction;
  legs_.set_position(lane, world_.space().wrapped(stop));
  legs_.set_velocity(lane, legs_.velocity(lane) +
                               Vec2{drift_.kick_x, drift_.kick_y} * (legs_.weight[lane] * passed));
  legs_.now[lane] = float(now + passed);
  meet_sprite(lane, *met);
}

void Flights::meet_terrain(int lane) {
  const Pixel pixel = legs_.pixel(lane), face = legs_.face(lane);
  MaterialIndex found = world_.material_at(pixel);
  if (found == air) {
    if (!is_debris(lane) || !world_.is_fence(pixel)) return;  // Another has just broken it.
    found = bedrock;
  }
  const Vec2 velocity = legs_.velocity(lane);
  const double punch = traits(lane).sharpness == 0 ? 0 : mass(lane) * traits(lane).sharpness;
  const double squared = punch * punch * dot(velocity, velocity), needed = world_.toughness(found);
  if (squared >= needed * needed && squared > 0) {
    return may_change_ ? dig(lane, found, needed / std::sqrt(squared)) : wait(lane);
  }
  if (face == Pixel{}) return get_out(lane);

  const Pixel away = world_.ground.occupancy.bits().window(pixel + face).away();
  const ContactMaterial contact = world_.mixed(material(lane), found, forever);
  legs_.ending[lane] = Legs::rebound;
  legs_.material[lane] = found;
  legs_.normal_x[lane] = float(away.x * legs_.has_moved[lane]);
  legs_.normal_y[lane] = float(away.y * legs_.has_moved[lane]);
  legs_.static_friction[lane] = contact.static_friction;
  legs_.dynamic_friction[lane] = contact.dynamic_friction;
  legs_.restitution[lane] = contact.restitution;
  legs_.stop_speed[lane] = float(is_debris(lane)) * float(settle_speed * world_.scale());
}

/// At the cost of a share of its speed.
void Flights::dig(int lane, MaterialIndex material, double share) {
  const Vec2 velocity = legs_.velocity(lane);
  const double speed = norm(velocity), spent = mass(lane) * share;
  world_.knock_out(legs_.pixel(lane), velocity, spent * speed);
  legs_.set_velocity(lane, velocity * (1 - share));
  if (Hit* hit = report(lane, true, velocity * -spent, speed)) {
    hit->material = material;
    hit->normal = to_vec(legs_.face(lane));
  }
}

/// For a particle that terrain has closed over.
void Flights::get_out(int lane) {
  if (const auto open = world_.way_out(legs_.pixel(lane))) {
    legs_.set_position(lane, world_.space().wrapped(center_of(*open)));
  } else {
    legs_.set_velocity(lane, {});
    legs_.now[lane] = legs_.end[lane];
  }
}

void Flights::wait(int lane) {
  log_.waiting.push_back({std::uint32_t(legs_.index[lane]), legs_.now[lane], legs_.weight[lane],
                          std::exchange(legs_.rebounds[lane], waiting)});
}

void Flights::finish(int lane) {
  ParticleBlock& to = block(lane);
  const std::uint32_t i = slot(lane), index = legs_.index[lane];
  to.x[i] = legs_.x[lane];
  to.y[i] = legs_.y[lane];
  to.vx[i] = legs_.vx[lane];
  to.vy[i] = legs_.vy[lane];
  if (legs_.rebounds[lane] >= waiting) return;
  if (to.life[i] <= drift_.dt || world_.space().is_lost(pixel_of(legs_.position(lane)))) {
    return log_.ended.push_back(index);
  }
  to.life[i] -= drift_.dt;
  if (legs_.ending[lane] == Legs::rebound && legs_.velocity(lane) == Vec2{} && is_debris(lane)) {
    log_.resting.push_back({index, to.generation[i]});
  }
}

Hit* Flights::report(int lane, bool penetrated, Vec2 impulse, double speed) {
  if (is_debris(lane) || (!penetrated && speed < world_.hit_speed * world_.scale())) return nullptr;
  Hit& hit = hits_.emplace_back();
  hit.particle = {std::uint32_t(legs_.index[lane]), block(lane).generation[slot(lane)]};
  hit.tag = traits(lane).tag;
  hit.penetrated = penetrated;
  hit.point = to_vec(world_.space().wrapped(legs_.position(lane))) * meters_;
  hit.impulse = impulse * meters_;
  hit.speed = speed * meters_;
  return &hit;
}

}  // namespace keel::pixel
