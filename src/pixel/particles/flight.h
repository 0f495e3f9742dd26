#pragma once

#include "pixel/particles/drift.h"
#include "pixel/sprites/probe.h"
#include "pixel/world_impl.h"

namespace keel::pixel {

inline constexpr double settle_speed = 1;  ///< m/s. Slower debris stops where it lands.

/// A particle meeting a sprite.
struct SpriteEntry {
  Entry entry;
  std::uint32_t part;
};

/// The first sprite on a move that takes from one share of the step to another. Sprites have
/// already moved, so it is sought in each one's frame, going evenly from start to end.
std::optional<SpriteEntry> first_sprite(const WorldImpl& world, const ParticleTraits& traits,
                                        Point from, Point stride, double begin, double end);

/// One particle's step, in straight legs from hit to hit.
class Flight {
 public:
  /// Without `may_change`, it writes only to the particle and the log, so many can run at once.
  Flight(WorldImpl& world, const Drift& drift, const FlightLog::Deferred& move, FlightLog& log,
         bool may_change);

  /// Returns false, having changed nothing, if it needs `may_change`.
  bool run();

 private:
  bool fly_leg();
  bool get_out();
  bool meet_terrain(const Path& path, bool has_moved);
  void meet_sprite(const SpriteEntry& met);
  void report(Hit hit, Vec2 impulse, double speed);
  double mass() const;

  WorldImpl& world_;
  FlightLog& log_;
  const std::uint32_t index_;
  const bool may_change_;
  const double dt_;
  Particle particle_;
  Vec2 kick_;          ///< From gravity, over a whole step.
  double left_ = 1;    ///< The share of the step.
  double passed_ = 0;  ///< Likewise.
  int bounces_ = 0;
  bool is_resting_ = false;
  Point first_stride_;  ///< Traced already, unless the trouble is `unsure`.
  std::int32_t first_trouble_;
};

}  // namespace keel::pixel
