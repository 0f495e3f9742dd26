#include "support/test_meshes.h"

#include <cmath>
#include <sstream>

#include "geometry/surface.h"

namespace keel {
namespace {

void add_quad(Mesh& mesh, std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d) {
  mesh.triangles.push_back({a, b, c});
  mesh.triangles.push_back({a, c, d});
}

/// Samples point(u, v) over the unit square. It faces along ∂u × ∂v.
template <class Function>
Mesh sheet(int columns, int rows, const Function& point) {
  Mesh mesh;
  for (int j = 0; j <= rows; ++j) {
    for (int i = 0; i <= columns; ++i) {
      const auto here = static_cast<std::uint32_t>(mesh.vertices.size());
      mesh.vertices.push_back(to_float(point(1.0 * i / columns, 1.0 * j / rows)));
      if (i > 0 && j > 0) add_quad(mesh, here - columns - 2, here - columns - 1, here, here - 1);
    }
  }
  return mesh;
}

}  // namespace

Mesh tray_mesh(const Vec3& low, const Vec3& high) {
  Mesh mesh;
  for (const float y : {low.y, high.y}) {
    mesh.vertices.insert(
        mesh.vertices.end(),
        {{low.x, y, low.z}, {low.x, y, high.z}, {high.x, y, high.z}, {high.x, y, low.z}});
  }
  add_quad(mesh, 3, 2, 1, 0);
  for (std::uint32_t i = 0; i < 4; ++i) add_quad(mesh, i, (i + 1) % 4, (i + 1) % 4 + 4, i + 4);
  return mesh;
}

Mesh box_mesh(const Vec3& low, const Vec3& high) {
  Mesh mesh = tray_mesh(low, high);
  add_quad(mesh, 4, 5, 6, 7);
  return mesh;
}

Mesh tub_mesh(const Vec3& low, const Vec3& high, float wall) {
  Mesh inner = tray_mesh(low + Vec3{wall, wall, wall}, high - Vec3{wall, 0, wall});
  for (Triangle& t : inner.triangles) std::swap(t[1], t[2]);
  Mesh mesh = joined({tray_mesh(low, high), inner});
  for (std::uint32_t i = 0; i < 4; ++i) {
    add_quad(mesh, i + 4, (i + 1) % 4 + 4, (i + 1) % 4 + 12, i + 12);
  }
  return mesh;
}

Mesh ellipsoid_mesh(const Vec3& radii, int rings) {
  return sheet(2 * rings, rings, [&](double u, double v) {
    const double girth = std::sin(pi * v);
    return DVec3{radii.x * girth * std::cos(2 * pi * u), radii.y * girth * std::sin(2 * pi * u),
                 -radii.z * std::cos(pi * v)};
  });
}

Mesh wigley_mesh(float length, float beam, float draft, int stations, int rows) {
  const auto side = [&](double sign) {
    return sheet(stations, rows, [&](double u, double v) {
      const double along = 2 * u - 1, up = 2 * v - 1, under = std::min(up, 0.0);
      return DVec3{sign * beam / 2 * (1 - along * along) * (1 - under * under), draft * up,
                   -sign * along * length / 2};
    });
  };
  return joined({side(1), side(-1)});
}

Mesh sail_mesh(const Vec3& foot, float width, float height) {
  return sheet(8, 8, [&](double u, double v) {
    const double belly = width / 5 * std::sin(pi * u) * std::sin(pi * v);
    return to_double(foot) + DVec3{(u - 0.5) * width, v * height, belly};
  });
}

Mesh joined(std::initializer_list<Mesh> meshes) {
  Surface all;
  for (const Mesh& mesh : meshes) append(all, to_surface(mesh));
  return to_mesh(all);
}

Mesh moved(Mesh mesh, const Vec3& offset, const Quat& rotation) {
  for (Vec3& vertex : mesh.vertices) vertex = rotate(rotation, vertex) + offset;
  return mesh;
}

Mesh unwelded(const Mesh& mesh, Random& random, float jitter) {
  Mesh loose{.triangles = mesh.triangles};
  for (Triangle& t : loose.triangles) {
    for (std::uint32_t& vertex : t) {
      loose.vertices.push_back(mesh.vertices[vertex] + random.vector(jitter));
      vertex = static_cast<std::uint32_t>(loose.vertices.size() - 1);
    }
  }
  return loose;
}

std::string to_obj(const Mesh& mesh) {
  std::ostringstream text;
  text.precision(9);
  for (const Vec3& v : mesh.vertices) text << "v " << v.x << ' ' << v.y << ' ' << v.z << '\n';
  for (const Triangle& t : mesh.triangles) {
    text << "f " << t[0] + 1 << ' ' << t[1] + 1 << ' ' << t[2] + 1 << '\n';
  }
  return text.str();
}

}  // namespace keel
