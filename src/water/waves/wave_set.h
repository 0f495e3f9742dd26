// All that is made or placed on a sea. Positions of waves are in the frame of the water, which the
// current carries along.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "core/hash.h"
#include "keel/coast.h"
#include "keel/time.h"
#include "keel/waves.h"

namespace keel {

/// Where a hull has been, as marks laid at even times, newest first and field by field. The first
/// is still to come: it is where the hull will be if it holds its course.
struct Trail {
  static constexpr int marks = 32;
  using Field = std::array<float, marks>;

  double x = 0, z = 0;           ///< The origin, which is near the first mark.
  Time due{};                    ///< The first mark's time.
  Time interval{};               ///< Between marks.
  Time fed{};                    ///< When the hull last made waves.
  std::uint32_t body = no_body;  ///< None once it has jumped away.
  float height = 0;              ///< About that of its highest wave.

  Field offset_x{}, offset_z{};  ///< From the origin.
  Field velocity_x{}, velocity_z{};
  Field slowness{};  ///< 1 / speed.
  Field acceleration_x{}, acceleration_z{};
  Field section{};  ///< The area that pushes water aside, m². Zero is no mark.
  Field length{}, beam{};
  Field draft{}, cover{};    ///< The wet hull's height, and the depth of its top.
  Field depth{}, shelter{};  ///< Of the sea there.
  Field life{};              ///< Of its waves, in intervals.
};

/// A hump or a hollow, and the rings that it becomes.
struct Ring {
  double x = 0, z = 0;
  Time birth{};
  float height = 0, radius = 0;
  float direction_x = 0, direction_z = 0;
  float depth = 0, shelter = 0;  ///< Of the sea there.
  float floor = 0;               ///< The height at which it stops counting.
  float life = 0;                ///< s.
  std::uint32_t body = no_body;
  std::uint32_t unused = 0;
};

struct CoastData {
  Coast maps;
  std::uint64_t hash = 0;
};

struct WaveSet {
  std::vector<Trail> trails;
  std::vector<Ring> rings;
  std::shared_ptr<const CoastData> coast;  ///< Null if there is no map.
  std::vector<DryRegion> dry;

  void hash(Hasher& hasher) const {
    hasher.add(trails).add(rings).add(coast != nullptr ? coast->hash : 0).add(dry);
  }
};

static_assert(sizeof(Trail) == 48 + 15 * sizeof(Trail::Field) && sizeof(Ring) == 64 &&
                  sizeof(DryRegion) == 40,
              "Padding would make the hash differ from run to run.");

}  // namespace keel
