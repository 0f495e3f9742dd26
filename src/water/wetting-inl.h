// Where the water is on a batch of like hulls, and the exact integral of its pressure.
#if defined(KEEL_WATER_WETTING_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KEEL_WATER_WETTING_INL_H
#undef KEEL_WATER_WETTING_INL_H
#else
#define KEEL_WATER_WETTING_INL_H
#endif

#include "core/scalar_math.h"
#include "water/hull_data.h"
#include "water/sea_reader-inl.h"
#include "water/waves/coast.h"

HWY_BEFORE_NAMESPACE();
namespace keel::HWY_NAMESPACE {

/// A batch of hulls, half-way through the step.
struct Placement {
  DVec3 anchors[lanes];  ///< Their centroids.
  Float height;          ///< The same, y alone.
  Matrix3<Float> axes;
  int count;

  /// In the hull's frame.
  KEEL_INLINE Float3 up() const { return {axes.x.y, axes.y.y, axes.z.y}; }
};

/// How many cascades a hull feels. It spans the shorter waves, which cancel along it.
inline int felt_cascades(const HullData& hull, const SeaField& field) {
  const Vec3& spacing = hull.probe_spacing;
  const float shortest = 1.5f * HWY_MAX(spacing.x, HWY_MAX(spacing.y, spacing.z));
  int count = 0;
  while (count < field.grid_count && field.grids[count].wavenumber * shortest < 2 * pi) ++count;
  return count;
}

KEEL_INLINE void read_calm(const HullData& hull, const Placement& place, Float* heads) {
  const Float3 up = place.up();
  for (std::size_t i = 0; i < hull.points.size(); ++i) {
    heads[i] = -place.height - dot(up, splat(hull.points[i]));
  }
}

/// Fills each vertex's head. Returns the rigid motion that best fits the water about the wet part
/// of the hull, in the world's frame and about the centroid.
inline Float6 read_waves(const HullData& hull, const SeaField& field, int cascades,
                         const Placement& place, float lag, Float* heads) {
  // The shift at the centre is a good enough guess for one sweep at each probe.
  const SeaReader reader(field, cascades, place.anchors, place.count);
  SeaReader::Reading middle;
  SeaReader::Shifts shifts{};
  for (int sweep = 0; sweep < 3; ++sweep) {
    reader.sweep(shifts, middle);
    for (int c = 0; c < cascades; ++c) shifts.of[c] = middle.shift(c);
  }
  SeaReader::Reading reading = middle;

  // Under a hull this small, a wave is a straight slope to within 3% of its amplitude.
  int first_curved = 0;
  while (first_curved < cascades && field.grids[first_curved].wavenumber * hull.radius < 0.25f) {
    ++first_curved;
  }

  const Float3 up = place.up();
  const Float cell_height = dot(Float3{abs(up.x), abs(up.y), abs(up.z)}, splat(hull.probe_spacing));
  const Float wetness_per_meter = 0.5f / cell_height;
  Float probe_heads[max_probes];
  Float total = 0.0f;
  Float3 moment{};
  Float6 momentum{};
  Symmetric3<Float> inertia{};
  for (std::size_t i = 0; i < hull.probes.size(); ++i) {
    const Float3 r = place.axes * splat(hull.probes[i]);
    reader.move(middle, {r.x, r.z}, first_curved, reading);
    const Water water = reader.water(reading, place.height + r.y, lag);
    probe_heads[i] = water.head;

    const Float weight = clamp(0.5f + water.head * wetness_per_meter, 1e-3f, 1.0f);
    const Float3 flow = water.velocity * weight;
    total += weight;
    moment += r * weight;
    momentum = momentum + Float6{flow, cross(r, flow)};
    inertia = inertia + point_inertia(r) * weight;
  }

  for (std::size_t i = 0; i < hull.vertices.size(); ++i) {
    const HullData::Vertex& vertex = hull.vertices[i];
    const auto pair = [&](int k) HWY_ATTR {
      return probe_heads[vertex.probes[k]] * vertex.weights[k] +
             probe_heads[vertex.probes[k + 1]] * vertex.weights[k + 1];
    };
    heads[i] = (pair(0) + pair(2)) + (pair(4) + pair(6));
  }

  const Float3 center = moment / total;
  const Float floor = total * (1e-5f * hull.radius * hull.radius);  // For a rod's own axis.
  inertia = inertia + point_inertia(center) * -total + Symmetric3<Float>{floor, floor, floor};
  const Float3 spin = inverse(inertia) * (momentum.angular - cross(center, momentum.linear));
  return {momentum.linear / total - cross(spin, center), spin};
}

/// Adds the wakes and rings that each body feels, `lag` seconds before the sea's own time, to the
/// heads and the flow. `arm` goes from the centre of mass to the centroid. Returns who felt any.
KEEL_INLINE Mask add_wash(const HullData& hull, const Placement& place, const WashOf<Float>& wash,
                          const Float3& arm, float lag, Float* heads, Float6& flow) {
  const Mask felt = abs(wash.head) + abs(wash.flow.linear.y) > 0.0f;
  if (!any(felt)) return felt;
  const Float6 own = motion_at(wash.flow, arm);
  const Float head = wash.head + dot(wash.gradient, arm) - own.linear.y * lag;
  const Float3 gradient =
      transposed(place.axes) * (wash.gradient - Float3{own.angular.z, 0.0f, -own.angular.x} * lag);
  for (std::size_t i = 0; i < hull.points.size(); ++i) {
    heads[i] = select(felt, heads[i] + (head + dot(gradient, splat(hull.points[i]))), heads[i]);
  }
  flow = select(felt, flow + own, flow);
  return felt;
}

/// The share of each hull that is outside every dry region, by its probes' cells.
inline Float share_in_water(const HullData& hull, const Placement& place,
                            std::span<const DryRegion> regions) {
  const Vec3& spacing = hull.probe_spacing;
  const float cell = HWY_MIN(spacing.x, HWY_MIN(spacing.y, spacing.z));
  const PerLane3 x(place.axes.x), y(place.axes.y), z(place.axes.z);
  PerLane shares(1.0f);
  for (int lane = 0; lane < lanes; ++lane) {
    float dry[max_probes] = {}, sum = 0;
    for (const DryRegion& region : regions) {
      if (!DryBox::is_near(region, place.anchors[lane], hull.radius)) continue;
      const DryBox box(region);
      sum = 0;
      for (std::size_t i = 0; i < hull.probes.size(); ++i) {
        const Vec3 r = Mat3{x[lane], y[lane], z[lane]} * hull.probes[i];
        dry[i] = math::min(dry[i] + box.share_of(place.anchors[lane] + to_double(r), cell), 1.0f);
        sum += dry[i];
      }
    }
    shares[lane] = 1 - sum / static_cast<float>(hull.probes.size());
  }
  return shares.joined();
}

/// The faces, of a run of at most `capacity`, that are wet in any lane.
struct WetFaces {
  static constexpr std::size_t capacity = 64;

  Float share[capacity];  ///< Of its area.
  std::uint16_t face[capacity];
  int count;
};

/// Clips faces where the head is zero, and adds −∫ head (n, r × n) dA over their wet parts to
/// `pressure`, in the hull's frame.
///
/// A face less than `margin` above the water counts as partly wet, though it has no pressure. A
/// light body would otherwise fall that far in one dry step, land too deep, and hop for ever.
inline void clip_faces(const HullData& hull, std::size_t begin, std::size_t end, const Float* heads,
                       float margin, WetFaces& wet, Float6& pressure) {
  Float3 push{}, twist{};
  int count = 0;
  for (std::size_t i = begin; i < end; ++i) {
    const HullData::Face& face = hull.faces[i];
    const Float a = heads[face.corners[0]], b = heads[face.corners[1]], c = heads[face.corners[2]];
    if (!any(max(max(a, b), c) > -margin)) continue;

    // Each q is 12 ∫ head N dA / A, where N is 1 at that corner and 0 at the others.
    const Float sum = a + b + c, lowest = min(min(a, b), c);
    Float q_a = a + sum, q_b = b + sum, q_c = c + sum, share = 1.0f;
    if (!all(lowest > 0.0f)) {
      // The waterline cuts a tip off at the corner that is alone on its side.
      const Mask wet_a = a > 0.0f, wet_b = b > 0.0f, wet_c = c > 0.0f;
      const Mask ab = wet_a ^ wet_b, bc = wet_b ^ wet_c, ca = wet_c ^ wet_a;
      const Mask lone_a = ab & ca, lone_b = ab & bc, lone_c = bc & ca, cut = ab | bc;
      const Float lone = select(lone_a, a, select(lone_b, b, c));
      const Float t_first = where(cut, lone / (lone - select(lone_a, b, a)));
      const Float t_second = where(cut, lone / (lone - select(lone_c, b, c)));
      const Float tip = t_first * t_second, at_lone = 4.0f - (t_first + t_second);
      const Float tip_head = tip * abs(lone);
      const Mask mostly_wet = (wet_a & wet_b) | (wet_c & ab);
      q_a = where(mostly_wet, q_a) + tip_head * select(lone_a, at_lone, t_first);
      q_b = where(mostly_wet, q_b) +
            tip_head * select(lone_b, at_lone, select(lone_a, t_first, t_second));
      q_c = where(mostly_wet, q_c) + tip_head * select(lone_c, at_lone, t_second);
      share = max(select(mostly_wet, 1.0f - tip, tip), min(1.0f + lowest * (1 / margin), 1.0f));
    }
    push += splat(face.push) * (q_a + q_b + q_c);
    twist += splat(face.twist[0]) * q_a + splat(face.twist[1]) * q_b + splat(face.twist[2]) * q_c;
    wet.share[count] = share;
    wet.face[count++] = static_cast<std::uint16_t>(i);
  }
  wet.count = count;
  pressure = pressure - Float6{push, twist};
}

inline void add_wet_sums(const HullData& hull, const WetFaces& wet, WetSums<Float>& sums) {
  constexpr int fields = sizeof(WetSums<float>) / sizeof(float), pass = fields / 2;
  Float* const totals = reinterpret_cast<Float*>(&sums);
  for (int first = 0; first < fields; first += pass) {  // Half at a time fit in the registers.
    Float partial[pass];
    for (int k = 0; k < pass; ++k) partial[k] = totals[first + k];
    for (int i = 0; i < wet.count; ++i) {
      const float* const row = reinterpret_cast<const float*>(&hull.when_wet[wet.face[i]]) + first;
      for (int k = 0; k < pass; ++k) partial[k] += wet.share[i] * row[k];
    }
    for (int k = 0; k < pass; ++k) totals[first + k] = partial[k];
  }
}

}  // namespace keel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
