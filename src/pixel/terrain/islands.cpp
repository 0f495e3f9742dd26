// Finds the terrain that has been cut off, and drops it.
//
// From each cut it follows the edge of the solid beside it. An edge that closes around its solid
// without meeting the map's own is that of a piece. This costs in proportion to outlines, not
// areas.
#include <tuple>
#include <utility>

#include "pixel/edge.h"
#include "pixel/sprites/fragments.h"

namespace keel::pixel {
namespace {

/// What following an edge finds. Its pixels are not wrapped.
struct Loop {
  bool is_closed = false;  ///< Else it met the map's edge, or is too large to be a sprite's.
  std::int64_t area = 0;   ///< Negative around a hollow.
  Pixel leftmost{};
};

/// Calls may_pass(edge) at each face, and gives up if that returns false.
template <class Solid, class MayPass>
Loop follow(const Space& space, const Edge& start, const Solid& solid, const MayPass& may_pass) {
  // On a wrapping axis, a piece must not be so wide that it could meet itself.
  const auto limit = [](const Axis& axis) {
    return axis.wraps ? std::min(max_sprite_side, axis.size - 2) : max_sprite_side;
  };
  const Pixel most{limit(space.x), limit(space.y)};
  Loop loop{.leftmost = start.pixel};
  Box box{start.pixel, start.pixel};
  Edge edge = start;
  do {
    const Pixel p = edge.pixel;
    box = joined(box, {p, p});
    if (box.high.x - box.low.x >= most.x || box.high.y - box.low.y >= most.y ||
        !space.holds(space.wrapped(p + edge.face)) || !may_pass(edge)) {
      return {};
    }
    loop.area += std::int64_t{edge.face.y} * (edge.end().y - start.pixel.y);
    if (std::tie(p.x, p.y) < std::tie(loop.leftmost.x, loop.leftmost.y)) loop.leftmost = p;
    edge = edge.after(edge.turn(solid));
  } while (edge != start);
  loop.is_closed = true;
  return loop;
}

std::uint32_t key_of(Pixel p) { return std::uint32_t(p.y) * max_terrain_side + p.x; }

std::uint32_t key_of(const Space& space, const Edge& edge) {
  const auto side = std::uint32_t(std::ranges::find(sides, edge.face) - sides);
  return key_of(space.wrapped(edge.pixel)) * 4 + side;
}

/// Lists the open faces beside the cuts, in the order of the cuts.
void list_shores(WorldImpl& world) {
  const Space& space = world.space();
  Islands& islands = world.islands;
  islands.shores.clear();
  islands.followed.clear();
  for (const Pixel cut : world.state.cuts) {
    const Window window = world.ground.occupancy.bits().window(cut);
    for (int i = 0; i < 8; ++i) {
      const Pixel open = i % 2 == 0 ? Pixel{} : ring[i - 1];
      if (!window.has(ring[i]) || window.has(open)) continue;
      const Edge shore = Edge::clockwise(space.wrapped(cut + ring[i]), open - ring[i]);
      islands.shores.push_back(shore);
      islands.followed.emplace_back(key_of(space, shore), false);
      world.ground.marks.add(shore.pixel);
    }
  }
  std::ranges::sort(islands.followed);
}

/// Of the land that a piece was part of before the cuts.
Loop former_outline(const WorldImpl& world, Pixel p) {
  const Space& space = world.space();
  const auto was_solid = [&](Pixel q) {
    q = space.wrapped(q);
    return space.holds(q) && (world.ground.occupancy.is_solid(q) || world.ground.cuts.has(q));
  };
  // The first edge to the left may be that of a hollow. The outline is then further on.
  for (const int last = p.x - max_sprite_side; p.x > last;) {
    if (was_solid(p - Pixel{1, 0})) {
      --p.x;
      continue;
    }
    const Loop loop =
        follow(space, Edge::clockwise(p, {-1, 0}), was_solid, [](auto&) { return true; });
    if (!loop.is_closed || loop.area > 0) return loop;
    p = loop.leftmost;
  }
  return {};
}

void list_pieces(WorldImpl& world) {
  const Space& space = world.space();
  Islands& islands = world.islands;
  const auto solid = [&](Pixel p) { return world.ground.occupancy.is_solid(p); };
  // A face that was followed before is on an edge that has been dealt with.
  const auto is_new = [&](const Edge& edge) {
    if (!world.ground.marks.has(space.wrapped(edge.pixel))) return true;
    const std::pair wanted{key_of(space, edge), false};
    const auto found = std::ranges::lower_bound(islands.followed, wanted.first, {},
                                                &std::pair<std::uint32_t, bool>::first);
    if (found == islands.followed.end() || found->first != wanted.first) return true;
    return !std::exchange(found->second, true);
  };
  islands.pieces.clear();
  for (const Edge& shore : islands.shores) {
    const Loop loop = follow(space, shore, solid, is_new);
    if (!loop.is_closed || loop.area < 0) continue;
    Islands::Piece piece{space.wrapped(loop.leftmost), loop.area};
    if (loop.area >= min_fragment) {
      const Loop whole = former_outline(world, piece.seed);
      if (whole.is_closed) piece.land = key_of(space.wrapped(whole.leftmost));
    }
    islands.pieces.push_back(piece);
  }
  world.ground.marks.clear();
}

/// Lists a piece's pixels, as offsets from its seed. Returns false if any is unbreakable.
bool gather(WorldImpl& world, Pixel seed) {
  Marks& seen = world.ground.marks;
  std::vector<Pixel>& found = world.pixels;
  found.assign(1, {});
  seen.add(seed);
  bool is_loose = true;
  for (std::size_t i = 0; i < found.size() && is_loose; ++i) {
    const Pixel at = found[i];
    is_loose = world.is_breakable(seed + at);
    const Window window = world.ground.occupancy.bits().window(seed + at);
    for (const Pixel side : ring) {
      const Pixel p = world.space().wrapped(seed + at + side);
      if (!window.has(side) || seen.has(p)) continue;
      seen.add(p);
      found.push_back(at + side);
    }
  }
  seen.clear();
  return is_loose;
}

/// Returns whether it was loose.
bool drop(WorldImpl& world, Pixel seed) {
  if (!gather(world, seed)) return false;
  const auto material = [&](Pixel p) { return world.material_at(seed + p); };
  const std::uint32_t index =
      make_fragment(world, world.pixels, material, {.frame = {{seed.x * unit, seed.y * unit}}});
  for (const Pixel p : world.pixels) world.set_pixel(seed + p, air);
  if (index != none) {
    world.state.sprites[index].is_rubble = 1;
    world.state.news.fragments.push_back({world.state.sprite_ids.id(index), {}});
  }
  return true;
}

}  // namespace

void WorldImpl::drop_islands() {
  if (state.cuts.empty()) return;
  list_shores(*this);
  list_pieces(*this);
  // Of land that floated already, the largest piece floats on, unless another was what held it up.
  std::vector<Islands::Piece>& pieces = islands.pieces;
  const auto is_kept_back = [&](const Islands::Piece& piece) {
    return piece.land != none && std::ranges::none_of(pieces, [&](const Islands::Piece& other) {
             return other.land == piece.land &&
                    (other.area > piece.area || (other.area == piece.area && &other < &piece));
           });
  };
  for (Islands::Piece& piece : pieces) {
    if (!is_kept_back(piece)) piece.is_anchored = !drop(*this, piece.seed);
  }
  for (const Islands::Piece& piece : pieces) {
    const auto holds_it = [&](const auto& other) {
      return other.is_anchored && other.land == piece.land;
    };
    if (is_kept_back(piece) && std::ranges::any_of(pieces, holds_it)) drop(*this, piece.seed);
  }
  state.cuts.clear();
  ground.cuts.clear();
}

}  // namespace keel::pixel
