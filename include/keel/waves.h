// The waves that hulls, splashes and blasts make on a sea. docs/wakes.md describes them.
#pragma once

#include <cstdint>

#include "keel/math.h"

namespace keel {

enum class Wakes : std::uint32_t {
  on,      ///< They rock bodies, and every query sees them.
  visual,  ///< Only patches, which are for drawing, show them.
  off      ///< None is made.
};

/// Bodies are named by their index among the motions, or by any number that stays with each. In a
/// world, that is BodyId::index.
inline constexpr std::uint32_t no_body = 0xffff'ffff;

/// A hump of water that rises for √(radius / 2g) seconds, and then falls and spreads as rings.
struct WaveDef {
  DVec3 position{};  ///< Its y does not count.
  float height = 1;  ///< At the centre, m. A negative one is a hollow. At most twice the radius.
  float radius = 2;  ///< The hump's standard deviation, m.
  /// Horizontal, and no longer than 1. At 1 the rings are twice as high this way and flat behind.
  Vec3 direction{};
  std::uint32_t body = no_body;  ///< The one that made it, which does not feel it.
};

/// A hull as its wake knows it. Length is along its way through the water, and beam is across it.
struct WakeMaker {
  std::uint32_t body = 0;
  DVec3 position{};  ///< Of its middle. Its y does not count.
  Vec3 velocity{};   ///< Over the ground.
  Vec3 flow{};       ///< Of the waves about it. Being carried by them makes no wake.
  float length = 1, beam = 1;
  float draft = 1;   ///< The depth of its lowest point.
  float cover = 0;   ///< The depth of its highest point, once it has dived.
  float volume = 1;  ///< That it displaces, m³.
};

/// A body as a wave meets it. Waves shorter than the body cancel along it.
struct Footprint {
  std::uint32_t body = no_body;
  DVec3 center{};
  float xx = 0, xz = 0, zz = 0;  ///< Its second moments seen from above, for each m².
  float below = 0, above = 0;    ///< How far it reaches from the centre.
};

/// The wakes and rings over a footprint, as one plane of pressure and one rigid flow.
template <class T>
struct WashOf {
  T head{};               ///< Pressure at the centre, as metres of water.
  Vector3<T> gradient{};  ///< Of the head.
  Vector6<T> flow{};      ///< The water's velocity and spin about the centre.
};
using Wash = WashOf<float>;

/// The same about another point, at `offset` from its centre.
KEEL_INLINE Wash wash_at(const Wash& wash, const Vec3& offset) {
  return {wash.head + dot(wash.gradient, offset), wash.gradient, motion_at(wash.flow, offset)};
}

/// A grid of points on the sea, which fills its array row by row. Rows run along +X.
struct SeaPatch {
  DVec3 corner{};     ///< The first point. Its y does not count.
  float spacing = 1;  ///< m.
  int columns = 0, rows = 0;
  /// Smooths wakes and rings over this distance, m. About half the spacing stops them shimmering.
  float blur = 0;
};

}  // namespace keel
