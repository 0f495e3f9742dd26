#include "geometry/repair/rigging.h"

#include <algorithm>

namespace keel {
namespace {

/// In a boat built of planks the largest part is one of them, and says nothing of the others.
bool is_hull(const Part& part, const Bounds& whole) {
  const DVec3 size = part.bounds.size();
  const int across = whole.beam_axis(), along = 2 - across;
  return !part.is_sheet() && size[along] >= whole.size()[along] / 2 && size.y >= size[across] / 8;
}

double mean_section(const Part& part) { return part.volume / part.bounds.size().y; }

bool is_rigging(const Part& part, const Part& hull) {
  const DVec3 middle = part.bounds.center();
  const double rise = part.bounds.high.y - hull.bounds.high.y;
  if (rise <= 0 || hull.bounds.meets({middle, middle}, 0)) return false;
  if (part.is_sheet()) return rise > hull.bounds.size().y;  // A lower one may be a cabin's wall.
  if (mean_section(part) > mean_section(hull) / 4) return false;  // A deck, however thin.
  // True of a post three times as tall as it is wide, and far from true of a deckhouse.
  const bool tall = part.bounds.size().y >= 14 * part.thickness;
  return part.thickness < hull.thickness / (tall ? 2 : 4);
}

}  // namespace

std::size_t drop_rigging(std::vector<Part>& parts, const Bounds& whole) {
  const Part& largest = *std::ranges::max_element(parts, {}, &Part::volume);
  const Part hull{{}, largest.bounds, largest.volume, largest.thickness};
  if (!is_hull(hull, whole)) return 0;
  return std::erase_if(parts, [&](const Part& part) { return is_rigging(part, hull); });
}

}  // namespace keel
