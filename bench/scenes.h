// The stages on which bodies collide. Each `size` is a multiple of the usual number of bodies.
#pragma once

#include "stage.h"

namespace keel::bench {

/// A box, sphere, capsule or 16-point hull, by `kind` modulo 4. It fits in a ball 1.74 `size` wide.
Shape solid(int kind, float size, Random& random);

/// 1,240 unit boxes at rest in square layers. The last body is the top.
Stage pyramid(double size);

/// 4,000 solids of about 1 m that fall into a 28 m bin.
Stage pile(double size, std::uint32_t seed);

/// 10,000 spinning, thrusting boxes, 20 m apart in space.
Stage swarm(double size, std::uint32_t seed);

/// The same with 1,000 ships of 20 parts.
Stage armada(double size, std::uint32_t seed);

/// 5,000 solids from 0.1 m to 10 m, flying among ten ships of 100 m and one of a kilometre.
Stage mixed(double size, std::uint32_t seed);

/// The field's own triangles.
TriangleMesh triangles_of(const HeightField& field);

/// 1,000 solids that fall on hills sampled every metre, as a height field or as a mesh.
Stage terrain(double size, std::uint32_t seed, bool as_mesh);

/// 1,000 balls and hinges, in chains of ten links that swing down from level.
Stage chains(double size, std::uint32_t seed);

}  // namespace keel::bench
