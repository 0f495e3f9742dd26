// One ship's step, and what the files that share it need of each other.
#pragma once

#include <span>
#include <vector>

#include "water/flooding/network.h"

namespace keel {

/// For the model's own files, and the world's.
struct FloodAccess {
  static FloodState& state(Flood& flood) { return flood.state_; }
  static Flood make(FloodState state) { return Flood(std::move(state)); }
};

/// A ship as one step sees it.
struct Voyage {
  const FloodedBody& body;
  FloodState& state;
  const Interior& interior;
  const Sea* sea;
  Mat3 axes;
  float dt;
  Simd simd;
  float gravity = 0;  ///< What the water feels, m/s².

  /// From the centre of mass, along the world's axes.
  Vec3 arm(const Vec3& point) const { return axes * (point - body.center_of_mass); }
  double height_of(const Vec3& point) const {
    return body.motion.position.y +
           dot(Vec3{axes.x.y, axes.y.y, axes.z.y}, point - body.center_of_mass);
  }
  DVec3 in_world(const Vec3& point) const { return body.motion.position + to_double(arm(point)); }
};

/// A way for water, and what lies beyond it.
struct Way {
  const Opening* opening = nullptr;
  Opening* own = nullptr;  ///< The same, unless it is a rim, which sister ships share.
  std::uint32_t probe =
      outboard;  ///< Among the task's samples, or `outboard` if the sea is not read there.
  std::int64_t drops = 0;  ///< That have still to pass, inwards.
  std::int64_t passed = 0;
};

/// The working memory of a run of ships.
struct FloodTask {
  struct Start {
    std::size_t way, hollow_probe;
  };

  std::vector<Start> starts;  ///< By ship, and one past the last.
  std::vector<Way> ways;
  std::vector<DVec3> probes;
  std::vector<std::optional<Wash>> washes;  ///< By probe.
  std::vector<WaterSample> samples;
  FlowNetwork network;
  std::vector<Way*> in_network;        ///< By passage.
  std::vector<std::uint32_t> cell_of;  ///< By compartment.
  std::vector<Gauge> gauges;           ///< Likewise.
};

/// Whether a step would change nothing and give no load.
bool is_idle(const FloodState& state);

/// Lays every pool level again, after an edit or a teleport.
void settle(FloodState& state, const Vec3& up);

// flow.cpp
/// Appends the ship's ways to the task, and a probe for each that the sea may reach.
void find_ways(const Voyage& voyage, FloodTask& task);
void run_pumps(const Voyage& voyage);
/// Takes level pools, with the task's gauges. Adds the drag of what comes aboard to the load.
void move_water(const Voyage& voyage, std::span<Way> ways, FloodTask& task, Load& load);

// burden.cpp
/// Turns `up` to oppose the gravity that the water feels. Returns its size.
float feel_gravity(const Voyage& voyage);
/// The water's inertia about the centre of mass, in the world's frame.
Sym6 flood_mass(const FloodState& state, const Vec3& center_of_mass, const Mat3& axes);
/// Its weight, inertia and sloshing.
Load flood_load(const Voyage& voyage);

// hollow.cpp
void probe_hollows(const Voyage& voyage, std::vector<DVec3>& probes);
/// Adds the lift of the sea that hollow compartments keep out.
void float_hollows(const Voyage& voyage, const WaterSample* samples, Load& load);

// openings.cpp
/// Opens a hole, or widens one that it overlaps or that stands in for it. Returns its index.
std::uint32_t tear_open(FloodState& state, const Opening& hole);
/// The side of the cube of hull that a blow crushes; zero if the plating holds.
double crushed_by(const FloodState& state, double energy, double strength);
/// Tears open one face of that cube.
std::uint32_t punch(FloodState& state, std::uint32_t compartment, const Chamber::Wall& wall,
                    double crushed, HoleCause cause);

}  // namespace keel
