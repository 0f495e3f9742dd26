// Lofts a hull from a few dimensions. +Y up, +Z forward; the origin is amidships on the waterline.
#pragma once

#include <string_view>

#include "keel/mesh.h"

namespace keel::shipyard {

/// Half a cross-section: a conic from the keel to the deck's edge, drawn towards a corner.
struct Section {
  double flare = 0;     ///< How far inboard the corner is, as a share of the half beam.
  double deadrise = 0;  ///< How far above the keel it is, as a share of the depth.
  double fullness = 1;  ///< Its pull: 0.7 gives an ellipse, and 10 nearly a box.
};

/// The bow or the stern.
struct End {
  double taper = 0.5;  ///< The share of the length over which the midship section turns into this.
  double width = 0;    ///< At the deck, as a share of the beam.
  double bluntness = 0;  ///< Of the deck's outline: 0 is a parabola, and 1 an ellipse.
  double sheer = 0;      ///< Rise of the deck, m.
  double rocker = 0;     ///< Rise of the keel, m.
  double rake = 0;       ///< Overhang of the deck beyond the keel, m.
  Section section{};
};

/// Metres.
struct Design {
  std::string_view name{};
  double length = 0;
  double beam = 0;
  double draft = 0;
  double freeboard = 0;
  double fin = 0;  ///< Depth of a fin keel below the draft.
  Section midship{};
  End bow{};
  End stern{};
};

/// A closed mesh, the same to port and starboard, with its vertices on whole millimetres. It takes
/// only arithmetic and square roots, so every machine makes the same one.
Mesh loft(const Design& design);

}  // namespace keel::shipyard
