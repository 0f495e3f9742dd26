#include "keel/rescale.h"

#include <limits>

#include "core/checks.h"
#include "core/decay.h"
#include "core/float_mode.h"

namespace keel {
namespace {

void check_rule(double share, std::string_view name, double frames) {
  require_between(share, 0, 1, name);
  require_between(frames, 0, 1e9, "frames");
}

/// 1 − (1 − share)^frames, with all its digits even for a share of 10⁻²⁰.
double compounded(double share, std::string_view name, double frames) {
  const FloatMode mode;
  check_rule(share, name, frames);
  if (share == 1) return frames > 0 ? 1 : 0;
  const double x = frames * share * math::log_slope(-share);
  return x > 1 ? 1 - math::exp(-x) : x * math::decay(x).mean;
}

/// A 2 × 2 matrix is −decay I + N, where N² = squared I. Its exponential is even I + odd N.
struct Swing {
  double even, odd;
};

Swing swing(double decay, double squared, double time) {
  const double root = square_root(math::abs(squared));
  if (squared < 0) {
    const double envelope = math::exp(-decay * time);
    return {envelope * math::cos(root * time), envelope * math::sin(root * time) / root};
  }
  // cosh and sinh, with the growing exponential taken out so that nothing overflows.
  const double slow = math::exp((root - decay) * time);
  const double odd = slow * time * math::decay(2 * root * time).mean;
  return {slow - root * odd, odd};
}

}  // namespace

double rescale_damping(double kept, double frames) {
  const FloatMode mode;
  check_rule(kept, "damping", frames);
  return math::pow(kept, frames);
}

double rescale_smoothing(double share, double frames) { return compounded(share, "share", frames); }
double rescale_chance(double chance, double frames) { return compounded(chance, "chance", frames); }

// After n frames, `coasted` is G(n) = f + f² + … + fⁿ and `accelerated` is G(1) + … + G(n). Both
// are written so that nothing is divided by 1 − f.
Friction::Friction(double friction, double frames) : friction_(friction) {
  const FloatMode mode;
  check_rule(friction, "friction", frames);
  kept_ = math::pow(friction, frames);
  if (friction == 0) return;
  rate_ = -math::log(friction);
  const math::Decay one = math::decay(rate_), all = math::decay(rate_ * frames);
  const double scale = friction * frames / one.mean;
  coasted_ = scale * all.mean;
  accelerated_ = scale * (all.mean + (frames * all.twice - one.twice) / one.mean);
}

void Friction::apply(double& position, double& speed, double acceleration) const {
  const FloatMode mode;
  position += speed * coasted_ + acceleration * accelerated_;
  speed = speed * kept_ + acceleration * coasted_;
}

void Friction::apply(DVec3& position, DVec3& velocity, const DVec3& acceleration) const {
  for (int i = 0; i < 3; ++i) apply(position[i], velocity[i], acceleration[i]);
}

// The curve's slope u obeys du/dn = pull − rate u.
double Friction::reach(double speed, double acceleration) const {
  const FloatMode mode;
  require_finite(speed, "speed");
  require_finite(acceleration, "acceleration");
  if (friction_ == 0 || (speed == 0 && acceleration == 0)) return 0;
  const math::Decay one = math::decay(rate_);
  const double pull = acceleration * friction_ / one.mean;
  const double slope = speed * friction_ / one.mean + pull * (1 - one.twice / one.mean);
  if (pull == 0 && rate_ > 0) return slope / rate_;
  if (slope * pull >= 0) return (slope + pull) * std::numeric_limits<double>::infinity();
  const double frames = -slope / pull * math::log_slope(-rate_ * slope / pull);
  const math::Decay all = math::decay(rate_ * frames);
  return frames * (slope * all.mean + pull * frames * all.twice);
}

Spring::Spring(double hertz, double damping_ratio, double seconds) {
  const FloatMode mode;
  require_between(hertz, 0, 1e6, "hertz");
  require_between(damping_ratio, 0, 1000, "damping_ratio");
  require_between(seconds, 0, 1e11, "seconds");
  const double omega = 2 * pi * hertz, decay = damping_ratio * omega;
  const auto [even, odd] = swing(decay, (decay - omega) * (decay + omega), seconds);
  stretch_kept_ = even + odd * decay;
  stretch_from_speed_ = odd;
  speed_from_stretch_ = -odd * omega * omega;
  speed_kept_ = even - odd * decay;
}

// One frame is the matrix [1 − k f, f; −k f, f], whose determinant is f. Over √f, half its trace is
// the cosine of the angle that a frame swings through, or the cosh if it is overdamped.
Spring Spring::per_frame(double stiffness, double friction, double frames) {
  const FloatMode mode;
  check_rule(friction, "friction", frames);
  require_between(friction, 1e-6, 1, "friction");
  const double root = square_root(friction), pull = stiffness * friction;
  require_between(stiffness, 0, 0.999 * math::square(1 + root) / friction, "stiffness");
  // 1 − cosine, worked out apart so that a very weak spring keeps its digits.
  const double versine = (pull - math::square((1 - friction) / (1 + root))) / (2 * root);
  const double sine = square_root(math::abs(versine * (2 - versine))), growth = sine - versine;
  const double squared = versine > 0 ? -math::square(math::atan2(sine, 1 - versine))
                                     : math::square(growth * math::log_slope(growth));
  const double decay = -math::log(friction) / 2;
  const Swing all = swing(decay, squared, frames);
  const double odd = all.odd / swing(decay, squared, 1).odd, lopsided = (1 - friction - pull) / 2;
  Spring spring;
  spring.stretch_kept_ = all.even + odd * lopsided;
  spring.stretch_from_speed_ = odd * friction;
  spring.speed_from_stretch_ = -odd * pull;
  spring.speed_kept_ = all.even - odd * lopsided;
  return spring;
}

void Spring::apply(double& position, double& speed, double target) const {
  const FloatMode mode;
  const double stretch = position - target;
  position = target + (stretch * stretch_kept_ + speed * stretch_from_speed_);
  speed = stretch * speed_from_stretch_ + speed * speed_kept_;
}

void Spring::apply(DVec3& position, DVec3& velocity, const DVec3& target) const {
  for (int i = 0; i < 3; ++i) apply(position[i], velocity[i], target[i]);
}

}  // namespace keel
