// Finds the impulses at many contacts at once, with Coulomb friction.
#pragma once

#include <span>
#include <vector>

#include "pixel/sprites/sprite.h"

namespace keel::pixel {

/// An atom of body `a` against a pixel of body `b`, or of the terrain if that is `none`.
struct Contact {
  std::uint32_t a, b;
  std::uint32_t part_a, part_b;
  std::uint32_t atom;
  Pixel pixel, face;  ///< In the terrain, or in the part's bitmap.
  Vec2 arm_a, arm_b;
  Vec2 normal;  ///< Out of `b`.
  double gap;   ///< Between the two surfaces.

  double closing = 0;  ///< Their speed of approach, before any impulse.
  double friction = 0;
  double target = 0;  ///< The least speed at which they may part.
  Vec2 load{};        ///< Its impulse, along the normal and the tangent.
  Vec2 mass{}, weight{}, error{}, heading{}, response{};  ///< The solver's own, likewise.
  Vec2 first_slip{};

  Vec2 impulse() const { return turned(load, normal); }
};

/// Of the atom, relative to what it touches.
inline Vec2 slip(const Contact& contact, std::span<const Sprite> sprites) {
  const Vec2 own = sprites[contact.a].motion.at(contact.arm_a);
  return contact.b == none ? own : own - sprites[contact.b].motion.at(contact.arm_b);
}

/// Of the contacts from `first` on that lie along one flat, keeps the two ends and any that stands
/// out between them. Those bear the same loads as all would.
void thin_out(std::vector<Contact>& contacts, std::size_t first);

inline constexpr int max_passes = 256;

/// Applies the impulses that the contacts come with, and improves on them in about so many passes.
void solve(std::span<Contact> contacts, std::span<Sprite> sprites, int passes = max_passes);

/// The impulse on a point that meets a surface with this velocity, if they are closing. `yield`
/// gives the change of that velocity for an impulse.
template <class Yield>
Vec2 bounce(Vec2 velocity, Vec2 normal, const ContactMaterial& material, const Yield& yield) {
  const double closing = -dot(velocity, normal);
  if (closing <= 0) return {};
  const Vec2 push = normal * ((1 + material.restitution) * closing / dot(yield(normal), normal));
  // Friction comes second and at most stops the slip, so neither part can add energy.
  const Vec2 tangent = perpendicular(normal);
  const double grip = -dot(velocity + yield(push), tangent) / dot(yield(tangent), tangent);
  const bool sticks = math::abs(grip) <= material.static_friction * dot(push, normal);
  return push +
         tangent *
             (sticks ? grip : std::copysign(material.dynamic_friction * dot(push, normal), grip));
}

}  // namespace keel::pixel
