// The one way in which hulls and queries read the sea.
#if defined(KEEL_WATER_SEA_READER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KEEL_WATER_SEA_READER_INL_H
#undef KEEL_WATER_SEA_READER_INL_H
#else
#define KEEL_WATER_SEA_READER_INL_H
#endif

#include <cmath>

#include "water/cell-inl.h"
#include "water/sea_field.h"
#include "water/waves/coast-inl.h"

HWY_BEFORE_NAMESPACE();
namespace keel::HWY_NAMESPACE {

/// The weights of a cubic B-spline's four taps.
struct Taps {
  PerLane weight[4];

  /// For its value, `t` of the way from the second tap to the third.
  KEEL_INLINE static Taps value(Float t) {
    const Float s = 1.0f - t, tt = t * t, ss = s * s;
    const Float first = ss * s * (1.0f / 6), last = tt * t * (1.0f / 6);
    return {{PerLane(first), PerLane(last * 3.0f - tt + 2.0f / 3),
             PerLane(first * 3.0f - ss + 2.0f / 3), PerLane(last)}};
  }
  KEEL_INLINE static Taps derivative(Float t) {
    const Float s = 1.0f - t;
    return {{PerLane(s * s * -0.5f), PerLane(t * (t * 1.5f - 2.0f)), PerLane(s * (2.0f - s * 1.5f)),
             PerLane(t * t * 0.5f)}};
  }
};

/// The water at a point.
struct Water {
  Float surface;    ///< The height of the surface there.
  Float head;       ///< Pressure, as metres of water. It goes on smoothly, negative, into the air.
  Float3 velocity;  ///< Of the waves, without the current.
};

/// Reads the sea near one anchor point in each lane.
///
/// The grids give the water by its rest position, and choppy waves shift it sideways. To find the
/// water that is now at a point, each sweep looks back along the shift that the last one found.
class SeaReader {
 public:
  /// The shift that each cascade gives.
  struct Shifts {
    Level of[max_cascades];
  };

  /// What one sweep found.
  struct Reading {
    CellLanes cells[max_cascades];
    Level read_at[max_cascades];  ///< The rest position that each cascade was read at.
    Level rest;                   ///< The rest position that the new shifts point to.
    Shore shore;                  ///< Only where there is a coast.

    KEEL_INLINE Level shift(int c) const { return {cells[c].shift_x, cells[c].shift_z}; }
  };

  /// Reads the first `grid_count` cascades, in the first `lane_count` lanes.
  SeaReader(const SeaField& field, int grid_count, const DVec3* anchors, int lane_count)
      : field_(field), grid_count_(grid_count), lane_count_(lane_count) {
    if (field.coast != nullptr) coast_.anchor(*field.coast, anchors);
    const double n = field.resolution;
    for (int c = 0; c < grid_count; ++c) {
      // The whole tiles go while this is still a double, so that distance costs no precision.
      const double tiles_per_meter = field.grids[c].cells_per_meter / n;
      PerLane u, v;
      for (int lane = 0; lane < lanes; ++lane) {
        const double x = (anchors[lane].x - field.drift.x) * tiles_per_meter;
        const double z = (anchors[lane].z - field.drift.z) * tiles_per_meter;
        u[lane] = static_cast<float>((x - std::floor(x)) * n);
        v[lane] = static_cast<float>((z - std::floor(z)) * n);
      }
      anchors_[c] = {u.joined(), v.joined()};
    }
  }

  /// Reads each cascade once, at the anchor. Long waves come first, so that the short ones, which
  /// are the most sensitive, are read at the best position known.
  void sweep(const Shifts& guess, Reading& out) const {
    out.rest = {};
    for (int c = 0; c < grid_count_; ++c) out.rest = out.rest - guess.of[c];
    look_about(out);
    for (int c = 0; c < grid_count_; ++c) update(c, guess.of[c], out);
  }

  /// Makes `out`, which starts as a copy of `center`, a reading at `offset` from it. Cascades
  /// before `first` are not read again: their waves are so long that their slope is enough.
  KEEL_INLINE void move(const Reading& center, Level offset, int first, Reading& out) const {
    out.rest = center.rest + offset;
    if (first < grid_count_) look_about(out);
    for (int c = first; c < grid_count_; ++c) update(c, center.shift(c), out);
  }

  /// The water at height `y` in a reading's column, `lag` seconds before the sea's own time.
  KEEL_INLINE Water water(const Reading& reading, Float y, float lag) const {
    Float heights[max_cascades];
    Water water{};
    for (int c = 0; c < grid_count_; ++c) {
      // The slope carries the height from where it was read to where it should have been.
      const CellLanes& cell = reading.cells[c];
      const Level miss = reading.rest - reading.read_at[c];
      heights[c] =
          cell.height + (cell.slope_x * miss.x + cell.slope_z * miss.z) - cell.velocity_y * lag;
      water.surface += heights[c];
    }
    // Depth counts from the moving surface (Wheeler's stretching), where the pressure is zero.
    const Float depth = water.surface - y, reach = min(abs(depth), field_.depth);
    const Mask under = depth > 0.0f;
    Float lost = 0.0f;
    for (int c = 0; c < grid_count_; ++c) {
      const auto [level, vertical] = fade(field_.grids[c], reach);
      lost += heights[c] * (1.0f - level);
      const Float level_share = select(under, level, 1.0f);
      water.velocity += {reading.cells[c].velocity_x * level_share,
                         reading.cells[c].velocity_y * select(under, vertical, 1.0f),
                         reading.cells[c].velocity_z * level_share};
    }
    water.head = depth - select(under, lost, -lost);
    return water;
  }

  /// Of the shifted surface, at a rest position.
  Float3 normal(Level rest) const {
    Float3 along_x{1.0f, 0.0f, 0.0f}, along_z{0.0f, 0.0f, 1.0f};
    constexpr float nudge = 0.25f;  // m, for the slope of the coast's calming.
    Shore shores[3];
    for (int i = 0; field_.coast != nullptr && i < 3; ++i) {
      shores[i] = coast_.at(field_, rest + Level{i == 1 ? nudge : 0.0f, i == 2 ? nudge : 0.0f});
    }
    for (int c = 0; c < grid_count_; ++c) {
      const auto scale = static_cast<float>(field_.grids[c].cells_per_meter);
      Float3 dx = displacement(read<Taps::derivative, Taps::value>(c, rest)) * scale;
      Float3 dz = displacement(read<Taps::value, Taps::derivative>(c, rest)) * scale;
      if (field_.coast != nullptr) {
        const Float3 whole = displacement(read<Taps::value, Taps::value>(c, rest));
        const Float here = gain(c, shores[0]);
        dx = dx * here + whole * ((gain(c, shores[1]) - here) * (1 / nudge));
        dz = dz * here + whole * ((gain(c, shores[2]) - here) * (1 / nudge));
      }
      along_x += dx;
      along_z += dz;
    }
    const Float3 up = cross(along_z, along_x);
    return normalized(Float3{up.x, max(up.y, 1e-3f), up.z});
  }

 private:
  struct Fade {
    Float level;     ///< Of pressure and horizontal motion: cosh k(h − d) / cosh kh.
    Float vertical;  ///< sinh k(h − d) / sinh kh.
  };

  KEEL_INLINE static Fade fade(const SeaField::Grid& grid, Float depth) {
    const Float x = min(depth * (grid.wavenumber / 8), 4.0f);
    Float growth = 1.0f + x * (1.0f + x * (0.5f + x * (1.0f / 6)));
    for (int i = 0; i < 3; ++i) growth *= growth;  // e^(kd).
    const Float direct = 1.0f / growth, echo = growth * grid.echo;
    return {(direct + echo) * (1 / (1 + grid.echo)), (direct - echo) * (1 / (1 - grid.echo))};
  }

  KEEL_INLINE static Float3 displacement(const CellLanes& cell) {
    return {cell.shift_x, cell.height, cell.shift_z};
  }

  KEEL_INLINE void look_about(Reading& reading) const {
    if (field_.coast != nullptr) reading.shore = coast_.at(field_, reading.rest);
  }

  /// The share of a cascade that the coast leaves.
  KEEL_INLINE Float gain(int c, const Shore& shore) const {
    return shore.share_of(field_.grids[c].wavenumber, {field_.depth, 0.0f});
  }

  KEEL_INLINE void update(int c, Level guessed_shift, Reading& reading) const {
    reading.read_at[c] = reading.rest;
    reading.cells[c] = read<Taps::value, Taps::value>(c, reading.rest);
    if (field_.coast != nullptr) reading.cells[c].scale(gain(c, reading.shore));
    reading.rest = reading.rest - (reading.shift(c) - guessed_shift);
  }

  template <Taps (*AlongX)(Float), Taps (*AlongZ)(Float)>
  KEEL_INLINE CellLanes read(int c, Level rest) const {
    const SeaField::Grid& grid = field_.grids[c];
    const auto scale = static_cast<float>(grid.cells_per_meter);
    const Float u = anchors_[c].x + rest.x * scale, v = anchors_[c].z + rest.z * scale;
    const Float whole_u = floor(u), whole_v = floor(v);
    const Taps x = AlongX(u - whole_u), z = AlongZ(v - whole_v);

    const IntTag tag;
    const int stride = field_.resolution + grid_margin;
    const auto wrap = hn::Set(tag, field_.resolution - 1);
    const auto column = hn::And(hn::ConvertTo(tag, (whole_u - 1.0f).raw), wrap);
    const auto row = hn::And(hn::ConvertTo(tag, (whole_v - 1.0f).raw), wrap);
    alignas(Float) std::int32_t first[lanes];
    hn::Store(hn::Add(hn::Mul(row, hn::Set(tag, stride)), column), tag, first);

    SeaCell found[lanes];
    for (int lane = 0; lane < lanes; ++lane) {
      if (lane > 0 && lane >= lane_count_) {
        found[lane] = found[0];
        continue;
      }
      const SeaCell* const corner = grid.cells + first[lane];
      const auto line = [&](int j) HWY_ATTR {
        const SeaCell* const cells = corner + j * stride;
        return ((load(cells[0]) * x.weight[0][lane] + load(cells[1]) * x.weight[1][lane]) +
                (load(cells[2]) * x.weight[2][lane] + load(cells[3]) * x.weight[3][lane])) *
               z.weight[j][lane];
      };
      store((line(0) + line(1)) + (line(2) + line(3)), found[lane]);
    }
    return gather<CellLanes>([&](int lane) { return found + lane; });
  }

  const SeaField& field_;
  int grid_count_, lane_count_;
  CoastReader coast_;
  Level anchors_[max_cascades];  ///< In cells.
};

}  // namespace keel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
