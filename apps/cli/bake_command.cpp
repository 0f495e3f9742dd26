#include <fmt/format.h>

#include <iostream>

#include "keel/files.h"
#include "keel/save.h"
#include "run/report.h"
#include "save_commands.h"

namespace keel::cli {

void bake_command(const BakeOptions& options) {
  const auto target =
      options.output.value_or(std::filesystem::path(options.file).replace_extension(".keel"));
  const Mesh mesh = load_mesh(options.file, options.mesh);
  if (std::filesystem::exists(target) && std::filesystem::equivalent(target, options.file)) {
    throw Error(target.string() + " is the mesh itself; the baked shape needs a file of its own");
  }
  OutputFile output(target);
  const Shape shape = blaming(options.file, [&] { return Shape(mesh, options.hull); });
  print_notices(shape.repairs());
  const std::string bytes = blaming(options.file, [&] { return shape_to_bytes(shape); });
  output.write(bytes);
  output.commit();
  std::cout << fmt::format("{}: {:.6g} m³, a hull of {} triangles, {} bytes\n", target.string(),
                           shape.solid().volume, shape.hull().triangles.size(), bytes.size());
}

}  // namespace keel::cli
