#pragma once

#include <map>

#include "save/formats/bodies.h"

namespace keel::save {

/// Each path is stored once, however many ride it.
struct StoredRails {
  struct Track {
    RailDef def{};
    std::uint32_t path = 0;
    DVec3 shift{};
  };

  std::vector<RailPathDef> paths{};
  std::vector<Track> tracks{};
};

KEEL_FIELDS(ChaseCameraDef, distance, height, look_ahead, follow, stretch, hertz, bank_share,
            field_of_view, boost_widening)
KEEL_FIELDS(RailDef, throttle, boost_factor, kick, reset_factor, drain_seconds, refill_seconds,
            axis_rise, axis_fall, side_speed, half_width, half_height, softness, bank,
            full_bank_turn, lean, camera)
KEEL_FIELDS(RailPathDef, points, closed, up)
KEEL_FIELDS(StoredRails::Track, def, path, shift)
KEEL_FIELDS(StoredRails, paths, tracks)
KEEL_FIELDS(KeyLatch, down, pressed)
KEEL_FIELDS(RailSlide, position, axis)
KEEL_FIELDS(RailState, throttle, distance, right, up, meter, phase, unused_, offset, axis,
            release_axis, release_share, reset_seconds, camera, camera_velocity)
KEEL_FIELDS(Rider, body, own_type, boost, brake, right, up, state, previous)
KEEL_FIELDS(Strike, obstacle, rider, sensor)
KEEL_FIELDS(RailSet, riders, rails, strikes)

template <>
struct Conversion<std::vector<Rail>> {
  using Stored = StoredRails;

  static Stored to_stored(const std::vector<Rail>& rails) {
    Stored stored;
    std::map<std::uint64_t, std::uint32_t> places;
    for (const Rail& rail : rails) {
      const RailPath& path = rail.path();
      const auto [entry, is_new] = places.try_emplace(path.shifted(-path.shift()).hash(),
                                                      static_cast<std::uint32_t>(places.size()));
      if (is_new) stored.paths.push_back(path.def());
      stored.tracks.push_back({rail.def(), entry->second, path.shift()});
    }
    return stored;
  }

  static std::vector<Rail> from_stored(const Stored& stored) {
    const std::vector<RailPath> paths(stored.paths.begin(), stored.paths.end());
    std::vector<Rail> rails;
    for (const auto& [def, path, shift] : stored.tracks) {
      require(path < paths.size(), "rails");
      rails.emplace_back(def, paths[path].shifted(shift));
    }
    return rails;
  }
};

inline void check_rails(const WorldState& state) {
  const RailSet& set = state.rails;
  require(have_size(set.riders.size(), set.rails) && rises(set.riders, &Rider::body), "rails");
  for (const Rider& rider : set.riders) {
    require(is_live(state.body_ids, rider.body) && rider.own_type <= BodyType::fixed &&
                state.bodies[rider.body].type == BodyType::kinematic,
            "rails");
  }
}

}  // namespace keel::save
