#include "geometry/repair/lids.h"

#include <algorithm>

namespace keel {
namespace {

/// Planks a loop crosswise from one end to the other, as a deck is laid, so that the lid follows
/// a gunwale's sheer and keeps its symmetry.
void add_lid(Surface& surface, std::vector<std::uint32_t> loop) {
  Bounds bounds;
  for (const std::uint32_t vertex : loop) bounds.include(surface.vertices[vertex]);
  const int axis = longest_axis(bounds.size());
  const auto station = [&](std::uint32_t vertex) { return surface.vertices[vertex][axis]; };
  std::ranges::rotate(loop, std::ranges::min_element(loop, {}, station));
  for (std::size_t left = 0, right = loop.size() - 1; right - left >= 2;) {
    const std::uint32_t a = loop[left], b = loop[right];
    const bool go_left = station(loop[left + 1]) <= station(loop[right - 1]);
    surface.triangles.push_back({a, b, go_left ? loop[++left] : loop[--right]});
  }
}

}  // namespace

void Rim::add(std::uint32_t from, std::uint32_t to) {
  const auto back = edges_.find({to, from});
  if (back == edges_.end()) {
    ++edges_[{from, to}];
  } else if (--back->second == 0) {
    edges_.erase(back);
  }
}

std::uint32_t Rim::take_edge_from(std::uint32_t vertex) {
  const auto edge = edges_.lower_bound({vertex, 0});
  const std::uint32_t end = edge->first.second;
  if (--edge->second == 0) edges_.erase(edge);
  return end;
}

std::size_t Rim::cover(Surface& surface) {
  // As many edges leave a vertex as reach it, so a walk can only end where it has been before.
  std::size_t loops = 0;
  std::vector<std::uint32_t> path;
  std::vector<std::uint32_t> place(surface.vertices.size(), no_index);  // In the path.
  for (std::uint32_t vertex = 0; !edges_.empty(); ++loops) {
    if (path.empty()) vertex = edges_.begin()->first.first;
    for (; place[vertex] == no_index; vertex = take_edge_from(vertex)) {
      place[vertex] = static_cast<std::uint32_t>(path.size());
      path.push_back(vertex);
    }
    const std::vector<std::uint32_t> loop(path.begin() + place[vertex], path.end());
    path.resize(place[vertex]);
    for (const std::uint32_t passed : loop) place[passed] = no_index;
    add_lid(surface, loop);
  }
  return loops;
}

}  // namespace keel
