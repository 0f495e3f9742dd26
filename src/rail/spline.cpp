#include "rail/spline.h"

namespace keel {

std::vector<Cubic> fit_spline(std::span<const DVec3> points, bool closed) {
  const std::size_t count = points.size(), pieces = closed ? count : count - 1;
  const auto next = [&](std::size_t i) { return i + 1 == count ? 0 : i + 1; };
  // The ends of an open spline have a chord of no weight beyond them.
  std::vector<double> weights(count);
  std::vector<DVec3> headings(count);
  for (std::size_t i = 0; i < pieces; ++i) {
    const DVec3 chord = points[next(i)] - points[i];
    weights[i] = 1 / length(chord);
    headings[i] = chord / length(chord);
  }

  // Curvature must match across each point. Each equation's own slope outweighs its neighbours' two
  // to one, so a sweep at least halves the error, and open and closed splines are solved alike.
  std::vector<DVec3> slopes = headings;
  slopes.back() = headings[pieces - 1];
  for (int sweep = 0; sweep < 56; ++sweep) {
    for (std::size_t i = 0, before = count - 1; i < count; before = i++) {
      const double share = weights[i] / (weights[before] + weights[i]);
      slopes[i] = ((headings[before] * 3 - slopes[before]) * (1 - share) +
                   (headings[i] * 3 - slopes[next(i)]) * share) /
                  2;
    }
  }

  std::vector<Cubic> cubics;
  for (std::size_t i = 0; i < pieces; ++i) {
    const double span = length(points[next(i)] - points[i]);
    const DVec3 leaving = slopes[i] - headings[i], arriving = slopes[next(i)] - headings[i];
    cubics.push_back({points[i], slopes[i] * span, (leaving * 2 + arriving) * -span,
                      (leaving + arriving) * span});
  }
  return cubics;
}

}  // namespace keel
