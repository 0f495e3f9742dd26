#pragma once

#include "pixel/particles/legs.h"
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

/// Takes particles through the rest of their step, a batch at a time.
class Flights {
 public:
  /// Without `may_change`, it writes only to the particles, the log and `hits`, so many can run at
  /// once. A particle that would dig or meet a sprite then stops there, and waits in the log.
  Flights(WorldImpl& world, const Drift& drift, FlightLog& log, std::vector<Hit>& hits,
          bool may_change)
      : world_(world), drift_(drift), log_(log), hits_(hits), may_change_(may_change) {}

  /// Returns its lane. There must be room.
  int add(const Progress& progress);
  int room() const { return batch_size - legs_.count; }
  /// For one that was added at the start of its step, what `aim` found on its move.
  void strike(int lane, const Strike& found) {
    known_[known_count_++] = {lane, found.pixel, found.face};
  }
  /// Flies all that have been added. With `is_traced`, their first strikes are known.
  void run(bool is_traced);

 private:
  void find_strikes();
  void meet_fence(int lane);
  void meet_sprites(int lane);
  void meet_sprite(int lane, const SpriteEntry& met);
  void meet_terrain(int lane);
  void dig(int lane, MaterialIndex material, double share);
  void get_out(int lane);
  void wait(int lane);
  void finish(int lane);
  /// Returns the hit for the caller to complete, unless it is not one to report.
  Hit* report(int lane, bool penetrated, Vec2 impulse, double speed);

  ParticleBlock& block(int lane) const {
    return world_.state.particles.block(std::uint32_t(legs_.index[lane]) / batch_size);
  }
  std::uint32_t slot(int lane) const { return std::uint32_t(legs_.index[lane]) % batch_size; }
  ParticleTraits& traits(int lane) const { return block(lane).traits[slot(lane)]; }
  MaterialIndex material(int lane) const { return block(lane).material[slot(lane)]; }
  bool is_debris(int lane) const { return traits(lane).mass == 0; }
  double mass(int lane) const {
    return is_debris(lane) ? world_.pixel_mass(material(lane)) : traits(lane).mass;
  }

  /// In `Legs::rebounds`, for one that waits in the log.
  static constexpr int waiting = 1 << 20;

  WorldImpl& world_;
  const Drift drift_;
  FlightLog& log_;
  std::vector<Hit>& hits_;
  const bool may_change_;
  const double meters_ = 1 / world_.scale();
  Legs legs_;
  std::array<Strike, batch_size> known_;
  int known_count_ = 0;
};

}  // namespace keel::pixel
