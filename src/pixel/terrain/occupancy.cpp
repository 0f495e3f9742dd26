#include "pixel/terrain/occupancy.h"

#include <array>

namespace keel::pixel {
namespace {

constexpr int tiles_across = Chunks::side / 8;
static_assert(tiles_across == 8 && Occupancy::max_clearance == tiles_across + 1);

/// Cuts a range down to the terrain. Returns false if it crosses a seam.
bool clip(const Axis& axis, int& low, int& high) {
  if (axis.wraps) return axis.holds(low) && axis.holds(high);
  low = std::clamp(low, 0, axis.size - 1);
  high = std::clamp(high, 0, axis.size - 1);
  return true;
}

}  // namespace

Occupancy::Occupancy(const Space& space, const Chunks& chunks)
    : columns_(chunks.columns()),
      rows_(chunks.rows()),
      row_length_(columns_ * tiles_across),
      bits_(space, {columns_ * Chunks::side, rows_ * Chunks::side}),
      clearances_(std::size_t(chunks.count()) * 64 + 3, max_clearance),
      used_tiles_(chunks.count()),
      is_stale_(chunks.count()) {
  stale_.reserve(chunks.count());
  for (int index = 0; index < chunks.count(); ++index) read_chunk(chunks, index);
  refresh();
}

bool Occupancy::is_clear(const Box& box) const {
  auto [low, high] = box;
  if (!clip(space().x, low.x, high.x) || !clip(space().y, low.y, high.y)) return false;
  const Pixel first{low.x >> 3, low.y >> 3}, last{high.x >> 3, high.y >> 3};
  const Pixel middle{(first.x + last.x) / 2, (first.y + last.y) / 2};
  const int clearance = clearances_[middle.y * row_length_ + middle.x];
  if (clearance > std::max(last.x - middle.x, last.y - middle.y)) return true;
  if (clearance < std::min(middle.x - first.x, middle.y - first.y)) return false;

  const std::uint32_t left = (0xffu << (low.x & 7) & 0xff) * 0x0101'0101u;
  const std::uint32_t right = (0xffu >> (7 - (high.x & 7))) * 0x0101'0101u;
  for (int row = low.y >> 2; row <= high.y >> 2; ++row) {
    const std::uint32_t* cells = bits_.cell_at({0, row * 4});
    std::uint32_t found = cells[first.x] & left & (first.x == last.x ? right : ~0u);
    for (int x = first.x + 1; x <= last.x; ++x) found |= cells[x] & (x == last.x ? right : ~0u);
    if (row == low.y >> 2) found &= ~0u << 8 * (low.y & 3);
    if (row == high.y >> 2) found &= ~0u >> 8 * (3 - (high.y & 3));
    if (found != 0) return false;
  }
  return true;
}

bool Occupancy::find_solid(Path& path) const {
  while (path.steps_left() > 0) {
    const Pixel p = space().wrapped(path.pixel());
    int free = space().holds(p) ? (clearances_[tile_of(p)] - 1) * 8 : 0;
    if (space().x.wraps) free = std::min({free, p.x, space().x.size - 1 - p.x});
    if (space().y.wraps) free = std::min({free, p.y, space().y.size - 1 - p.y});
    path.skip(std::clamp(free + 1, 1, path.steps_left()));
    if (is_solid(path.pixel())) return true;
  }
  return false;
}

void Occupancy::set(Pixel p, bool solid) {
  bits_.set(p, solid);
  note_tile(p);
}

void Occupancy::read_chunk(const Chunks& chunks, int index) {
  const Chunks::Chunk& chunk = chunks.chunk(index);
  const Pixel corner = chunks.corner_of(index);
  for (int y = 0; y < Chunks::side; y += 4) {
    for (int x = 0; x < Chunks::side; x += 8) {
      std::uint32_t cell = 0;
      for (int row = 0; row < 4; ++row) {
        const MaterialIndex* pixels = &chunk[(y + row) * Chunks::side + x];
        for (int i = 0; i < 8; ++i) cell |= std::uint32_t{pixels[i] != air} << (row * 8 + i);
      }
      bits_.cell(corner + Pixel{x, y}) = cell;
      if (y % 8 != 0) note_tile(corner + Pixel{x, y});
    }
  }
}

void Occupancy::note_tile(Pixel p) {
  const bool used = (*bits_.cell_at({p.x, p.y & ~4}) | *bits_.cell_at({p.x, p.y | 4})) != 0;
  const Pixel chunk{p.x >> Chunks::side_bits, p.y >> Chunks::side_bits};
  std::uint64_t& tiles = used_tiles_[chunk.y * columns_ + chunk.x];
  const std::uint64_t bit = std::uint64_t{1} << ((p.y >> 3 & 7) * 8 + (p.x >> 3 & 7));
  if (used == ((tiles & bit) != 0)) return;
  tiles ^= bit;
  for (int y = std::max(chunk.y - 1, 0); y <= std::min(chunk.y + 1, rows_ - 1); ++y) {
    for (int x = std::max(chunk.x - 1, 0); x <= std::min(chunk.x + 1, columns_ - 1); ++x) {
      if (is_stale_[y * columns_ + x] == 0) stale_.push_back(y * columns_ + x);
      is_stale_[y * columns_ + x] = 1;
    }
  }
}

void Occupancy::refresh() {
  for (const int chunk : stale_) {
    measure(chunk);
    is_stale_[chunk] = 0;
  }
  stale_.clear();
}

/// Spreads the used tiles of a chunk and its neighbours outwards, a tile at a time, and counts how
/// long each of its own stays empty.
void Occupancy::measure(int chunk) {
  const Pixel at{chunk % columns_, chunk / columns_};
  std::array<std::uint32_t, 24> rows{};
  for (int y = std::max(at.y - 1, 0); y <= std::min(at.y + 1, rows_ - 1); ++y) {
    for (int x = std::max(at.x - 1, 0); x <= std::min(at.x + 1, columns_ - 1); ++x) {
      for (int row = 0; row < 8; ++row) {
        const auto bits = std::uint32_t(used_tiles_[y * columns_ + x] >> 8 * row & 0xff);
        rows[(y - at.y + 1) * 8 + row] |= bits << (x - at.x + 1) * 8;
      }
    }
  }
  std::array<std::uint64_t, 8> counts{};  // A byte for each tile.
  for (int round = 0; round < max_clearance; ++round) {
    for (int row = 0; row < 8; ++row) {
      constexpr std::uint64_t ones = 0x0101'0101'0101'0101;
      const std::uint64_t apart = (~rows[8 + row] >> 8 & 0xff) * ones & 0x8040'2010'0804'0201;
      counts[row] += (apart + 0x7f * ones) >> 7 & ones;
    }
    const auto before = rows;
    for (int row = 1; row < 23; ++row) {
      const std::uint32_t column = before[row - 1] | before[row] | before[row + 1];
      rows[row] = column | column << 1 | column >> 1;
    }
  }
  for (int row = 0; row < 8; ++row) {
    std::uint8_t* tiles = &clearances_[(at.y * 8 + row) * row_length_ + at.x * 8];
    for (int i = 0; i < 8; ++i) tiles[i] = std::uint8_t(counts[row] >> 8 * i);
  }
}

}  // namespace keel::pixel
