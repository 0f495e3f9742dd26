// Writes each design as an OBJ file in the given folder.
#include <fmt/format.h>

#include <exception>
#include <iostream>

#include "designs.h"
#include "keel/files.h"

namespace keel::shipyard {
namespace {

void write_obj(const Design& design, const std::filesystem::path& folder) {
  const Mesh mesh = loft(design);
  OutputFile file(folder / fmt::format("{}.obj", design.name));
  file.write(
      fmt::format("# A {} m {}, written by `./dev ships` from apps/shipyard/designs.h.\n"
                  "# Metres, +Y up, +Z forward. The origin is amidships on the design waterline.\n",
                  design.length, design.name));
  for (const Vec3& v : mesh.vertices) file.write(fmt::format("v {} {} {}\n", v.x, v.y, v.z));
  for (const Triangle& t : mesh.triangles) {
    file.write(fmt::format("f {} {} {}\n", t[0] + 1, t[1] + 1, t[2] + 1));
  }
  file.commit();
}

}  // namespace
}  // namespace keel::shipyard

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "usage: keel_shipyard FOLDER\n";
    return 2;
  }
  try {
    for (const auto& design : keel::shipyard::designs) keel::shipyard::write_obj(design, argv[1]);
  } catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
    return 1;
  }
}
