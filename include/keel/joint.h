#pragma once

namespace keel {

struct JointDef;
struct JointState;
struct Motor;

}  // namespace keel
