// What the pixel cases share: a map, and random moves over it.
#pragma once

#include <string>

#include "pixel/sprites/sprite.h"
#include "pixel/terrain/occupancy.h"
#include "race.h"
#include "scenes.h"

namespace keel::bench {

inline constexpr int crate_side = 17;  ///< Of a square with 64 atoms.
inline constexpr int crate_reach = 12;

struct Site {
  std::string name;
  pixel::Bitmap map;
  pixel::Occupancy terrain{{{map.width, 0}, {map.height, 0}}, pixel::Chunks(map)};
};

struct Move {
  pixel::Point from, stride;
  double angle, turn;
};

/// Moves of 2 to 30 pixels from places with `room` around them; if `near`, within 8 more of a wall.
std::vector<Move> scatter_moves(const Site& site, int count, int room, bool near, Random& random);

/// The generated cave, and the outside maps if there are any.
Site generated_site(const Options& options);
std::vector<Site> outside_sites();

void run_pixel_steps(const Options& options);
void run_pixel_map_steps(const Options& options);
void run_pixel_threads(const Options& options);

}  // namespace keel::bench
