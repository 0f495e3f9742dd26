#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "core/checks.h"
#include "core/float_mode.h"
#include "core/function_ref.h"
#include "core/materials.h"
#include "keel/pixel/world.h"
#include "pixel/edge.h"
#include "pixel/sprites/grid.h"
#include "pixel/sprites/travel.h"
#include "pixel/state.h"
#include "pixel/terrain/changes.h"

namespace keel::pixel {

inline constexpr std::size_t max_sprites = no_owner;
inline constexpr double bounce_speed = 0.5;  ///< m/s. Slower meetings do not rebound.
inline constexpr double max_speed = 1e5;     ///< m/s, of what is given to the world.

/// What follows from the terrain, and is made anew when its size changes.
struct Ground {
  Occupancy occupancy;
  Changes unseen;  ///< By the game.
  Marks marks;     ///< Scratch.
  Marks cuts;      ///< Those in State::cuts.
  Grid grid;

  explicit Ground(const State& state)
      : occupancy(state.rules.space, state.terrain),
        unseen(state.terrain.count()),
        marks(state.rules.space),
        cuts(state.rules.space),
        grid(state.rules.space) {
    for (int chunk = 0; chunk < state.terrain.count(); ++chunk) note_chunk(state.terrain, chunk);
  }

  void note_chunk(const Chunks& terrain, int chunk) {
    const Pixel corner = terrain.corner_of(chunk);
    unseen.add(chunk, {corner,
                       {std::min(corner.x + Chunks::side, occupancy.space().x.size) - 1,
                        std::min(corner.y + Chunks::side, occupancy.space().y.size) - 1}});
  }
};

/// How far a particle is through its step, as in Legs.
struct Progress {
  std::uint32_t index;
  float now = 0, weight = 1;
  int rebounds = 0;
};

/// What one task's particles leave for the thread that may change the world.
struct FlightLog {
  std::vector<std::uint32_t> untraced;  ///< Scratch.
  std::vector<Progress> waiting;
  std::vector<ParticleId> resting;
  std::vector<std::uint32_t> ended;
  std::vector<Hit> hits;

  void clear() {
    waiting.clear();
    resting.clear();
    ended.clear();
    hits.clear();
  }
};

/// What the search for islands keeps.
struct Islands {
  struct Piece {
    Pixel seed;
    std::int64_t area;
    std::uint32_t land = none;  ///< The same for the pieces of one that floated before it was cut.
    bool is_anchored = false;   ///< By something unbreakable.
  };

  std::vector<Edge> shores;
  std::vector<std::pair<std::uint32_t, bool>> followed;  ///< For each of those, by its key.
  std::vector<Piece> pieces;
};

/// A solid pixel of a part.
struct SpritePixel {
  std::uint32_t part;
  Pixel pixel;
  MaterialIndex material;
  Vec2 offset;  ///< In the world's frame, from the point that was asked about.
};

/// The first solid pixel on a ray.
struct Sighting {
  double fraction;
  Pixel pixel, face;   ///< The face is zero if the ray starts inside.
  std::uint32_t part;  ///< Whose bitmap they are in; `none` for the terrain.
};

struct WorldImpl {
  State state;
  Ground ground{state};
  Events events;

  std::unique_ptr<TaskSystem> threads;
  Execution execution;
  double hit_speed = 0;

  // Scratch.
  Travel travel;
  Islands islands;
  std::vector<FlightLog> flight_logs;
  std::vector<std::uint32_t> holed, torn;
  std::vector<Pixel> pixels;
  std::vector<Pixel> removed;              ///< From the terrain, since sleepers were last woken.
  std::vector<std::uint8_t> near_sprites;  ///< From Grid::mark_surroundings.
  std::vector<int> chunks;
  std::vector<Rect> rects;

  const Space& space() const { return state.rules.space; }
  double scale() const { return state.rules.scale; }
  Vec2 gravity() const { return state.rules.gravity * scale(); }
  Vec2 in_meters(Point p) const { return to_vec(p) / scale(); }
  /// Throws for a place that is too far out.
  Point checked_point(Vec2 position, const char* name) const;
  /// Likewise for a speed. Returns it in pixels a second.
  Vec2 checked_velocity(Vec2 velocity) const {
    require_within({velocity.x, velocity.y, 0}, max_speed, "velocity");
    return velocity * scale();
  }
  void require_material(MaterialIndex material, const char* name) const;
  void require_bitmap(const Bitmap& bitmap, int max_side) const;
  double pixel_volume() const { return 1 / (scale() * scale() * scale()); }
  double pixel_mass(MaterialIndex m) const { return state.materials[m].density * pixel_volume(); }
  /// In kg·pixels/s.
  double toughness(MaterialIndex m) const {
    return state.materials[m].penetration_impulse * scale();
  }
  /// With no restitution if they close slowly.
  ContactMaterial mixed(MaterialIndex a, MaterialIndex b, double closing) const {
    ContactMaterial contact = mix(state.materials[a], state.materials[b]);
    contact.static_friction = math::max(contact.static_friction, contact.dynamic_friction);
    if (closing < bounce_speed * scale()) contact.restitution = 0;
    return contact;
  }

  // terrain/editing.cpp. Pixels may lie anywhere, unless they must be solid.

  MaterialIndex material_at(Pixel p) const {
    p = space().wrapped(p);
    return space().holds(p) ? state.terrain.at(p) : air;
  }
  bool is_breakable(Pixel p) const { return toughness(material_at(p)) < forever; }
  void set_pixel(Pixel p, MaterialIndex material);
  /// Takes a solid pixel out, and notes whether that may have cut an island off.
  void cut_pixel(Pixel p);
  /// The same, for one that a thing moving at `velocity` has spent this impulse on.
  void knock_out(Pixel p, Vec2 velocity, double impulse);
  /// Brings the clearances up to date, and wakes sleepers whose ground has gone.
  void finish_edits();

  /// For a ray of at most `max_stride`, among the terrain and the parts that `counts` accepts.
  std::optional<Sighting> first_solid(Point from, Vec2 way,
                                      FunctionRef<bool(std::uint32_t)> counts) const;

  // particles/

  void add_debris(Point position, Vec2 velocity, MaterialIndex material);
  /// Solid terrain, or the walls that keep debris in.
  bool blocks_debris(Pixel p) const { return is_fence(p) || ground.occupancy.is_solid(p); }
  bool is_fence(Pixel p) const {
    return (!space().x.wraps && !space().x.holds(p.x)) ||
           (!space().y.wraps && unsigned(p.y) >= unsigned(space().y.size + outer_margin));
  }
  /// The nearest open pixel in a straight line that passes nothing unbreakable.
  std::optional<Pixel> way_out(Pixel p) const;

  // sprites/

  std::uint32_t index_of(SpriteId id) const { return state.sprite_ids.index_of(id, "sprite"); }
  std::uint32_t body_of(SpriteId id) const { return state.sprites[index_of(id)].body; }
  bool is_body(std::uint32_t index) const { return state.sprites[index].body == index; }
  std::uint32_t attachment_of(SpriteId id) const {
    if (is_body(index_of(id))) throw Error("the sprite is not an attachment");
    return id.index;
  }
  /// Whether a part is `top`, or hangs from it.
  bool is_under(std::uint32_t part, std::uint32_t top) const {
    while (part != top && part != none) part = state.sprites[part].parent;
    return part == top;
  }
  /// Of a part with all that hangs from it, in its body's frame.
  struct Heft {
    double mass = 0, inertia = 0, reach = 0;
    Vec2 center{};
  };
  Heft heft_of(std::uint32_t top) const;
  /// Throws unless a sprite of this shape can be added. Returns its mass.
  double checked_mass(ShapeId shape, std::optional<double> mass) const;
  /// A body of one part, at rest.
  std::uint32_t make_sprite(std::shared_ptr<Shape> shape, const Frame& frame, double mass);
  void forget_contacts(std::uint32_t body);
  /// With its attachments.
  void destroy_sprite(std::uint32_t part);
  /// Moves a body there at once.
  void place(std::uint32_t body, const Frame& frame);
  /// After a body's parts have changed. They keep their places and their motion.
  void reweigh(std::uint32_t body);
  /// From a body's centre of mass.
  Vec2 arm_to(std::uint32_t body, Point point) const {
    return space().between(state.sprites[body].frame.origin, point) - state.sprites[body].lean();
  }
  /// Whether a part would have an atom inside terrain.
  bool is_buried(std::uint32_t part, const Frame& frame) const;
  bool has_sprite_at(Pixel p) const;
  /// Those in `mask` that may reach into a box, in order.
  std::vector<std::uint32_t> bodies_in(const Box& box, Layers mask, SpriteId ignored) const;
  void for_each_sprite_pixel(std::uint32_t body, Point center, double radius,
                             FunctionRef<void(const SpritePixel&)> visit) const;
  /// Takes a pixel out of a part. All else about the part waits for break_sprites().
  void hole(std::uint32_t part, Pixel p);
  /// Makes an attachment a body of its own.
  void release(std::uint32_t part);
  /// Notes the joint that an impulse on a part breaks, if any does.
  void strain(std::uint32_t part, Vec2 impulse);
  void wake(std::uint32_t body);

  // The stages of a step, in order.

  void drop_islands();
  void settle_debris();
  void unbury_sprites();
  void begin_journeys(double dt);
  void move_joints();
  void push_limbs();
  void solve_rests();
  void move_sprites();
  void let_sleep();
  void move_particles(double dt);
  void break_sprites();
  void drop_strays();
  void index_bodies();
};

/// Gives a world a copy of a state, in place of its own.
void adopt(WorldImpl& world, const State& saved);

struct WorldAccess {
  static WorldImpl& impl(const World& world) { return *world.impl_; }
};

}  // namespace keel::pixel
