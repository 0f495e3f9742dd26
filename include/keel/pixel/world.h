// A 2D world of destructible terrain, particles and pixel-exact sprites. See docs/pixel.md.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "keel/error.h"
#include "keel/execution.h"
#include "keel/pixel/things.h"
#include "keel/time.h"

namespace keel::pixel {

struct State;
struct WorldImpl;  // Declared here, or the name would find keel::WorldImpl.

struct WorldDef {
  Vec2 gravity{0, -9.81};
  double pixels_per_meter = 20;
  bool wrap_x = false;
  bool wrap_y = false;
  /// Whether broken pixels become debris, which the terrain's edges keep in. Else they vanish.
  bool debris = true;
  /// Whether terrain that is cut off falls as sprites.
  bool islands = true;
  bool sleep = true;    ///< Whether sprites at rest stop costing time.
  float hit_speed = 1;  ///< m/s. A slower bounce gives no hit event.

  // As in keel::WorldDef.
  int threads = 0;
  TaskSystem* tasks = nullptr;
  Simd simd = Simd::best;
};

/// What the last step did, and what the digging and blasts just before it did to sprites.
struct Events {
  std::vector<Hit> hits;  ///< Debris reports none.
  std::vector<Fragment> fragments;
  std::vector<SpriteId> holed;  ///< Those whose bitmaps changed.
  std::vector<SpriteId> lost;   ///< Those that were destroyed or fell out of the world.
};

/// All of a world's state at one moment. It shares the terrain that has not changed since.
class Snapshot {
 public:
  Snapshot();
  Snapshot(Snapshot&&) noexcept;
  Snapshot& operator=(Snapshot&&) noexcept;
  ~Snapshot();

 private:
  friend class World;
  std::unique_ptr<State> state_;
};

/// The origin is the terrain's lower left corner, and beyond the terrain is air.
///
/// A call with a stale id or an invalid number throws Error and changes nothing. Many threads may
/// call const functions at once; any other call needs the world to itself.
class World {
 public:
  explicit World(const WorldDef& def = {});
  World(World&&) noexcept;
  World& operator=(World&&) noexcept;
  ~World();

  /// Advances by `dt`, if that is positive. Never throws.
  void step(Time dt);
  Time time() const;
  const Events& events() const;

  double pixels_per_meter() const;
  Vec2 gravity() const;
  void set_gravity(Vec2 gravity);

  /// There can be 255, the stock included.
  MaterialIndex add_material(const Material& material);
  std::size_t material_count() const;
  const Material& material(MaterialIndex index) const;

  // Terrain.

  /// Replaces it. Throws while there are sprites or particles, unless the size is the same.
  void set_terrain(const Bitmap& bitmap);
  Rect bounds() const;
  bool wraps_x() const;
  bool wraps_y() const;
  Bitmap terrain() const;
  /// A part of it, which may cross a seam or an edge.
  Bitmap terrain(const Rect& rect) const;
  /// The same, reusing a bitmap's memory.
  void terrain(const Rect& rect, Bitmap& into) const;
  MaterialIndex material_at(Vec2 point) const;
  /// Of the terrain, the debris and the fallen islands together.
  double ground_mass() const;
  /// Rectangles that cover all that has changed since the last call. Valid until the next.
  std::span<const Rect> take_changes();

  // Each of these acts on the pixels whose centres it covers, and returns how many changed.

  /// Removes those whose `penetration_impulse` is finite and no more than `impulse`, from the
  /// terrain and from the sprites in `mask`. It leaves no debris: the digger has carried them off.
  std::size_t dig(const Brush& brush, double impulse = forever, Layers mask = all_layers,
                  SpriteId ignored = {});
  /// Fills air, around any sprites. Filling with air erases, even what is unbreakable.
  std::size_t fill(const Brush& brush, MaterialIndex material);
  /// Breaks terrain and sprites into flying debris, and pushes what is loose away.
  std::size_t blast(const Blast& blast);
  /// Each throws if using it would.
  void check(const Brush& brush) const;
  void check(const Blast& blast) const;

  /// The first solid pixel on the way, of the terrain or of a sprite in `mask`.
  std::optional<RayHit> cast_ray(Vec2 from, Vec2 to, Layers mask = all_layers,
                                 SpriteId ignored = {}) const;

  // Particles. One goes when it settles, when its lifetime ends, or far outside the terrain.

  ParticleId add_particle(const ParticleDef& def);
  /// Throws if adding it would.
  void check(const ParticleDef& def) const;
  void remove_particle(ParticleId particle);
  bool contains(ParticleId particle) const;
  /// As it is now.
  ParticleDef particle(ParticleId particle) const;
  std::size_t particle_count() const;
  std::vector<ParticleId> particles() const;
  /// Replaces a list with all of them, or with those over a view. Where that crosses a seam, their
  /// positions run on past it.
  void dots(std::vector<Dot>& into, std::optional<Rect> view = {}) const;

  // Sprites, and the shapes that they share.

  ShapeId add_shape(const Bitmap& bitmap, const AtomLayout& layout = {});
  /// Its sprites keep it.
  void remove_shape(ShapeId shape);

  SpriteId add_sprite(const SpriteDef& def);
  /// With all that is attached to it.
  void remove_sprite(SpriteId sprite);
  bool contains(SpriteId sprite) const;
  SpriteState sprite(SpriteId sprite) const;
  /// With its holes. Valid until the world next changes.
  const Bitmap& bitmap(SpriteId sprite) const;
  std::vector<Atom> atoms(SpriteId sprite) const;
  /// Whether it has an atom inside terrain, as only one that was put there can.
  bool is_buried(SpriteId sprite) const;
  std::size_t sprite_count() const;
  std::vector<SpriteId> sprites() const;
  /// Those with a pixel within `radius`, attachments included.
  std::vector<SpriteId> sprites_near(Vec2 center, double radius, Layers mask = all_layers) const;
  /// Of this sprite without its attachments, as when it burns fuel. It keeps its motion.
  void set_mass(SpriteId sprite, double mass);

  // On an attachment, these act on the whole body.

  void set_layers(SpriteId sprite, Layers layers, Layers mask);
  /// Teleports.
  void set_pose(SpriteId sprite, Vec2 position, double angle);
  void set_velocity(SpriteId sprite, Vec2 velocity, double spin);
  /// In the world's frame, at a point in it or else at the centre of mass.
  void apply_impulse(SpriteId sprite, Vec2 impulse, std::optional<Vec2> point = {});
  /// The same, for the next step.
  void apply_force(SpriteId sprite, Vec2 force, std::optional<Vec2> point = {});
  /// A force that turns with the sprite and holds until it is changed. Both are in the sprite's
  /// frame, from its origin.
  void set_thrust(SpriteId sprite, Vec2 force, Vec2 offset = {});
  /// Anticlockwise, in N·m. It too holds until it is changed.
  void set_torque(SpriteId sprite, double torque);

  // Actors: sprites with attachments and limbs.

  SpriteId attach(const AttachmentDef& def);
  /// Makes a whole body an attachment, where it is now. The two keep their momentum.
  void grab(SpriteId parent, SpriteId sprite, double strength = forever);
  /// Lets an attachment go, with its own attachments and its motion.
  void detach(SpriteId attachment);
  /// In each step it turns to this angle from its parent, as far as terrain lets it.
  void aim(SpriteId attachment, double angle);
  /// Flips a whole body about its own y axis, in the first step in which terrain leaves room.
  void set_mirrored(SpriteId sprite, bool mirrored);
  void set_limb(SpriteId attachment, const LimbDef& def);
  /// The speed to the right at which a body's limbs try to carry it. Zero stands still.
  void walk(SpriteId sprite, double speed);
  /// Where a limb is planted, if it is.
  std::optional<Vec2> foot(SpriteId attachment) const;

  // Rollback.

  Snapshot snapshot() const;
  /// The same, reusing a snapshot's memory.
  void snapshot(Snapshot& into) const;
  /// Takes a snapshot of this world or of any other.
  void restore(const Snapshot& snapshot);
  /// Becomes what another world is now, and keeps its own threads.
  void restore(const World& other);
  /// For looking ahead. It shares all that is immutable, and steps on its caller's thread.
  World copy() const;
  /// Of the whole state. Equal on every machine, thread count and vector width.
  std::uint64_t hash() const;

 private:
  friend struct WorldAccess;
  std::unique_ptr<WorldImpl> impl_;
};

}  // namespace keel::pixel
