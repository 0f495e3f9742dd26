// Finds the waves that one mark of a trail sends to a point.
//
// A thin hull is a source at its stem and a sink at its stern (Michell), and each starts a
// Cauchy-Poisson ring at every moment. The rings cancel except where their phase is stationary:
// where the wave whose group has just arrived also kept pace with the hull (Kelvin). On a parabola
// of path that is a quadratic in the moment, whose two roots are the transverse and the diverging
// wave. They meet at the cusps. Each mark takes the roots that fall near its own time.
#if defined(KEEL_WATER_WAVES_MARK_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KEEL_WATER_WAVES_MARK_INL_H
#undef KEEL_WATER_WAVES_MARK_INL_H
#else
#define KEEL_WATER_WAVES_MARK_INL_H
#endif

#include "water/waves/wake-inl.h"

HWY_BEFORE_NAMESPACE();
namespace keel::HWY_NAMESPACE {

/// Some marks of a trail, or one in every lane.
template <bool OneMark>
struct Marks {
  const Trail* trail;
  int first;
  float youngest, interval;  ///< The age of the trail's first mark, and the time between them.

  KEEL_INLINE Float operator[](Trail::Field Trail::* field) const {
    return OneMark ? Float((trail->*field)[first]) : load(&(trail->*field)[first]);
  }
  KEEL_INLINE Float age() const {
    return youngest +
           (OneMark ? Float(static_cast<float>(first)) : counting_from(first)) * interval;
  }
};

/// The stem or the stern, as it passed a mark.
struct Stem {
  Level place;  ///< From the trail's origin.
  Level velocity, acceleration;
  Float age;
  Float cusp_slowness;  ///< Group speed over wavenumber, at the cusp in deep water.
  Mask laid, shoal;
  float end;  ///< 1 for the stem and −1 for the stern.
  float interval;

  template <class Marks>
  KEEL_INLINE static Stem of(const Marks& marks, float end, float gravity) {
    const Level velocity{marks[&Trail::velocity_x], marks[&Trail::velocity_z]};
    const Level acceleration{marks[&Trail::acceleration_x], marks[&Trail::acceleration_z]};
    const Float squared = dot(velocity, velocity), slowness = marks[&Trail::slowness];
    const Float arm = marks[&Trail::length] * slowness * (end / 2);
    const Level swing =
        acceleration - velocity * (dot(velocity, acceleration) * slowness * slowness);
    const Mask laid = marks[&Trail::section] > 0.0f;
    return {Level{marks[&Trail::offset_x], marks[&Trail::offset_z]} + velocity * arm,
            velocity + swing * arm,
            acceleration,
            marks.age(),
            squared * squared * slowness * (0.272f / gravity),
            laid,
            laid & (squared > marks[&Trail::depth] * (deep_froude * deep_froude * gravity)),
            end,
            marks.interval};
  }

  /// To the listener, `s` after the mark.
  KEEL_INLINE Level path(Level listener, Float s) const {
    return listener - place - (velocity + acceleration * (s * 0.5f)) * s;
  }
};

/// U·d t − α r² − β t² is zero for a wave that keeps pace, if phase speed times group speed v is
/// α v² + β. In deep water that is 2 v². This is the parabola that it makes in the time from a
/// mark.
struct Pace {
  Float vertex, half;  ///< The roots are half either side of the vertex. It has the sign of `bend`.
  Float bend;
  Float discriminant;  ///< Half², before the roots were kept apart.
  Float width;         ///< Of the cusp, in the same units.

  /// The first of three stages. It leaves `half` unset, and `width` to the power of 3/2.
  KEEL_INLINE static Pace fit(const Stem& stem, Level listener, Float alpha, Float beta,
                              Float cusp_slowness) {
    const Level path = listener - stem.place;
    const Float ahead = dot(stem.velocity, path), t = stem.age;
    const Float squared = dot(stem.velocity, stem.velocity),
                closing = dot(stem.acceleration, path) - squared;
    Float a = (alpha - 1.0f) * closing - dot(stem.velocity, stem.acceleration) * t * 1.5f - beta;
    a = copy_sign(max(abs(a), squared * 0.01f), a);  // Any flatter, and rounding would lose a root.
    const Float b = closing * t + (alpha * 2.0f - 1.0f) * ahead + beta * t * 2.0f;
    const Float c = (ahead - beta * t) * t - alpha * dot(path, path);
    const Float inverse = 1.0f / a, vertex = b * inverse * -0.5f;
    const Float cusp_age =
        max(t - clamp(vertex, -stem.interval, stem.interval), stem.interval * 0.02f);
    return {vertex, 0.0f, a, vertex * vertex - c * inverse,
            cusp_age * cusp_age * cusp_slowness * abs(inverse)};
  }
  KEEL_INLINE static Pace fit_deep(const Stem& stem, Level listener) {
    return fit(stem, listener, 2.0f, 0.0f, stem.cusp_slowness);
  }

  /// The other two. Each stage waits on a division or a root, and so is a loop of its own, in
  /// which the processor can overlap many.
  KEEL_INLINE static void solve(std::span<Pace> paces) {
    for (Pace& pace : paces) pace.width *= inverse_cube_root(pace.width);
    // Near a cusp the two waves sum to an Airy function of discriminant / width. Keeping the roots
    // apart as here, and easing them out, gives that on both sides with no special case.
    for (Pace& pace : paces) {
      const Float spread =
          square_root(pace.discriminant * pace.discriminant + pace.width * pace.width * 0.7f);
      pace.half = copy_sign(square_root((pace.discriminant + spread) * 0.5f), pace.bend);
    }
  }

  /// The root at which the phase curves up for a `branch` of 1, or down for −1.
  KEEL_INLINE Float moment(float branch) const { return vertex + half * branch; }
};

/// For the lanes in finite depth, α and β are the tangent at the wave that it finds.
inline Pace shoal_pace(const Stem& stem, Level listener, float branch, Float depth,
                       const Pace& deep, float gravity) {
  const Float fastest = square_root(depth * gravity);
  const Float hull_speed = square_root(dot(stem.velocity, stem.velocity));
  Float speed = min(hull_speed * 0.41f, fastest * 0.7f);
  Pace pace;
  for (int pass = 0; pass < 3; ++pass) {
    const Train train = Train::going_at(speed, depth, gravity);
    const Float phase_speed = train.omega / train.k;
    const Float alpha =
        ((phase_speed - train.group_speed) / (train.k * train.bend) + phase_speed / speed) * 0.5f;
    pace = Pace::fit(stem, listener, alpha, (phase_speed - alpha * speed) * speed, speed / train.k);
    Pace::solve({&pace, 1});
    const Float s = clamp(pace.moment(branch), stem.interval * -2, stem.interval * 2);
    const Level path = stem.path(listener, s);
    speed =
        clamp(square_root(dot(path, path)) / max(stem.age - s, 1e-4f), hull_speed * 1e-3f, fastest);
  }
  return select_each(stem.shoal, pace, deep);
}

/// Calls arrive(arrival, lanes) if any lane has a root of this branch near its mark.
template <class Marks, class Arrive>
KEEL_INLINE void find_arrival(const Marks& marks, const Stem& stem, const Pace& deep, float branch,
                              const Listener& listener, float gravity, const Arrive& arrive) {
  const Pace pace = any(stem.shoal) ? shoal_pace(stem, listener.offset, branch,
                                                 marks[&Trail::depth], deep, gravity)
                                    : deep;
  const Float s = pace.moment(branch), t = stem.age - s;
  const Mask active =
      stem.laid & (pace.discriminant > pace.width * -3.2f) & (abs(s) < stem.interval) & (t > 1e-4f);
  if (!any(active)) return;

  const Level path = stem.path(listener.offset, s),
              velocity = stem.velocity + stem.acceleration * s;
  const Float length = marks[&Trail::length];
  const float per_interval = 1 / stem.interval;
  Float share = ease(1.0f - abs(s) * per_interval) *
                ease(2.5f - t * (per_interval * 2.5f) / marks[&Trail::life]) *
                ease((pace.discriminant / pace.width + 3.2f) * (1 / 4.7f));
  if (listener.is_maker) {
    // The waves along a hull are in its own drag and damping. They take 2 L / U to fall astern.
    share *= ease(((t - length * marks[&Trail::slowness] * 2.5f) * per_interval - 1.0f) * 0.5f);
  }
  arrive(Arrival{path,
                 t,
                 dot(velocity, path),
                 dot(velocity, velocity),
                 marks[&Trail::section] * stem.end / square_root(pace.bend * pace.half * 2.0f),
                 share,
                 branch * static_cast<float>(pi / 4),
                 length * stem.end,
                 marks[&Trail::beam],
                 marks[&Trail::draft],
                 marks[&Trail::cover],
                 {marks[&Trail::depth], marks[&Trail::shelter]},
                 where(stem.shoal, 1.0f)},
         active);
}

}  // namespace keel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
