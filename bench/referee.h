// Judges an engine by its bodies' poses alone, with its own search and Jolt's exact distances.
#pragma once

#include <string>

#include "stage.h"

namespace keel::bench {

/// The median and worst depth among the pairs of bodies that overlap now.
std::string judge_penetration(const Stage& stage, const Engine& engine);

/// Runs a new engine, and counts the pairs that overlap by a centimetre, half-way through a step or
/// at its end. Such a pair is missed if neither body is deflected when they first do, from ten
/// steps before to one after.
std::string judge_meetings(const Stage& stage, Engine& engine, int steps);

/// Runs a new engine, and gives the mean and the worst distance between the two halves of a joint.
std::string judge_joints(const Stage& stage, Engine& engine, int steps);

}  // namespace keel::bench
