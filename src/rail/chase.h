// The chase camera. It trails the ship in the path's own frame, so it neither falls behind at speed
// nor cuts corners.
#pragma once

#include "keel/rail.h"

namespace keel {

/// Where the camera would come to rest, in the frame of RailState::camera.
DVec3 camera_goal(const ChaseCameraDef& def, const RailState& state);

/// After the ship has moved for `seconds`, from where the goal was `old_goal`.
void trail_camera(const ChaseCameraDef& def, RailState& state, const DVec3& old_goal,
                  double seconds);

}  // namespace keel
