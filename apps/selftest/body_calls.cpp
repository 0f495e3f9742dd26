// The table, and calls on the world, its bodies, joints and characters.
#include "keel/cutting.h"
#include "turn.h"

namespace keel::selftest {
namespace {

using W = World&;
using R = const Roll&;

SeaDef any_sea(R r) {
  return {.wave_height = r.upto(2, 1),
          .wave_period = 3 + r.upto(4, 2),
          .wave_direction = r.within(3, 3),
          .swell_height = r.upto(0.5f, 4),
          .depth = 30,
          .current = {r.within(0.5f, 5), 0, 0},
          .seed = r.below(9, 6)};
}

void add_body(W w, R r) {
  if (w.body_count() > 40) return w.remove_body(any_body(w, r));
  BodyDef def{.shape = r.one_in(4, 14) ? cut_hull : any_shape(r),
              .material = any_material(r),
              .type = r.one_in(10, 1) ? BodyType::kinematic : BodyType::dynamic,
              .position = any_place(r),
              .rotation = r.rotation(2),
              .velocity = to_double(r.vector(r.one_in(8, 3) ? 32 : 1, 4)),
              .spin = r.vector(2, 5),
              .sensor = r.one_in(16, 6)};
  if (r.one_in(4, 7)) def.parts.push_back({any_shape(r, 1), {}, r.vector(0.25f, 8), r.rotation(9)});
  if (r.one_in(4, 10)) def.mass = 100 + r.upto(1024, 11);
  if (r.one_in(8, 12)) def.center_of_mass = r.vector(0.125f, 13);
  w.add_body(def);
}

void add_joint(W w, R r) {
  w.add_joint({.type = static_cast<JointType>(r.below(6, 1)),
               .body = any_body(w, r),
               .base = r.one_in(4, 2) ? BodyId{} : any_body(w, r, 1),
               .break_force = r.one_in(4, 3) ? 20'000 : 2e6f});
}

std::optional<Interval> any_interval(R r) {
  if (r.one_in(2, 20)) return {};
  return Interval{from_seconds(r.upto(0.125f, 21)), from_seconds(r.upto(0.25f, 22))};
}

/// What a query finds goes into the world, so that the hash covers it.
void follow_queries(W w, R r) {
  const Ray ray{.origin = any_place(r), .direction = to_double(r.vector(1, 1))};
  if (const auto hit = w.cast_ray(ray))
    w.apply_world_impulse_at(hit->body, hit->normal, hit->point);
  if (w.sea() != nullptr) w.apply_world_force(any_body(w, r), w.sea()->sample(ray.origin).velocity);
}

}  // namespace

World set_table(std::uint64_t seed, const WorldDef& def) {
  World world(def);
  HeightField field{.columns = 9, .rows = 9, .spacing = 2};
  for (std::uint64_t i = 0; i < 81; ++i) field.heights.push_back(Roll(i).upto(1, 0));
  const Convex corners{{{-1, 0, -1}, {1, 0, -1}, {1, 0, 1}, {-1, 0, 1}, {0.25f, 0.75f, 0}}};
  const Mesh slab{Shape(Box{{2, 1, 4}}).hull()};
  for (const Shape& shape : {Shape(Box{{400, 2, 400}}), Shape(Box{{1, 0.5f, 1.5f}}),
                             Shape(Sphere{0.5f}), Shape(Capsule{0.25f, 1}), Shape(corners),
                             Shape(slab), Shape(field), cut(Box{{1.5f, 1, 4}}, 6)}) {
    world.add_shape(shape);
  }
  world.add_material({.density = 900, .restitution = 0.5f});
  world.add_material({.strength = 200'000});
  world.add_body({.shape = {ground, 1}, .type = BodyType::fixed, .position = {0, -4, 0}, .tag = 1});
  world.add_body({.shape = {hills, 1}, .type = BodyType::fixed, .position = {9, -3, 0}, .tag = 1});
  if (seed % 2 == 0) world.set_sea(any_sea(Roll(seed)));
  for (std::uint64_t i = 0; i < 12; ++i) attempt(world, add_body, Roll(100 * seed + i));
  return world;
}

std::vector<Call<World>> body_calls() {
  return {
      {"add_body", add_body},
      {"add_body", add_body},
      {"add_body", add_body},
      {"add_body", add_body},
      {"remove_body", [](W w, R r) { w.remove_body(any_body(w, r)); }},
      {"add_part",
       [](W w, R r) { w.add_part(any_body(w, r), {any_shape(r), {}, r.vector(0.25f, 1)}); }},
      {"remove_part", [](W w, R r) { w.remove_part(r.among(w.parts(any_body(w, r)), 1)); }},
      {"shapes",
       [](W w, R r) {
         const ShapeId shape = w.add_shape(Box{{0.25f + r.upto(0.5f, 1), 1, 1}});
         if (r.one_in(2, 2)) return w.remove_shape(shape);
         w.add_body({.shape = shape, .position = any_place(r)});
       }},
      {"add_material", [](W w, R r) { w.add_material({.density = 1 + r.upto(1024, 1)}); }},
      {"set_material_pair",
       [](W w, R r) {
         w.set_material_pair(any_material(r), any_material(r, 1), {r.upto(1, 1), r.upto(1, 2), 0});
       }},
      {"set_gravity", [](W w, R r) { w.set_gravity({0, -9 - r.upto(1, 1), 0}); }},
      {"set_point_gravity",
       [](W w, R r) {
         const PointGravity source{any_place(r), r.upto(16, 1), 4};
         w.set_point_gravity({&source, r.below(2, 2)});
       }},
      {"blend_sea", [](W w, R r) { w.blend_sea(any_sea(r), from_seconds(r.upto(2, 9))); }},
      {"set_sea",
       [](W w, R r) {
         if (r.one_in(4, 9)) w.sea() != nullptr ? w.remove_sea() : w.set_sea(any_sea(r));
       }},
      {"set_pose", [](W w, R r) { w.set_pose(any_body(w, r), {any_place(r), r.rotation(1)}); }},
      {"set_velocity", [](W w, R r) { w.set_velocity(any_body(w, r), to_double(r.vector(4, 1))); }},
      {"set_spin", [](W w, R r) { w.set_spin(any_body(w, r), r.vector(4, 1)); }},
      {"set_constant_force",
       [](W w, R r) { w.set_constant_force(any_body(w, r), r.vector(64, 1)); }},
      {"set_damping", [](W w, R r) { w.set_damping(any_body(w, r), r.upto(4, 1)); }},
      {"set_water_scales",
       [](W w, R r) { w.set_water_scales(any_body(w, r), {.drag = r.upto(2, 1)}); }},
      {"set_body_gravity",
       [](W w, R r) { w.set_body_gravity(any_body(w, r), DVec3{0, -r.upto(8, 1), 0}); }},
      {"set_filter", [](W w, R r) { w.set_filter(any_body(w, r), {.ignore = any_body(w, r, 1)}); }},
      {"wake", [](W w, R r) { w.wake(any_body(w, r)); }},
      {"apply_force",
       [](W w, R r) {
         w.apply_local_force_at(any_body(w, r), r.vector(2048, 1), r.vector(1, 2), any_interval(r));
       }},
      {"apply_torque",
       [](W w, R r) { w.apply_world_torque(any_body(w, r), r.vector(512, 1), any_interval(r)); }},
      {"apply_impulse",
       [](W w, R r) {
         w.apply_local_impulse_at(any_body(w, r), r.vector(512, 1), r.vector(1, 2));
       }},
      {"apply_angular_impulse",
       [](W w, R r) { w.apply_world_angular_impulse(any_body(w, r), r.vector(64, 1)); }},
      {"queries", follow_queries},
      {"add_joint", add_joint},
      {"add_joint", add_joint},
      {"remove_joint",
       [](W w, R r) {
         if (r.one_in(3, 1)) w.remove_joint(any_id<JointId>(w, r));
       }},
      {"set_motor", [](W w, R r) { w.set_motor(any_id<JointId>(w, r), {r.within(2, 1), 500}); }},
      {"set_length", [](W w, R r) { w.set_length(any_id<JointId>(w, r), 1 + r.upto(8, 1)); }},
      {"add_character", [](W w, R r) { w.add_character({.position = any_place(r), .mass = 70}); }},
      {"remove_character",
       [](W w, R r) {
         if (r.one_in(3, 1)) w.remove_character(any_id<CharacterId>(w, r));
       }},
      {"set_input",
       [](W w, R r) { w.set_input(any_id<CharacterId>(w, r), {r.vector(2, 1), r.upto(4, 2)}); }},
      {"set_aboard",
       [](W w, R r) { w.set_aboard(any_id<CharacterId>(w, r), {any_body(w, r), Vec3{0, -9, 0}}); }},
      {"set_position", [](W w, R r) { w.set_position(any_id<CharacterId>(w, r), any_place(r)); }},
  };
}

std::span<const Call<World>> calls_on(const World& /*world*/) {
  static const std::vector<Call<World>> all = [] {
    std::vector<Call<World>> calls = body_calls();
    for (const Call<World>& call : vessel_calls()) calls.push_back(call);
    for (const Call<World>& call : wreck_calls()) calls.push_back(call);
    return calls;
  }();
  return all;
}

}  // namespace keel::selftest
