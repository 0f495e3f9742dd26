// What a sea holds.
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "water/sea_field.h"
#include "water/waves/wave_index.h"

namespace keel {

struct Sea::Impl {
  struct Buffers {
    const Weather::Cascade* source = nullptr;
    std::vector<SeaCell> scratch, cells;
  };

  std::shared_ptr<const Weather> weather;
  Time time{};
  WaveSet own_waves;
  WaveSet* waves = &own_waves;  ///< Or a host's.

  // These follow from the rest.
  std::vector<float> roots;
  std::array<Buffers, max_cascades> buffers;
  std::array<SeaCascade, max_cascades> views;
  WaveIndex index;
  SeaField field;
  std::vector<std::uint64_t> trail_keys;

  /// Takes all the memory that this weather will need, so that a step takes none.
  void adopt(std::shared_ptr<const Weather> next);
  void describe_field(float blend);
  /// Moves the wind's waves to a time.
  void update(Time now, const Execution& execution);
  /// Brings the field up to date with the wakes, rings and coast.
  void find_waves();
};

}  // namespace keel
