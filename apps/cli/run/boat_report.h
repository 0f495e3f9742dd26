// What the outputs tell of a boat.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "keel/boat.h"

namespace keel::cli {

nlohmann::ordered_json boat_json(const BoatStatus& status);

/// What follows its name in the summary: "makes 5.2 knots, heading 50°, ...".
std::string describe_boat(const BoatStatus& status);

}  // namespace keel::cli
