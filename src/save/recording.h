// What a replay holds.
#pragma once

#include "save/formats/common.h"

namespace keel::save {

struct RecordedStep {
  Time dt{};
  std::uint64_t hash = 0;  ///< After it.
  bool has_input = false;
};

/// A run of steps. Its archives are compressed, so that a long recording takes little memory.
struct Reel {
  std::vector<RecordedStep> steps{};
  std::string inputs{};    ///< The changes before each step that has any.
  std::string keyframe{};  ///< The state after the last step, as changes from the start.
};

struct Recording {
  Notes notes{};
  std::string start{};
  std::vector<Reel> reels{};
};

KEEL_FIELDS(RecordedStep, dt, hash, has_input)
KEEL_FIELDS(Reel, steps, inputs, keyframe)
KEEL_FIELDS(Recording, notes, start, reels)

}  // namespace keel::save
