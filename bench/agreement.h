#pragma once

#include "race.h"

namespace keel::bench {

/// Compares Keel's casts and separations with Jolt's on random shapes, and throws if they differ by
/// more than a millimetre.
void agreement(const Options& options);

}  // namespace keel::bench
