// The sizes that shapes and their hulls keep to.
#pragma once

#include <cstddef>

namespace keel {

/// Metres. Within these, volume and inertia neither overflow nor vanish in floats.
inline constexpr double min_shape_size = 1e-6;
inline constexpr double max_shape_size = 1e6;

/// A solid thinner than this share of its length is flat: floats cannot tell its sides apart.
inline constexpr double min_thickness_ratio = 1e-6;

/// Metres. Waves are sampled at a hull's vertices, so longer edges are split while triangles last.
inline constexpr double longest_hull_edge = 5;

/// Fewer triangles cannot keep a ship's stability; more vertices do not fit the water's buffers.
inline constexpr std::size_t min_hull_triangles = 24;
inline constexpr std::size_t max_hull_vertices = 512;

}  // namespace keel
