#pragma once

namespace keel {

struct Ray;
struct ShapeCast;
struct Overlap;
struct Hit {};
struct QueryFilter {};

}  // namespace keel
