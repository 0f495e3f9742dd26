#include "keel/io/mesh_file.h"

#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <algorithm>
#include <assimp/Importer.hpp>
#include <locale>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/checks.h"
#include "core/float_mode.h"

namespace keel {
namespace {

using NodeMatrix = aiMatrix4x4t<double>;

/// One use of a mesh by a node.
struct Instance {
  const aiMesh* mesh;
  NodeMatrix to_scene;
};

std::string utf8(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

void require_mesh_file(const std::filesystem::path& file) {
  std::error_code failure;
  const std::uintmax_t bytes = std::filesystem::file_size(file, failure);
  if (failure) throw Error("cannot be read: " + failure.message());

  std::string extension = utf8(file.extension());
  for (char& letter : extension) letter = std::tolower(letter, std::locale::classic());
  constexpr std::array known{".stl", ".obj", ".gltf", ".glb", ".ply"};
  if (std::ranges::find(known, extension) == known.end()) {
    throw Error("a mesh file must end in .stl, .obj, .gltf, .glb or .ply");
  }
  if (bytes == 0) throw Error("the file is empty");
  if (bytes > max_mesh_file_bytes) {
    throw Error("the file has " + std::to_string(bytes) + " bytes, and the limit is " +
                std::to_string(max_mesh_file_bytes));
  }
}

std::vector<Instance> instances_in(const aiScene& scene) {
  std::vector<Instance> instances;
  std::vector<std::pair<const aiNode*, NodeMatrix>> waiting{{scene.mRootNode, {}}};
  while (!waiting.empty()) {
    const auto [node, parent] = waiting.back();
    waiting.pop_back();
    const NodeMatrix to_scene = parent * static_cast<NodeMatrix>(node->mTransformation);
    for (const unsigned mesh : std::span(node->mMeshes, node->mNumMeshes)) {
      instances.push_back({scene.mMeshes[mesh], to_scene});
    }
    for (const aiNode* child : std::span(node->mChildren, node->mNumChildren)) {
      waiting.emplace_back(child, to_scene);
    }
  }
  return instances;
}

void add_instance(Mesh& mesh, const Instance& instance, const MeshFileOptions& options) {
  const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
  for (const aiVector3D& local : std::span(instance.mesh->mVertices, instance.mesh->mNumVertices)) {
    const auto point = instance.to_scene * static_cast<aiVector3t<double>>(local);
    const DVec3 metres = DVec3{point.x, point.y, point.z} * options.scale;
    mesh.vertices.push_back(to_float(from_file_axes(metres, options.up)));
    require_finite(mesh.vertices.back(), "each coordinate");
  }
  const bool mirrored = instance.to_scene.Determinant() < 0;
  for (const aiFace& face : std::span(instance.mesh->mFaces, instance.mesh->mNumFaces)) {
    if (face.mNumIndices != 3) continue;  // Lines and points.
    Triangle t{first + face.mIndices[0], first + face.mIndices[1], first + face.mIndices[2]};
    if (mirrored) std::swap(t[1], t[2]);
    mesh.triangles.push_back(t);
  }
}

Mesh read_mesh(const std::filesystem::path& file, const MeshFileOptions& options) {
  require_positive(options.scale, "scale");
  require_mesh_file(file);
  Assimp::Importer importer;
  const aiScene* scene =
      importer.ReadFile(utf8(file), aiProcess_ValidateDataStructure | aiProcess_Triangulate);
  if (scene == nullptr) {
    throw Error(std::string("not a readable mesh: ") + importer.GetErrorString());
  }

  const std::vector<Instance> instances = instances_in(*scene);
  std::size_t faces = 0;
  for (const Instance& instance : instances) faces += instance.mesh->mNumFaces;
  if (faces > max_mesh_file_triangles) {
    throw Error("the mesh has " + std::to_string(faces) + " triangles, and the limit is " +
                std::to_string(max_mesh_file_triangles));
  }
  Mesh mesh;
  for (const Instance& instance : instances) add_instance(mesh, instance, options);
  if (mesh.triangles.empty()) throw Error("the mesh is empty: it has no triangles");
  return mesh;
}

}  // namespace

DVec3 from_file_axes(const DVec3& point, UpAxis up) {
  if (up == UpAxis::y) return point;
  const double sign = up == UpAxis::z ? 1 : -1;
  return {sign * point.y, sign * point.z, point.x};
}

DVec3 to_file_axes(const DVec3& point, UpAxis up) {
  if (up == UpAxis::y) return point;
  const double sign = up == UpAxis::z ? 1 : -1;
  return {point.z, sign * point.x, sign * point.y};
}

Mesh load_mesh(const std::filesystem::path& file, const MeshFileOptions& options) {
  const FloatMode mode;
  try {
    return read_mesh(file, options);
  } catch (const Error& error) {
    throw Error(utf8(file) + ": " + error.what());
  }
}

}  // namespace keel
