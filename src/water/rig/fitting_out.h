// Checks what a boat is given, and works out what was left to Keel.
#pragma once

#include "water/rig/flotilla.h"

namespace keel::rig {

// Each throws an Error that starts with the field's name.
void check(const Propeller& propeller);
void check(const Foil& foil, FoilKind kind);
void check(const Sail& sail);
void check(const Anchor& anchor);
void check(const BoatControls& controls);
void check(const Route& route);
/// Also says which fitting is at fault.
void check(const BoatDef& def);

float usual_rudder_time(const HullForm& hull);

/// Of a checked definition.
Outfit fit_out(const BoatDef& def, const HullForm& hull, float density);

/// Works out what follows from the hull and from where the fittings are, after either has changed.
void connect(Outfit& outfit);

}  // namespace keel::rig
