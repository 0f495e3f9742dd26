// Turns debris that has stopped back into terrain. It happens before anything moves, so that a
// particle which it buries has the rest of the step to get out.
#include "pixel/particles/drift.h"
#include "pixel/world_impl.h"

namespace keel::pixel {
namespace {

constexpr int max_roll = 32;      ///< Pixels in one step.
constexpr int max_escape = 1024;  ///< Pixels that a buried particle looks for air.

Pixel down_of(Vec2 gravity) {
  if (math::abs(gravity.x) > math::abs(gravity.y)) return {gravity.x < 0 ? -1 : 1, 0};
  return {0, gravity.y < 0 ? -1 : gravity.y > 0};
}

bool is_open(const WorldImpl& world, Pixel p) {
  const Pixel at = world.space().wrapped(p);
  return !world.blocks_debris(at) && !(world.space().holds(at) && world.ground.marks.has(at));
}

/// Rolls a grain down any slope steeper than 45°. Returns whether it comes to rest.
bool roll(const WorldImpl& world, Pixel& p, Pixel down, bool left_first) {
  if (down == Pixel{}) return true;
  const Pixel first = left_first ? Pixel{down.y, -down.x} : Pixel{-down.y, down.x};
  for (int moves = 0, fallen = 0; moves < max_roll && fallen < 3; ++moves) {
    fallen = is_open(world, p + down) ? fallen + 1 : 0;
    const auto leads_down = [&](Pixel to) {
      return is_open(world, to) && is_open(world, to + down) && !world.has_sprite_at(to + down);
    };
    if (fallen > 0) {
      p = p + down;
    } else if (leads_down(p + first)) {
      p = p + first;
    } else if (leads_down(p - first)) {
      p = p - first;
    } else {
      return true;
    }
  }
  return false;
}

/// For a grain inside a sprite: the nearest pixel beyond it, to either side or a little above.
Pixel beside_sprites(const WorldImpl& world, Pixel p, Pixel down) {
  std::array<Pixel, 2> ends{p, p};
  const std::array<Pixel, 2> ways{{{down.y, -down.x}, {-down.y, down.x}}};
  for (int distance = 0; distance < max_roll; ++distance) {
    for (int side = 0; side < 2; ++side) {
      Pixel& end = ends[side];
      const Pixel next = is_open(world, end + ways[side]) ? end + ways[side] : end - down;
      if (!is_open(world, next)) continue;
      end = next;
      if (!world.has_sprite_at(end) && !world.has_sprite_at(end + down)) return end;
    }
  }
  return ends[0];
}

/// Debris piles around a spent bullet, and not onto its pixel.
void mark_spent_particles(WorldImpl& world) {
  ParticlePool& pool = world.state.particles;
  LaneList still;
  for (std::size_t index = 0; index < pool.block_count(); ++index) {
    const ParticleBlock& block = pool.block(index);
    list_still(block, world.execution.simd, still);
    for (const int i : still) {
      const Pixel at = pixel_of({block.x[i], block.y[i]});
      if (block.traits[i].mass > 0 && world.space().holds(at)) world.ground.marks.add(at);
    }
  }
}

}  // namespace

std::optional<Pixel> WorldImpl::way_out(Pixel p) const {
  std::array<bool, 4> barred{};
  for (int distance = 1; distance <= max_escape; ++distance) {
    for (int i = 0; i < 4; ++i) {
      if (barred[i]) continue;
      const Pixel to = p + Pixel{sides[i].x * distance, sides[i].y * distance};
      if (is_open(*this, to)) return to;
      barred[i] = is_fence(to) || !is_breakable(to);
    }
  }
  return {};
}

void WorldImpl::settle_debris() {
  ParticlePool& pool = state.particles;
  std::erase_if(state.resting, [&](ParticleId id) {  // A blast may have moved it since.
    return !pool.contains(id) || pool.get(id.index).velocity != Vec2{};
  });
  if (state.resting.empty()) return;
  mark_spent_particles(*this);
  const Pixel down = down_of(gravity());
  for (const ParticleId id : state.resting) {
    const Particle grain = pool.get(id.index);
    std::optional<Pixel> at = pixel_of(grain.position);
    if (!is_open(*this, *at)) at = way_out(*at);
    if (!at) continue;
    if (has_sprite_at(*at)) at = beside_sprites(*this, *at, down);
    const bool rests = roll(*this, *at, down, scatter(state.time.count() + id.index) < 0.5);
    const Pixel place = space().wrapped(*at);
    if (!rests || has_sprite_at(place)) {
      pool.set_motion(id.index, center_of(place), {}, grain.life);
    } else if (space().holds(place)) {
      set_pixel(place, grain.material);
      pool.remove(id.index);
    }
  }
  state.resting.clear();
  ground.marks.clear();
}

}  // namespace keel::pixel
