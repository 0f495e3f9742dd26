// Loads a hull, and asks how deep it floats and how hard it rights itself.
#include "keel/hydrostatics.h"

#include <cstdio>

#include "keel/io/mesh_file.h"

int main() {
  const keel::Hydrostatics hull(keel::load_mesh("scenes/ships/trawler.obj"));
  const double mass = hull.at_waterline(hull.top()).mass * 0.4;

  const keel::Flotation upright = hull.at_mass(mass);
  const keel::DVec3 center_of_mass{0, upright.waterline, upright.center_of_buoyancy.z};
  std::printf("At %.0f t she draws %.2f m, and GM is %.2f m.\n", mass / 1000, upright.draft,
              upright.transverse_metacenter - center_of_mass.y);

  for (int heel = 15; heel <= 90; heel += 15) {
    const double gz = hull.at_heel(heel * keel::degree, mass, center_of_mass).gz;
    std::printf("GZ at %d degrees: %.3f m\n", heel, gz);
  }
}
