#include <set>

#include "keel/io/mesh_file.h"
#include "support/temp_folder.h"
#include "support/testing.h"
#include "support/tool.h"

namespace keel {
namespace {

namespace fs = std::filesystem;

std::set<fs::path> files_in(const fs::path& folder) {
  std::set<fs::path> names;
  for (const auto& entry : fs::directory_iterator(folder)) names.insert(entry.path().filename());
  return names;
}

TEST(Ships, TheCommittedFilesAreWhatTheShipyardWrites) {
  const TempFolder fresh;
  const fs::path committed = source_file("scenes/ships");
  ASSERT_EQ(run_program(KEEL_SHIPYARD, {fresh.path()}).status, 0);
  ASSERT_EQ(files_in(fresh.path()), files_in(committed));
  for (const fs::path& name : files_in(committed)) {
    EXPECT_TRUE(read_file(fresh / name) == read_file(committed / name))
        << name << " is stale; run ./dev ships";
  }
}

TEST(Ships, EachIsClosedAndTheSameToPortAndStarboard) {
  for (const auto& file : fs::directory_iterator(source_file("scenes/ships"))) {
    const Mesh mesh = load_mesh(file);
    using Edge = std::array<float, 6>;
    std::set<Edge> edges;
    for (const Triangle& t : mesh.triangles) {
      for (int i = 0; i < 3; ++i) {
        const Vec3 a = mesh.vertices[t[i]], b = mesh.vertices[t[(i + 1) % 3]];
        ASSERT_TRUE(edges.insert({a.x, a.y, a.z, b.x, b.y, b.z}).second) << file;
      }
    }
    for (const auto& [ax, ay, az, bx, by, bz] : edges) {
      ASSERT_TRUE(edges.contains({bx, by, bz, ax, ay, az})) << file << " is open";
      ASSERT_TRUE(edges.contains({-ax, ay, az, -bx, by, bz})) << file << " is lopsided";
    }
  }
}

}  // namespace
}  // namespace keel
