// Finds, in lanes, the few atoms of one part that come near another's bitmap.
#pragma once

#include "keel/execution.h"
#include "pixel/sprites/pairing.h"

namespace keel::pixel {

/// Some of a batch of atoms, in order.
struct NearAtoms {
  int count;
  std::int32_t atom[batch_size + max_lanes];
  float entry[batch_size + max_lanes];  ///< The share of its way before which it is outside.
};

/// Of the batch of a shape's atoms from `first` on, those that come within `margin` of the target's
/// bitmap on a straight way between two places.
void sift_atoms(const Shape& shape, int first, const Transfer& before, const Transfer& after,
                const Shape& target, float margin, Simd simd, NearAtoms& near);

}  // namespace keel::pixel
