#include "keel/io/mesh_file.h"

#include <bit>
#include <sstream>

#include "geometry/surface.h"
#include "support/temp_folder.h"
#include "support/test_meshes.h"

namespace keel {
namespace {

/// A box of 1 × 2 × 3, as its corners and six quads.
constexpr std::string_view corners = "0 0 0\n0 0 3\n1 0 3\n1 0 0\n0 2 0\n0 2 3\n1 2 3\n1 2 0\n";
constexpr std::string_view quads =
    "4 3 2 1 0\n4 0 1 5 4\n4 1 2 6 5\n4 2 3 7 6\n4 3 0 4 7\n4 4 5 6 7\n";

Mesh box() { return box_mesh({}, {1, 2, 3}); }

template <class T>
std::string bytes_of(const T& value) {
  const auto bytes = std::bit_cast<std::array<char, sizeof(T)>>(value);
  return {bytes.begin(), bytes.end()};
}

std::string corner_bytes(const Triangle& t) {
  const Mesh mesh = box();
  return bytes_of(std::array{mesh.vertices[t[0]], mesh.vertices[t[1]], mesh.vertices[t[2]]});
}

std::string box_bytes() {
  std::string bytes;
  for (const Triangle& t : box().triangles) bytes += corner_bytes(t);
  return bytes;
}

/// Its header starts as a text file's does, which some exporters' do.
std::string binary_stl() {
  std::string bytes = "solid box" + std::string(71, ' ') + bytes_of(std::uint32_t{12});
  for (const Triangle& t : box().triangles) {
    bytes += bytes_of(Vec3{}) + corner_bytes(t) + bytes_of(std::uint16_t{});
  }
  return bytes;
}

std::string text_stl() {
  const Mesh mesh = box();
  std::ostringstream text;
  text << "solid box\r\n";
  for (const Triangle& t : mesh.triangles) {
    text << "facet normal 0 0 0\r\nouter loop\r\n";
    for (const std::uint32_t index : t) {
      const Vec3 v = mesh.vertices[index];
      text << "vertex " << v.x << ' ' << v.y << ' ' << v.z << "\r\n";
    }
    text << "endloop\r\nendfacet\r\n";
  }
  return text.str() + "endsolid box\r\n";
}

std::string ply(std::string_view faces) {
  return "ply\nformat ascii 1.0\nelement vertex 8\nproperty float x\nproperty float y\n"
         "property float z\nelement face 6\nproperty list uchar int vertex_indices\nend_header\n" +
         std::string(corners) + std::string(faces);
}

/// The box, with a texture that does not exist.
std::string gltf(const std::string& nodes, const std::string& buffer_uri) {
  return R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": )" +
         nodes + R"(, "buffers": [{)" + buffer_uri + R"("byteLength": 432}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
    "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
    "textures": [{"source": 0}], "images": [{"uri": "missing.png"}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 36, "type": "VEC3"}],
    "bufferViews": [{"buffer": 0, "byteLength": 432}]})";
}

std::string glb(const std::string& nodes) {
  std::string json = gltf(nodes, "");
  json.resize((json.size() + 3) / 4 * 4, ' ');
  const auto word = [](std::size_t n) { return bytes_of(static_cast<std::uint32_t>(n)); };
  const std::string chunks =
      word(json.size()) + "JSON" + json + word(432) + std::string("BIN\0", 4) + box_bytes();
  return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
}

class MeshFile : public testing::Test {
 protected:
  SolidProperties solid(const std::filesystem::path& name, const std::string& bytes,
                        const MeshFileOptions& options = {}) const {
    return solid_of(to_surface(load_mesh(folder.write(name, bytes), options)));
  }
  auto loading(const std::string& name, const std::string& bytes) const {
    return [file = folder.write(name, bytes)] { load_mesh(file); };
  }

  TempFolder folder;
};

TEST_F(MeshFile, EveryFormatGivesTheSameBox) {
  folder.write("box.bin", box_bytes());
  const std::string one_node = R"([{"mesh": 0}])";
  for (const SolidProperties& found :
       {solid("text.stl", text_stl()), solid("BINARY.STL", binary_stl()),
        solid(u8"båt.Obj", "mtllib missing.mtl\nusemtl oak\n" + to_obj(box()) + "l 1 7\n"),
        solid("quads.ply", ply(quads)), solid("box.glb", glb(one_node)),
        solid("box.gltf", gltf(one_node, R"("uri": "box.bin", )"))}) {
    EXPECT_NEAR(found.volume, 6, 1e-12);
    EXPECT_THAT(found.centroid, IsNear(DVec3{0.5, 1, 1.5}, 1e-12));
  }
}

TEST_F(MeshFile, NodesPlaceTheirPartsAndMirroredOnesStillFaceOutward) {
  const SolidProperties found = solid("pair.glb", glb(R"([
    {"children": [1, 2], "translation": [0, 10, 0]}, {"mesh": 0},
    {"mesh": 0, "scale": [-1, 1, 1], "translation": [-2, 0, 0]}])"));
  EXPECT_NEAR(found.volume, 12, 1e-12);
  EXPECT_THAT(found.centroid, IsNear(DVec3{-1, 11, 1.5}, 1e-12));
}

TEST_F(MeshFile, EachUpAxisIsARotation) {
  const SolidProperties z = solid("a.obj", to_obj(box()), {.up = UpAxis::z, .scale = 2});
  EXPECT_NEAR(z.volume, 48, 1e-12);
  EXPECT_THAT(z.centroid, IsNear(DVec3{2, 3, 1}, 1e-12));
  const SolidProperties down = solid("a.obj", to_obj(box()), {.up = UpAxis::minus_z});
  EXPECT_NEAR(down.volume, 6, 1e-12);
  EXPECT_THAT(down.centroid, IsNear(DVec3{-1, -1.5, 0.5}, 1e-12));
  EXPECT_THAT(to_file_axes(down.centroid, UpAxis::minus_z), IsNear(DVec3{0.5, 1, 1.5}, 1e-12));
}

TEST_F(MeshFile, BadFilesAreRefusedByNameAndCause) {
  EXPECT_THAT([&] { load_mesh(folder / "gone.stl"); }, refuses("gone.stl: cannot be read"));
  EXPECT_THAT(loading("a.stl", ""), refuses("a.stl: the file is empty"));
  EXPECT_THAT(loading("a.fbx", "x"), refuses("must end in .stl"));
  EXPECT_THAT(loading("b.glb", "not a mesh at all"), refuses("b.glb: not a readable mesh"));
  EXPECT_THAT(loading("cut.stl", binary_stl().substr(0, 400)), refuses("cut.stl: "));
  EXPECT_THAT(loading("lines.obj", "v 0 0 0\nv 1 1 1\nl 1 2\n"), refuses("no triangles"));
  EXPECT_THAT(loading("n.obj", "v nan 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"), refuses("finite"));
  EXPECT_THAT([&] { load_mesh(folder / "n.obj", {.scale = 0}); }, refuses("scale must be"));
}

TEST_F(MeshFile, AHugeFileIsRefusedUnread) {
  const auto load = loading("huge.obj", "");
  std::filesystem::resize_file(folder / "huge.obj", max_mesh_file_bytes + 1);
  EXPECT_THAT(load, refuses("the limit is"));
}

}  // namespace
}  // namespace keel
