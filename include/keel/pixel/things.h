// What moves in a pixel world, and what it reports. Metres, kilograms, seconds and radians.
#pragma once

#include <cstdint>
#include <optional>

#include "keel/id.h"
#include "keel/math.h"
#include "keel/pixel/bitmap.h"
#include "keel/pixel/vec2.h"

namespace keel::pixel {

using ParticleId = Id<struct ParticleKind>;
using SpriteId = Id<struct SpriteKind>;
using ShapeId = Id<struct SpriteShapeKind>;

/// A bit for each of sixteen layers of sprites.
using Layers = std::uint16_t;
inline constexpr Layers all_layers = 0xffff;

inline constexpr float forever = unlimited;

/// A point mass: a bullet, a spark or a loose pixel. Particles do not hit each other.
struct ParticleDef {
  Vec2 position{};
  Vec2 velocity{};
  float mass = 0.01f;
  float sharpness = 1;  ///< Multiplies its impulse when it tries to go through a pixel.
  MaterialIndex material = metal;
  /// Debris has one pixel's mass, whatever `mass` says, and becomes terrain where it comes to rest.
  bool debris = false;
  float lifetime = forever;  ///< Seconds left.
  Layers mask = all_layers;  ///< The sprites that it hits.
  SpriteId owner{};          ///< One that it passes through.
  std::uint32_t tag = 0;     ///< The game's own.
};

/// Where a shape's atoms go. They are the only points of a sprite that hit anything.
struct AtomLayout {
  int spacing = 1;  ///< Pixels between atoms. Above 1, a spike can slip between two.
  int depth = 0;    ///< Pixels in from the outline.
};

struct Atom {
  Vec2 offset{};  ///< From the sprite's origin, in its frame.
  Vec2 normal{};  ///< Out of the outline.
};

/// A rigid body with the outline of a bitmap.
struct SpriteDef {
  ShapeId shape{};
  Vec2 position{};  ///< Of its origin, which is its shape's centre of mass.
  double angle = 0;
  Vec2 velocity{};
  double spin = 0;
  std::optional<double> mass{};  ///< Else that of its pixels, each a cube.
  /// Two sprites hit when each has a layer in the other's mask, and neither owns the other.
  Layers layers = 1;
  Layers mask = all_layers;
  SpriteId owner{};
  std::uint64_t tag = 0;  ///< The game's own.
  bool mirrored = false;  ///< About its own y axis.
};

/// A sprite fixed to another, which may itself be an attachment. The whole moves as one body.
struct AttachmentDef {
  SpriteId parent{};
  ShapeId shape{};
  Vec2 anchor{};                 ///< The joint, from the parent's origin and in its frame.
  Vec2 pivot{};                  ///< The joint, from the attachment's own.
  double angle = 0;              ///< From its parent's. Mirroring reverses it.
  std::optional<double> mass{};  ///< Else that of its pixels.
  double strength = forever;     ///< The impulse of one hit that tears it off, kg·m/s.
  /// Whether it meets terrain and sprites. Particles and rays hit it either way.
  bool solid = true;
  std::uint64_t tag = 0;
};

/// Makes an attachment a leg. Its foot plants on what is below the joint and pushes.
struct LimbDef {
  double length = 0.8;  ///< From the joint to the foot at full stretch.
  double height = 0.6;  ///< At which it holds the joint above the foot.
  double force = 2000;  ///< The most that it pushes with, N.
  double torque = 500;  ///< The most that it keeps the body upright with, N·m.
};

struct SpriteState {
  Vec2 position{};   ///< Of its origin.
  double angle = 0;  ///< From −π to π.
  Vec2 velocity{};   ///< Of its centre of mass.
  double spin = 0;
  double mass = 0;          ///< With all that is attached to it.
  double inertia = 0;       ///< About its centre of mass, kg·m².
  Vec2 center_of_mass{};    ///< In the world. Holes and attachments move it off the origin.
  Vec2 origin_in_bitmap{};  ///< From its lower left corner, before any mirroring.
  SpriteId parent{};        ///< Of an attachment.
  bool mirrored = false;
  bool asleep = false;
  bool touching = false;  ///< Whether it rested or slid on anything in its last step.
  Layers layers = 0, mask = 0;
  std::uint64_t tag = 0;
  /// Changes when its bitmap does, by a hole or a restore, and is shared by sprites of one shape.
  /// A renderer can keep a texture for each key.
  std::uint64_t bitmap_key = 0;
};

/// A particle, as a renderer needs it.
struct Dot {
  float x = 0, y = 0;
  float vx = 0, vy = 0;
  std::uint32_t tag = 0;
  MaterialIndex material = air;
  bool debris = false;
};

/// A particle or a sprite's atom meeting a pixel.
struct Hit {
  ParticleId particle{};  ///< What hit: a particle,
  SpriteId sprite{};      ///< or else a sprite.
  std::uint64_t tag = 0;
  SpriteId target{};  ///< Empty for terrain.
  std::uint64_t target_tag = 0;
  MaterialIndex material = air;  ///< Of the pixel.
  bool penetrated = false;       ///< If so, the pixel is gone.
  Vec2 point{};
  Vec2 normal{};     ///< Out of the target.
  Vec2 impulse{};    ///< On what hit, kg·m/s.
  double speed = 0;  ///< Of approach.
};

/// A sprite that came loose: a piece of another or of the terrain, or a torn attachment.
struct Fragment {
  SpriteId sprite{};
  SpriteId parent{};  ///< Empty for terrain.
};

struct RayHit {
  Vec2 point{};
  Vec2 normal{};        ///< Of the pixel's face. Zero if the ray starts inside.
  double fraction = 0;  ///< Of the way along the ray.
  MaterialIndex material = air;
  SpriteId sprite{};  ///< Empty for terrain.
};

/// All that lies within `radius` of the line between two points. Equal points make a disc.
struct Brush {
  Vec2 center{};
  double radius = 0;
  std::optional<Vec2> to{};
};

struct Blast {
  Vec2 center{};
  double radius = 1;
  /// Against `penetration_impulse`, kg·m/s. It falls in a straight line to nothing at the radius.
  double impulse = 1000;
  /// Given to debris at the centre, m/s, and falling likewise.
  double speed = 20;
  Layers mask = all_layers;  ///< The sprites that it holes and pushes.
  SpriteId ignored{};        ///< A body that it leaves alone.
};

}  // namespace keel::pixel
