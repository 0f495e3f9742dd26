// A gusting wind: a pure function of place and time. It needs no world.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "keel/math.h"
#include "keel/time.h"

namespace keel {

struct WindDef {
  float speed = 0;         ///< The mean, 10 m above the sea: m/s.
  float direction = 0;     ///< Where it blows to, in radians from +Z towards +X.
  float gustiness = 0.1f;  ///< The speed's standard deviation over its mean, up to 0.5.
  float gust_size = 100;   ///< m, from a gust to the next lull.
  std::uint64_t seed = 1;
};

/// A ball of moving air, on top of the wind. It swells, dies away, and fades towards its edge.
struct Gust {
  DVec3 position{};
  Vec3 velocity{};     ///< Of the air at its centre, at its height.
  float radius = 30;   ///< m.
  Vec3 travel{};       ///< The velocity of the ball itself.
  float duration = 5;  ///< s.
};

inline constexpr std::size_t max_gusts = 1024;  ///< At one time.

/// Plain data, to copy or save as it is. Each change throws Error for bad input.
struct Wind {
  /// What a blend changes smoothly.
  struct Flow {
    Vec3 mean{};
    float gustiness = 0;
  };
  struct Blend {
    WindDef def{};  ///< The wind now, or that which it is blending to.
    Flow from{}, to{};
    Time start{}, duration{};
    DVec3 drift{};  ///< How far the air had moved by `start`.
  };
  struct StartedGust {
    Gust gust{};
    Time start{};
  };

  Blend blend{};
  std::vector<StartedGust> gusts{};

  Wind() = default;
  explicit Wind(const WindDef& def);

  /// A new `gust_size` or `seed` takes effect at once, and the rest over `duration`.
  void blend_to(const WindDef& def, Time now, Time duration);
  void add_gust(const Gust& gust, Time now);
  /// Drops the gusts that are over, as adding one does too.
  void forget_gusts(Time now);

  /// The air's velocity. Many threads may ask at once.
  Vec3 sample(const DVec3& point, Time time) const;
  /// The same at a height of 10 m, without gusts.
  Vec3 mean(Time time) const;
  /// Whether the air is still everywhere, from this time on.
  bool is_calm(Time time) const;
};

}  // namespace keel
