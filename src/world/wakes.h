// Has bodies make wakes and splashes, and has those wake bodies that sleep.
#pragma once

#include <cstdint>
#include <vector>

#include "keel/time.h"
#include "keel/waves.h"

namespace keel {

struct Blast;
struct WorldImpl;

struct WakeScratch {
  struct Faller {
    std::uint32_t body;
    DVec3 start;      ///< Of its centre of mass.
    Vec3 velocity;    ///< Through the water.
    float clearance;  ///< Of its lowest point, over the surface.
  };

  std::vector<std::uint32_t> bodies;
  std::vector<DVec3> points;
  std::vector<float> heights;
  std::vector<WakeMaker> makers;
  std::vector<Faller> fallers;
  std::vector<Footprint> footprints;
  std::vector<Wash> washes;
};

/// Before bodies move: brings the sea to the world's time, with the wakes of this step.
void stir_sea(WorldImpl& world, Time dt);
/// After they have moved.
void report_splashes(WorldImpl& world);
/// Makes the rings of a blast that reaches the surface.
void blast_water(WorldImpl& world, const Blast& blast);
/// Wakes the bodies that a wake or ring has reached, and keeps them awake.
void rouse_floaters(WorldImpl& world, Time dt);
/// Whether shelter or a dry region keeps the wind's waves and the current from a body.
bool lies_in_still_water(const WorldImpl& world, std::uint32_t body);

}  // namespace keel
