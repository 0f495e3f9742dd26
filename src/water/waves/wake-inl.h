// The wave that a root of stationary phase stands for. mark-inl.h finds the roots.
#if defined(KEEL_WATER_WAVES_WAKE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KEEL_WATER_WAVES_WAKE_INL_H
#undef KEEL_WATER_WAVES_WAKE_INL_H
#else
#define KEEL_WATER_WAVES_WAKE_INL_H
#endif

#include "water/waves/wave-inl.h"

HWY_BEFORE_NAMESPACE();
namespace keel::HWY_NAMESPACE {

/// The root of stationary phase that one mark has for one listener. It is all that the wave needs.
struct Arrival {
  Level path;  ///< From the stem, when the wave left it, to the listener.
  Float age;
  Float ahead, speed_squared;  ///< U·path, and U².
  Float strength;              ///< The section, over the root of the phase's curvature.
  Float share;                 ///< That this mark has of it.
  Float lead;                  ///< Of the phase: ±π/4.
  Float length;                ///< The hull's. It is negative for the stern, as the strength is.
  Float beam, draft, cover;
  Shore shore;
  Float shoal;  ///< 1 if the waves feel the floor, and else 0.
};

KEEL_INLINE Wave wave_of(const Arrival& arrival, Mask active, const Listener& listener,
                         float gravity) {
  const Float t = arrival.age, depth = arrival.shore.depth,
              beam_squared = arrival.beam * arrival.beam;
  const Float r = square_root(dot(arrival.path, arrival.path) + beam_squared * 1e-6f),
              nearness = 1.0f / r;
  const Float hull_speed = square_root(arrival.speed_squared), slowness = 1.0f / hull_speed;
  const Float speed = r / t, forward = arrival.ahead * nearness;
  Train train = Train::deep_going_at(speed, gravity);
  Float phase = train.omega * t * 0.5f, size = arrival.strength * hull_speed;
  Float phase_speed = speed * 2.0f;
  const Mask shoal = active & (arrival.shoal > 0.0f);
  if (any(shoal)) {
    const Train slowed = Train::going_at(speed, depth, gravity);
    train = select_each(shoal, slowed, train);
    phase = select(shoal, max(slowed.omega * t - slowed.k * r, 0.0f), phase);
    phase_speed = select(shoal, slowed.omega / slowed.k, phase_speed);
    // Nothing outruns √(gh), and the front there is about this wide.
    const Float front = square_root(depth * gravity) * t;
    const Float past = (r - front) * inverse_cube_root(front * depth * depth * 2.0f);
    size *= select(shoal, ease((1.5f - past) * (1 / 2.7f)), 1.0f);
  }

  // The source fades back from the stem over a quarter of the length, is as wide as the hull, and
  // goes down to its keel.
  const Float k = train.k, k_along = k * forward * slowness;
  const Float along = k_along * arrival.length * 0.25f, entrance = 1.0f + along * along;
  const Float across = max(k * k - k_along * k_along, 0.0f) * beam_squared * (1.0f / 32);
  const Float down = k * arrival.draft;
  size *= decay(across + k * arrival.cover);
  const Float squared_divisor =
      train.bend * (1.0f + down + down * down) * entrance * static_cast<float>(2 * pi);
  // Miche's limit: no wave is steeper than this, or it breaks.
  const Float steepness = size * k * (1 / 0.44f), tanh = train.tanh_kh;
  size *= tanh / square_root((squared_divisor * tanh * tanh + steepness * steepness) * entrance);

  const Float miss = abs(phase_speed - forward) * speed * slowness * slowness;
  const Float allowed = min(least_miss + young_miss * hull_speed / (t * gravity), most_miss);
  size *= arrival.share * ease(2.0f - miss * 2.0f / allowed) * ease(t * hull_speed / arrival.beam) *
          felt_share(listener, k, arrival.path, arrival.shore);
  const Complex height = Complex::turn(phase + arrival.lead) * Complex{size, -along * size};
  return {active & (abs(size) > 0.0f), train, arrival.path * nearness, height, height};
}

}  // namespace keel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
