// Updates of sprites and of terrain.
#include "save/formats/pixel.h"

#include "keel/updates.h"
#include "pixel/world_impl.h"
#include "save/codec/envelope.h"

namespace keel {
namespace save {

struct TerrainUpdate {
  struct Patch {
    pixel::Pixel corner{};
    pixel::Bitmap bitmap{};
  };

  pixel::Space space{};
  std::vector<Patch> patches{};
};

struct SpriteUpdate {
  struct Part {
    pixel::SpriteId id{};
    pixel::Sprite sprite{};
    pixel::Joint joint{};
    std::shared_ptr<pixel::Shape> shape{};
  };
  struct Move {
    pixel::SpriteId id{};
    pixel::Frame frame{};
    pixel::Vec2 velocity{};
    double spin = 0;
  };

  Time time{};
  pixel::Space space{};
  std::vector<Move> moves{};
  std::vector<std::vector<Part>> bodies{};  ///< Each part comes after its parent.
};

KEEL_FIELDS(TerrainUpdate::Patch, corner, bitmap)
KEEL_FIELDS(TerrainUpdate, space, patches)
KEEL_FIELDS(SpriteUpdate::Part, id, sprite, joint, shape)
KEEL_FIELDS(SpriteUpdate::Move, id, frame, velocity, spin)
KEEL_FIELDS(SpriteUpdate, time, space, moves, bodies)

namespace {

void require_same_space(const pixel::WorldImpl& world, const pixel::Space& space) {
  if (world.space() != space)
    throw Error("the update is for a terrain of another size or wrapping");
}

void check(const SpriteUpdate& update, const pixel::State& state) {
  std::vector<std::uint32_t> all;
  for (const auto& parts : update.bodies) {
    require(!parts.empty(), "sprites");
    const std::size_t first = all.size();
    for (std::size_t i = 0; i < parts.size(); ++i) {
      const auto& [id, sprite, joint, shape] = parts[i];
      require(is_claimable(id) && id.index < pixel::no_owner && shape != nullptr &&
                  sprite.body == parts[0].id.index &&
                  sprite.next_part == (i + 1 < parts.size() ? parts[i + 1].id.index : none) &&
                  (i == 0 ? sprite.parent == none
                          : std::count(all.begin() + first, all.end(), sprite.parent) == 1),
              "sprites");
      complete_shape(*shape, state);
      all.push_back(id.index);
    }
  }
  std::ranges::sort(all);
  require(rises(all), "sprites");
}

}  // namespace
}  // namespace save

std::string export_terrain(const pixel::World& world, std::span<const pixel::Rect> rects) {
  save::TerrainUpdate update{pixel::WorldAccess::impl(world).space()};
  for (const pixel::Rect& rect : rects)
    update.patches.push_back({{rect.x, rect.y}, world.terrain(rect)});
  return save::sealed(Contents::terrain, update);
}

void apply_terrain(pixel::World& world, std::string_view bytes) {
  const FloatMode mode;
  pixel::WorldImpl& impl = pixel::WorldAccess::impl(world);
  const auto update = save::unsealed<save::TerrainUpdate>(Contents::terrain, bytes);
  save::require_same_space(impl, update.space);
  for (const auto& [corner, bitmap] : update.patches) {
    impl.require_bitmap(bitmap, pixel::max_terrain_side);
    require_within({double(corner.x), double(corner.y), 0}, 1e9, "a rectangle's corner");
  }
  for (const auto& [corner, bitmap] : update.patches) {
    for (int y = 0; y < bitmap.height; ++y) {
      for (int x = 0; x < bitmap.width; ++x) {
        const pixel::Pixel p = impl.space().wrapped(corner + pixel::Pixel{x, y});
        if (impl.space().holds(p) && impl.material_at(p) != bitmap(x, y))
          impl.set_pixel(p, bitmap(x, y));
      }
    }
  }
  impl.finish_edits();
}

std::string export_sprites(const pixel::World& world, std::span<const pixel::SpriteId> sprites,
                           Detail detail) {
  const pixel::WorldImpl& impl = pixel::WorldAccess::impl(world);
  const pixel::State& state = impl.state;
  std::vector<std::uint32_t> bodies;
  for (const pixel::SpriteId sprite : sprites) bodies.push_back(impl.body_of(sprite));
  std::ranges::sort(bodies);
  bodies.erase(std::unique(bodies.begin(), bodies.end()), bodies.end());

  save::SpriteUpdate update{state.time, impl.space()};
  for (const std::uint32_t body : bodies) {
    if (const pixel::Sprite& sprite = state.sprites[body]; detail == Detail::motion) {
      update.moves.push_back(
          {state.sprite_ids.id(body), sprite.frame, sprite.motion.velocity, sprite.motion.spin});
      continue;
    }
    auto& parts = update.bodies.emplace_back();
    for (std::uint32_t part = body; part != none; part = state.sprites[part].next_part) {
      parts.push_back(
          {state.sprite_ids.id(part), state.sprites[part], state.joints[part], state.shapes[part]});
    }
  }
  return save::sealed(Contents::sprites, update);
}

Applied<pixel::SpriteId> apply_sprites(pixel::World& world, std::string_view bytes) {
  const FloatMode mode;
  pixel::WorldImpl& impl = pixel::WorldAccess::impl(world);
  pixel::State& state = impl.state;
  const auto update = save::unsealed<save::SpriteUpdate>(Contents::sprites, bytes);
  save::require_same_space(impl, update.space);
  save::blaming_contents([&] { save::check(update, state); });

  Applied<pixel::SpriteId> applied{update.time};
  for (const auto& [id, frame, velocity, spin] : update.moves) {
    if (!state.sprite_ids.contains(id) || !impl.is_body(id.index)) continue;
    impl.wake(id.index);
    pixel::Sprite& sprite = state.sprites[id.index];
    impl.place(id.index, frame);
    sprite.wanted_flip = frame.flip;
    sprite.motion.velocity = velocity;
    sprite.motion.spin = spin;
  }
  if (update.bodies.empty()) return applied;

  const std::vector<pixel::SpriteId> before = world.sprites();
  for (const auto& parts : update.bodies) {
    for (const auto& part : parts) {
      if (!state.sprite_ids.contains(part.id)) applied.added.push_back(part.id);
    }
  }
  for (const auto& parts : update.bodies) {
    for (const auto& part : parts) {
      if (save::is_live(state.sprite_ids, part.id.index)) impl.destroy_sprite(part.id.index);
    }
    for (const auto& [id, sprite, joint, shape] : parts) {
      state.sprite_ids.claim(id);
      state.sprites.resize(state.sprite_ids.size());
      state.joints.resize(state.sprite_ids.size());
      state.shapes.resize(state.sprite_ids.size());
      state.sprites[id.index] = sprite;
      state.sprites[id.index].next_sleeper = none;
      state.joints[id.index] = joint;
      state.shapes[id.index] = shape;
    }
    impl.place(parts[0].id.index, parts[0].sprite.frame);
  }
  for (const pixel::SpriteId id : before) {
    if (!state.sprite_ids.contains(id)) applied.ousted.push_back(id);
  }
  return applied;
}

}  // namespace keel
