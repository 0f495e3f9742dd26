// Heights across a patch, for drawing. The waves are those that a query sums, with a point in each
// lane and one mark or band at a time.
#include <vector>

#include "core/checks.h"
#include "core/parallel.h"
#include "core/targets.h"
#include "water/waves/coast.h"
#include "water/waves/listening.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "water/waves/patch.cpp"
#include <hwy/foreach_target.h>

#include "water/waves/mark-inl.h"
#include "water/waves/ring-inl.h"

HWY_BEFORE_NAMESPACE();
namespace keel::HWY_NAMESPACE {

namespace {

/// Adds one source's waves to a tile.
struct Pen {
  Tile& tile;
  Listener listener;
  float x, z;  ///< Of the tile's corner, from the source's origin.

  bool meets_circle(float center_x, float center_z, float radius) const {
    const float half = tile.size() / 2;
    const float off_x = math::max(math::abs(center_x - x - half) - half, 0.0f);
    const float off_z = math::max(math::abs(center_z - z - half) - half, 0.0f);
    return off_x * off_x + off_z * off_z < radius * radius;
  }
  KEEL_INLINE void move_to(int point) {
    listener.offset = {load(tile.x + point) + x, load(tile.z + point) + z};
    if (listener.coastal) listener.shore = {load(tile.depth + point), load(tile.shelter + point)};
  }
  KEEL_INLINE void draw(int point, const Wave& wave) const {
    store(load(tile.heights + point) + where(wave.active, wave.height.re), tile.heights + point);
  }
};

void draw_ring(Pen& pen, const Ring& ring, const RingAge& age, float gravity) {
  if (!pen.meets_circle(0, 0, age.reach)) return;
  for (int band = 0; band < WaveSource::terms; ++band) {
    const Bands bands(ring, age, static_cast<float>(band), gravity);
    for (int point = 0; point < Tile::points; point += lanes) {
      pen.move_to(point);
      ring_waves(ring, age, bands, pen.listener,
                 [&](const Wave& wave) HWY_ATTR { pen.draw(point, wave); });
    }
  }
}

/// Each stage is a loop of its own, since one pass through all three waits on every division.
void draw_mark(Pen& pen, const Marks<true>& mark, float end, float gravity) {
  constexpr int runs = Tile::points / lanes;
  const Stem stem = Stem::of(mark, end, gravity);
  Pace paces[runs];
  for (int run = 0; run < runs; ++run) {
    pen.move_to(run * lanes);
    paces[run] = Pace::fit_deep(stem, pen.listener.offset);
  }
  Pace::solve(paces);
  for (const float branch : {1.0f, -1.0f}) {
    struct {
      Arrival arrival;
      Mask active;
      int point;
    } found[runs];
    int count = 0;
    for (int run = 0; run < runs; ++run) {
      pen.move_to(run * lanes);
      find_arrival(mark, stem, paces[run], branch, pen.listener, gravity,
                   [&](const Arrival& arrival, Mask active)
                       HWY_ATTR { found[count++] = {arrival, active, run * lanes}; });
    }
    for (const auto& [arrival, active, point] : std::span(found, count)) {
      pen.move_to(point);
      pen.draw(point, wave_of(arrival, active, pen.listener, gravity));
    }
  }
}

}  // namespace

void draw_tile(const SeaField& field, std::span<const WaveSource* const> sources, Tile& tile) {
  const double x = tile.corner.x - field.drift.x, z = tile.corner.z - field.drift.z;
  const float spread = tile.blur * tile.blur;
  const Listener listener{{}, spread, 0.0f, spread, {}, spread > 0, field.coast != nullptr, false};
  for (const WaveSource* const source : sources) {
    if (!source->bounds.meets({x, z, x + tile.size(), z + tile.size()})) continue;
    if (source->first_mark == WaveSource::ring) {
      const Ring& ring = field.waves->rings[source->index];
      Pen pen{tile, listener, static_cast<float>(x - ring.x), static_cast<float>(z - ring.z)};
      draw_ring(pen, ring, source->age, field.gravity);
      continue;
    }
    const Trail& trail = field.waves->trails[source->index];
    const TrailReach& reach = field.drawn->reach(source->index);
    Pen pen{tile, listener, static_cast<float>(x - trail.x), static_cast<float>(z - trail.z)};
    for (int mark = source->first_mark; mark < source->first_mark + WaveSource::terms; ++mark) {
      if (!pen.meets_circle(reach.x[mark], reach.z[mark], reach.radius[mark])) continue;
      for (const float end : {1.0f, -1.0f}) {
        draw_mark(pen, {&trail, mark, source->age.seconds, source->interval}, end, field.gravity);
      }
    }
  }
}

}  // namespace keel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace keel {
namespace {

constexpr int max_patch_side = 16'384;

void check(const SeaPatch& patch, std::span<float> heights) {
  require_within(patch.corner, farthest_wave, "corner");
  require_between(patch.spacing, 1e-4, 1e6, "spacing");
  require_between(patch.columns, 0, max_patch_side, "columns");
  require_between(patch.rows, 0, max_patch_side, "rows");
  require_between(patch.blur, 0, 1e6, "blur");
  if (heights.size() != static_cast<std::size_t>(patch.columns) * patch.rows) {
    throw Error("there must be one height for each point of the patch");
  }
}

/// Fills the tile whose first point is at a column and a row.
void fill_tile(const SeaField& field, const SeaPatch& patch, int left, int top, bool whole,
               std::span<const WaveSource* const> sources, std::span<float> heights, Simd simd) {
  Tile tile;
  tile.corner = {patch.corner.x + left * double{patch.spacing}, 0,
                 patch.corner.z + top * double{patch.spacing}};
  tile.spacing = patch.spacing;
  tile.blur = patch.blur;
  DVec3 points[Tile::points];
  for (int i = 0; i < Tile::points; ++i) {
    tile.x[i] = static_cast<float>(Tile::column(i)) * patch.spacing;
    tile.z[i] = static_cast<float>(Tile::row(i)) * patch.spacing;
    tile.heights[i] = 0;
    points[i] = tile.corner + DVec3{tile.x[i], 0, tile.z[i]};
  }
  for (int i = 0; field.coast != nullptr && !sources.empty() && i < Tile::points; ++i) {
    const Site site = site_of(field, points[i]);
    tile.depth[i] = site.depth;
    tile.shelter[i] = site.shelter;
  }
  if (whole && field.grid_count > 0) wind_heights(field, points, tile.heights, simd);
  KEEL_KERNEL(draw_tile)[simd](field, sources, tile);
  const bool docks = whole && !field.waves->dry.empty();
  for (int i = 0; i < Tile::points; ++i) {
    const int column = left + Tile::column(i), row = top + Tile::row(i);
    if (column >= patch.columns || row >= patch.rows) continue;
    heights[static_cast<std::size_t>(row) * patch.columns + column] =
        docks ? dry_floor(*field.waves, points[i]).value_or(tile.heights[i]) : tile.heights[i];
  }
}

void fill_patch(const SeaField& field, const SeaPatch& patch, bool whole, std::span<float> heights,
                const Execution& execution) {
  const FloatMode mode;
  check(patch, heights);
  const Simd simd = checked_simd(execution.simd);
  std::vector<const WaveSource*> sources;
  if (field.drawn != nullptr) {
    const double x = patch.corner.x - field.drift.x, z = patch.corner.z - field.drift.z,
                 spacing = patch.spacing;
    const WaveBounds bounds{x, z, x + patch.columns * spacing, z + patch.rows * spacing};
    for (const WaveSource& source : field.drawn->sources()) {
      if (source.bounds.meets(bounds)) sources.push_back(&source);
    }
  }
  parallel_ranges(execution.tasks, patch.rows, Tile::side, [&](std::size_t top, std::size_t) {
    for (int left = 0; left < patch.columns; left += Tile::side) {
      fill_tile(field, patch, left, static_cast<int>(top), whole, sources, heights, simd);
    }
  });
}

}  // namespace

void Sea::heights(const SeaPatch& patch, std::span<float> heights,
                  const Execution& execution) const {
  fill_patch(field_of(*this), patch, true, heights, execution);
}

void Sea::wake_heights(const SeaPatch& patch, std::span<float> heights,
                       const Execution& execution) const {
  fill_patch(field_of(*this), patch, false, heights, execution);
}

}  // namespace keel
#endif
