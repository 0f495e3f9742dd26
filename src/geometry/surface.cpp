#include "geometry/surface.h"

#include <numeric>

namespace keel {

std::vector<std::uint32_t> indices_below(std::size_t count) {
  std::vector<std::uint32_t> indices(count);
  std::iota(indices.begin(), indices.end(), 0u);
  return indices;
}

Surface to_surface(const Mesh& mesh) {
  Surface surface{.triangles = mesh.triangles};
  surface.vertices.reserve(mesh.vertices.size());
  for (const Vec3& vertex : mesh.vertices) surface.add(to_double(vertex));
  return surface;
}

Mesh to_mesh(const Surface& surface) {
  Mesh mesh{.triangles = surface.triangles};
  mesh.vertices.reserve(surface.vertices.size());
  for (const DVec3& vertex : surface.vertices) mesh.vertices.push_back(to_float(vertex));
  return mesh;
}

Bounds bounds_of(const Surface& surface) {
  Bounds bounds;
  for (const DVec3& vertex : surface.vertices) bounds.include(vertex);
  return bounds;
}

std::array<double, 2> extent_along(const Surface& surface, const DVec3& direction) {
  Bounds bounds;
  for (const DVec3& vertex : surface.vertices) bounds.include({dot(vertex, direction)});
  return {bounds.low.x, bounds.high.x};
}

double area_of(const Surface& surface) {
  double area = 0;
  for (const Triangle& t : surface.triangles) area += length(area_vector(surface.corners(t)));
  return area;
}

double volume_of(const Surface& surface) {
  double volume = 0;
  for (const Triangle& t : surface.triangles) {
    volume += cone_volume(surface.corners(t), surface.vertices[0]);
  }
  return volume;
}

SolidProperties solid_of(const Surface& surface) {
  // A sum over tetrahedra. Their shared apex is near the solid, so a far origin costs no digits.
  const DVec3 apex = bounds_of(surface).center();
  double volume = 0;
  DVec3 moment{};
  Symmetric3<double> inertia{};
  for (const Triangle& t : surface.triangles) {
    const Corners corners = surface.corners(t);
    const DVec3 a = corners[0] - apex, b = corners[1] - apex, c = corners[2] - apex;
    const double cone = cone_volume(corners, apex);
    volume += cone;
    moment += (a + b + c) * (cone / 4);
    inertia = inertia +
              (point_inertia(a) + point_inertia(b) + point_inertia(c) + point_inertia(a + b + c)) *
                  (cone / 20);
  }
  const DVec3 centroid = moment / volume;
  return {volume, apex + centroid, inertia * (1 / volume) + point_inertia(centroid) * -1.0};
}

void add_fan(Surface& surface, const std::vector<std::uint32_t>& loop) {
  DVec3 sum{};
  for (const std::uint32_t vertex : loop) sum += surface.vertices[vertex];
  const std::uint32_t hub = surface.add(sum / static_cast<double>(loop.size()));
  for (std::size_t i = 0; i < loop.size(); ++i) {
    surface.triangles.push_back({loop[i], loop[(i + 1) % loop.size()], hub});
  }
}

void translate(Surface& surface, const DVec3& offset) {
  for (DVec3& vertex : surface.vertices) vertex += offset;
}

void append(Surface& surface, const Surface& other) {
  const auto first = static_cast<std::uint32_t>(surface.vertices.size());
  surface.vertices.insert(surface.vertices.end(), other.vertices.begin(), other.vertices.end());
  for (const Triangle& t : other.triangles) {
    surface.triangles.push_back({first + t[0], first + t[1], first + t[2]});
  }
}

void drop_unused_vertices(Surface& surface) {
  std::vector<std::uint32_t> renamed(surface.vertices.size(), no_index);
  Surface used;
  for (Triangle& t : surface.triangles) {
    for (std::uint32_t& vertex : t) {
      if (renamed[vertex] == no_index) renamed[vertex] = used.add(surface.vertices[vertex]);
      vertex = renamed[vertex];
    }
  }
  surface.vertices = std::move(used.vertices);
}

void scale_to_volume(Surface& surface, double volume, const DVec3& about) {
  const double scale = math::pow(volume / volume_of(surface), 1.0 / 3);
  for (DVec3& vertex : surface.vertices) vertex = about + (vertex - about) * scale;
}

void add_mirror_image(Surface& surface, int axis) {
  std::vector<std::uint32_t> image(surface.vertices.size());
  for (std::uint32_t i = 0; i < image.size(); ++i) {
    DVec3 vertex = surface.vertices[i];
    vertex[axis] = -vertex[axis];
    image[i] = vertex[axis] == 0 ? i : surface.add(vertex);
  }
  const std::size_t count = surface.triangles.size();
  for (std::size_t i = 0; i < count; ++i) {
    const Triangle t = surface.triangles[i];
    surface.triangles.push_back({image[t[0]], image[t[2]], image[t[1]]});
  }
}

}  // namespace keel
