// Checks a pixel world that has been read, and builds its sprites' atoms.
#include "save/formats/pixel.h"

#include "core/checks.h"
#include "core/materials.h"
#include "pixel/world_impl.h"
#include "save/format.h"

namespace keel::save {
namespace {

using pixel::State;

void check_terrain(State& state) {
  using pixel::Chunks;
  const pixel::Space& space = state.rules.space;
  require_between(space.x.size, 1, pixel::max_terrain_side, "the terrain's width");
  require_between(space.y.size, 1, pixel::max_terrain_side, "the terrain's height");
  const auto [columns, rows, pages] = state.terrain.members();
  require(columns == (space.x.size - 1) / Chunks::side + 1 &&
              rows == (space.y.size - 1) / Chunks::side + 1,
          "terrain's sizes");
  std::size_t count = 0;
  for (const auto& page : pages) {
    require(page != nullptr, "terrain's pages");
    for (const auto& chunk : *page) {
      require((chunk != nullptr) == (count++ < std::size_t(state.terrain.count())), "chunks");
      require(chunk == nullptr || std::ranges::max(*chunk) < state.materials.size(),
              "terrain and materials");
    }
  }
  require(count >= std::size_t(state.terrain.count()), "terrain's pages");
  for (const pixel::Pixel cut : state.cuts) require(space.holds(cut), "cuts");
}

void check_particles(State& state) {
  pixel::ParticlePool& pool = state.particles;
  const auto [blocks, size, count, first_free] = pool.members();
  require(size <= blocks.size() * pixel::batch_size &&
              std::count(blocks.begin(), blocks.end(), nullptr) == 0,
          "particles");
  std::size_t used = 0, free = 0;
  for (std::uint32_t i = 0; i < blocks.size() * pixel::batch_size; ++i) {
    const pixel::Particle particle = pool.get(i);
    require(pool.in_use(i) ? i < size : particle.life == 0, "particles");
    if (!pool.in_use(i)) continue;
    ++used;
    const std::uint16_t owner = particle.traits.owner;
    require(particle.material < state.materials.size() &&
                (owner == pixel::no_owner || owner < state.sprites.size()),
            "particles");
  }
  for (std::uint32_t i = first_free; i != none; i = std::uint32_t(pool.get(i).position.x)) {
    require(i < size && !pool.in_use(i) && ++free <= size, "free particles");
  }
  require(used == count && used + free == size, "particles");
}

void check_sprites(const State& state) {
  const Slots<pixel::SpriteId>& ids = state.sprite_ids;
  require(is_sound(state.shape_ids) && have_size(state.shape_ids.size(), state.library) &&
              is_sound(ids) && have_size(ids.size(), state.sprites, state.joints, state.shapes),
          "sprites");
  for (std::uint32_t i = 0; i < state.library.size(); ++i) {
    require(state.shape_ids.in_use(i) == (state.library[i] != nullptr), "shapes");
  }
  std::vector<bool> is_listed(ids.size()), is_followed(ids.size());
  for (std::uint32_t body = 0; body < ids.size(); ++body) {
    require(ids.in_use(body) == (state.shapes[body] != nullptr), "sprites and shapes");
    const pixel::Sprite& sprite = state.sprites[body];
    if (const std::uint32_t next = sprite.next_sleeper; next != none) {
      require(is_live(ids, next) && state.sprites[next].is_asleep() && !is_followed[next],
              "sleepers");
      is_followed[next] = true;
    }
    if (!ids.in_use(body) || sprite.parent != none) continue;
    require_between(sprite.reach, 0, 2 * pixel::max_reach, "a sprite's reach");
    for (std::uint32_t part = body; part != none; part = state.sprites[part].next_part) {
      require(is_live(ids, part) && !is_listed[part] && state.sprites[part].body == body, "actors");
      const std::uint32_t parent = state.sprites[part].parent;
      require(part == body || (parent < ids.size() && is_listed[parent]), "actors");
      is_listed[part] = true;
    }
  }
  require(std::size_t(std::ranges::count(is_listed, true)) == ids.count(), "actors");
  for (const pixel::PairKey pair : state.overlapping) {
    require(pair >> 32 < ids.size() && std::uint32_t(pair) < ids.size(), "overlaps");
  }
}

}  // namespace

void complete_shape(pixel::Shape& shape, const State& state) {
  if (shape.hash != 0) return;
  const pixel::Bitmap& bitmap = shape.bitmap;
  require_between(bitmap.width, 1, pixel::max_sprite_side, "a sprite's width");
  require_between(bitmap.height, 1, pixel::max_sprite_side, "a sprite's height");
  require(bitmap.pixels.size() == std::size_t(bitmap.width) * bitmap.height, "sprites' sizes");
  const pixel::MaterialIndex highest = std::ranges::max(bitmap.pixels);
  require(highest != pixel::air && highest < state.materials.size() && shape.layout.spacing > 0 &&
              extent(shape.origin) <= pixel::max_reach,
          "sprites' pixels");
  const pixel::Vec2 center = shape.center;
  shape.rebuild(state.materials);
  shape.center = center;  // Exactly zero in a new shape, which weighing would round.
}

const Type& Format<pixel::World>::type() { return type_of<State>(); }

const State& Format<pixel::World>::state(const pixel::World& world) {
  return pixel::WorldAccess::impl(world).state;
}

void Format<pixel::World>::install(State state, pixel::World& world) {
  require_between(state.rules.scale, 0.01, 10'000, "pixels_per_meter");
  require(state.time >= Time::zero() && state.materials.size() <= 256, "rules");
  for (std::size_t i = 1; i < state.materials.size(); ++i) check(state.materials[i]);
  check_terrain(state);
  check_sprites(state);
  check_particles(state);
  for (const auto* list : {&state.library, &state.shapes}) {
    for (const auto& shape : *list) {
      if (shape != nullptr) complete_shape(*shape, state);
    }
  }
  adopt(pixel::WorldAccess::impl(world), state);
}

std::optional<std::uint32_t> Format<pixel::World>::owner(const State& /*state*/,
                                                         std::string_view list, std::size_t item) {
  if (list == "sprites" || list == "joints" || list == "shapes") return item;
  return {};
}

}  // namespace keel::save
