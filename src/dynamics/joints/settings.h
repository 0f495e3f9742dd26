// Checks what the game asks of a joint, and puts it as the solver wants it. Each function throws
// before it changes anything.
#pragma once

#include "dynamics/joints/joint_data.h"

namespace keel {

/// A rope or a spring.
bool is_line(JointType type);

/// The rotations are the two bodies' now, and `span` is the distance between the pivots.
JointSettings checked_settings(const JointDef& def, const Quat& body, const Quat& base,
                               double span);

void set_motor(JointSettings& joint, const Motor& motor);
void set_length(JointSettings& joint, double length);

}  // namespace keel
