// The arithmetic of particles that do more than fly, in lanes. Each goes in straight legs from hit
// to hit, and a batch takes one leg each at a time.
#pragma once

#include "pixel/particles/drift.h"

namespace keel::pixel {

inline constexpr int max_rebounds = 8;  ///< In a step. A leg of `max_stride` counts as one.

/// Particles part of the way through a step. Times are shares of the step.
struct Legs {
  using Ints = std::int32_t[batch_size + max_lanes];
  using Floats = float[batch_size + max_lanes];

  /// What a leg ends in.
  enum Ending : std::int32_t { nothing, terrain, rebound };

  // Kept from leg to leg.
  int count = 0;
  Ints index{}, x{}, y{}, rebounds{};
  Floats vx{}, vy{}, now{}, end{};
  Floats weight{};  ///< 1, or 0 once a floor has borne it for the rest of the step.

  // Of this leg.
  Floats span{};
  Ints dx{}, dy{};
  Ints ending{}, pixel_x{}, pixel_y{}, face_x{}, face_y{};
  Ints has_moved{};  ///< Whether it has left the pixel of its last rebound.

  // Of a rebound. The normal starts as Window::away, or zero to use the face's own.
  Floats normal_x{}, normal_y{};
  Ints material{};
  Floats static_friction{}, dynamic_friction{}, restitution{};
  Floats stop_speed{};  ///< At or below which it comes to rest on a floor.
  Floats closing{}, change_x{}, change_y{};

  Point position(int i) const { return {x[i], y[i]}; }
  Point stride(int i) const { return {dx[i], dy[i]}; }
  Vec2 velocity(int i) const { return {vx[i], vy[i]}; }
  Pixel pixel(int i) const { return {pixel_x[i], pixel_y[i]}; }
  Pixel face(int i) const { return {face_x[i], face_y[i]}; }

  void set_position(int i, Point position) {
    x[i] = position.x;
    y[i] = position.y;
  }
  void set_velocity(int i, Vec2 velocity) {
    vx[i] = float(velocity.x);
    vy[i] = float(velocity.y);
  }
  void strike(int i, Pixel at, Pixel side) {
    ending[i] = terrain;
    pixel_x[i] = at.x;
    pixel_y[i] = at.y;
    face_x[i] = side.x;
    face_y[i] = side.y;
  }
};

/// Works out each one's span and stride, as if it will meet nothing. Lists those that leave the
/// terrain's box.
void plan_legs(const Space& space, const Drift& drift, Legs& legs, LaneList& leaving);

/// Takes each to the end of its leg, or to just before its pixel. Lists those that strike one.
void fly_legs(const Drift& drift, Legs& legs, LaneList& striking);

/// Bounces those whose ending is a rebound, with restitution and Coulomb friction.
void rebound(const Drift& drift, Legs& legs);

/// Lists those that have used up the step.
void list_finished(const Drift& drift, const Legs& legs, LaneList& finished);

/// Drops those, and packs the rest together.
void drop_finished(const Drift& drift, Legs& legs);

}  // namespace keel::pixel
