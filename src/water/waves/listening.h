// The wakes and rings at points, over bodies and across patches.
#pragma once

#include <span>

#include "water/sea_field.h"

namespace keel {

/// Where and how to listen.
struct Ear {
  const Footprint* footprint;
  float depth;   ///< Below the surface.
  bool is_body;  ///< A body feels the pressure at that depth. A point asks for the surface above.
};

/// The sum of the waves that reach an ear.
struct Heard {
  float head;
  Vec3 gradient;
  Vec3 velocity;
  float tilt_x, tilt_z;  ///< The slope of the upward velocity.
};

/// A square of a patch. Its points go in blocks of 4 × 4, which tend to have the same waves.
struct Tile {
  static constexpr int side = 16, points = side * side;
  static int column(int point) { return (point & 3) | (point >> 2 & 12); }
  static int row(int point) { return (point >> 2 & 3) | (point >> 4 & 12); }

  DVec3 corner;
  float spacing, blur;
  float x[points], z[points];            ///< From the corner.
  float depth[points], shelter[points];  ///< Only where there is a coast.
  float heights[points];

  float size() const { return (side - 1) * spacing; }
};

/// Adds them to samples of the wind's waves. `washes` is empty, or as in Sea::sample.
void add_waves(const SeaField& field, std::span<const DVec3> points,
               std::span<const std::optional<Wash>> washes, std::span<WaterSample> samples,
               Simd simd);

void feel_waves(const SeaField& field, std::span<const Footprint> footprints,
                std::span<Wash> washes, const Execution& execution);

}  // namespace keel
