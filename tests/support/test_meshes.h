// Meshes with known answers, and ways to spoil them.
#pragma once

#include <initializer_list>
#include <string>

#include "keel/mesh.h"
#include "support/testing.h"

namespace keel {

/// Twelve triangles, of which the last two are the top.
Mesh box_mesh(const Vec3& low, const Vec3& high);

/// A box without its top.
Mesh tray_mesh(const Vec3& low, const Vec3& high);

/// An open box with an inner and an outer skin, `wall` apart, that make one closed surface.
Mesh tub_mesh(const Vec3& low, const Vec3& high, float wall);

/// Centred on the origin, with about 4 × rings² triangles.
Mesh ellipsoid_mesh(const Vec3& radii, int rings);

/// Wigley's parabolic hull along z, with its waterline at y = 0, walls as high again above that,
/// and no deck. Each side is its own sheet of 2 × stations × rows triangles; `rows` is even.
Mesh wigley_mesh(float length, float beam, float draft, int stations, int rows);

/// A bellied sheet across x, with no thickness.
Mesh sail_mesh(const Vec3& foot, float width, float height);

Mesh joined(std::initializer_list<Mesh> meshes);
Mesh moved(Mesh mesh, const Vec3& offset, const Quat& rotation = {});

/// Gives each triangle its own vertices, each moved by up to `jitter`.
Mesh unwelded(const Mesh& mesh, Random& random, float jitter = 0);

std::string to_obj(const Mesh& mesh);

}  // namespace keel
