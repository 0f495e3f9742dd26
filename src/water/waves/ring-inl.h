// The waves that one band of a ring sends to a point.
//
// A Gaussian hump becomes height radius² ∫ exp(−k² radius² / 2) J₀(kr) cos ωt k dk (Cauchy and
// Poisson). The wavenumbers are shared among Gaussian bands. Within one, ω is nearly a parabola and
// the integral has a closed form, which holds near and far, early and late, and in any depth.
#if defined(KEEL_WATER_WAVES_RING_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KEEL_WATER_WAVES_RING_INL_H
#undef KEEL_WATER_WAVES_RING_INL_H
#else
#define KEEL_WATER_WAVES_RING_INL_H
#endif

#include "water/waves/wave-inl.h"

HWY_BEFORE_NAMESPACE();
namespace keel::HWY_NAMESPACE {

/// Some bands of a ring, or one in every lane.
struct Bands {
  Train train;
  Float width;      ///< Its standard deviation in k.
  Float chirp;      ///< How far it has spread: −ω″ t width².
  Float narrowing;  ///< 1 / (1 + chirp²).
  Complex weight;

  KEEL_INLINE Bands(const Ring& ring, const RingAge& age, Float band, float gravity) {
    constexpr float count = WaveSource::terms + 0.5f, last = 3.6f;
    const Float place = (band + 1.0f) * (1 / count), root = square_root(place);
    const Float ka = place * root * last, share = root * (1.5f * last / count);
    train = Train::of(ka * (1 / ring.radius), ring.depth, gravity);
    width = share * (0.5f / ring.radius);
    chirp = train.bend * width * width * -age.seconds;
    narrowing = 1.0f / (1.0f + chirp * chirp);
    const Float inverse = square_root(narrowing), real = square_root((inverse + narrowing) * 0.5f);
    weight = Complex{real, chirp * narrowing / (real * 2.0f)} *  // 1 / √(1 − i chirp).
             (ka * share * decay(ka * ka * 0.5f) * (ring.height * age.share / 2));
  }
};

/// Calls hear(wave), unless no lane has any.
template <class Hear>
KEEL_INLINE void ring_waves(const Ring& ring, const RingAge& age, const Bands& bands,
                            const Listener& listener, const Hear& hear) {
  const Train& train = bands.train;
  const Float r = square_root(dot(listener.offset, listener.offset)),
              travel = train.group_speed * age.seconds;
  // J₀ is a wave going out and one coming in. The second counts only while the ring is young.
  const auto lateness = [&](float way) HWY_ATTR {
    const Float p = (travel - r * way) * bands.width;
    return p * p * bands.narrowing * 0.5f;
  };
  constexpr float too_late = 7;
  const Float outward = lateness(1), inward = lateness(-1);
  const Mask active = (min(outward, inward) < too_late) & (r < age.reach);
  if (!any(active)) return;

  // J₀(x) = modulus cos(x − lag), and J₁(x) = modulus (sin + skew cos), within 0.03 at any x.
  const Float x = train.k * r, xx = x * x, quarter = xx * static_cast<float>(pi * pi / 4);
  const Float modulus = 1.0f / square_root(square_root(square_root(1.0f + quarter * quarter)));
  const Float lag = x * (x * static_cast<float>(pi / 4) + 0.145f) / (xx + 0.15f),
              skew = x / (xx * 2.0f + 0.65f);
  const Level heading = listener.offset * (1.0f / (r + 1e-9f));
  const Float lean = dot(heading, Level{ring.direction_x, ring.direction_z}) * xx / (xx + 1.0f);
  const Float size = modulus * ease((1.0f - r * (1 / age.reach)) * 5.0f) *
                     felt_share(listener, train.k, listener.offset, {ring.depth, ring.shelter});
  const auto going = [&](float way, Float late) HWY_ATTR {
    const Float phase = train.omega * age.seconds - (x - lag) * way - late * bands.chirp;
    const Float envelope = decay(late) * clamp(too_late - late, 0.0f, 1.0f);
    return Complex::turn(phase) * bands.weight * (envelope * size * (1.0f + lean * way));
  };
  const Complex out = going(1, outward);
  const Mask young = inward < too_late;
  Complex in{0.0f, 0.0f};
  if (any(young)) {
    in = going(-1, inward);
    in = {where(young, in.re), where(young, in.im)};
  }
  hear(Wave{active, train, heading, out + in,
            out * Complex{1.0f, -skew} + in * Complex{-1.0f, -skew}});
}

}  // namespace keel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
