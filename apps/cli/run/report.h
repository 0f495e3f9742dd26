// How a run ended. `spent` is the seconds that its steps took, all told.
#pragma once

#include <string>

#include "run_command.h"

namespace keel::cli {

std::string summary(const Scene& scene, double spent, const RunOptions& options);
std::string json_report(const Scene& scene, double spent);

}  // namespace keel::cli
