// `keel run` on a scene with a [terrain].
#pragma once

#include <string>

#include "keel/files.h"
#include "run_command.h"

namespace keel::cli {

/// Simulates it, writes to those of the files that are not null, and returns the report.
std::string run_pixel_scene(const ParsedScene& source, const RunOptions& options,
                            const RunFiles& files);

}  // namespace keel::cli
