// The state of any number of craft, which a World and a FlightComputer both keep in this form.
#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "core/slots.h"
#include "flight/craft.h"

namespace keel::flight {

/// Its owner names each craft by a small number, the key. Invalid input throws, and changes
/// nothing.
struct Fleet {
  std::vector<Squadron> squadrons;    ///< The craft fill their places with no gaps.
  std::vector<CraftDetails> details;  ///< By place.
  std::vector<std::uint32_t> places;  ///< By key; `none` for no craft.
  std::vector<Thruster> thrusters;    ///< Each craft's together, like their settings.
  std::vector<ThrusterSetting> settings;

  bool contains(std::uint32_t key) const { return key < places.size() && places[key] != none; }

  /// Adds a craft from a checked definition, or refits one, which keeps its controls and heat.
  void fit(std::uint32_t key, const CraftDef& def, const MassProperties& mass);
  /// Adds or overwrites a craft with all that another fleet has of one.
  void copy(std::uint32_t key, const Fleet& from, std::uint32_t from_key);
  void remove(std::uint32_t key);
  CraftDef def(std::uint32_t key) const;

  void set_controls(std::uint32_t key, const FlightControls& controls);
  FlightControls controls(std::uint32_t key) const;
  void set_thruster_health(std::uint32_t key, std::size_t thruster, float health);
  void set_fuel(std::uint32_t key, double fuel);
  /// After a teleport: it holds the attitude and the spot that it has now.
  void forget_place(std::uint32_t key);

  /// Once its target is gone: it flies on at the velocity that it was last matching.
  void lose_target(std::uint32_t key);

  FlightStatus status(std::uint32_t key) const;
  std::span<const ThrusterSetting> thruster_settings(std::uint32_t key) const;

  /// The squadron and the slot that a place is.
  std::pair<Squadron&, std::uint32_t> at(std::uint32_t place) {
    return {squadrons[place / squadron_size], place % squadron_size};
  }
  std::pair<const Squadron&, std::uint32_t> at(std::uint32_t place) const {
    return {squadrons[place / squadron_size], place % squadron_size};
  }
  /// The share of `thrusters` or `settings` that the craft at a place has.
  template <class Array>
  auto own(Array& array, std::uint32_t place) const {
    const auto [squadron, slot] = at(place);
    return std::span(array).subspan(details[place].first_thruster, squadron.thruster_count[slot]);
  }

  void hash(Hasher& hasher) const {
    hasher.add(squadrons).add(details).add(thrusters).add(settings);
  }

 private:
  void add(std::uint32_t key);
  /// In place of any that it had.
  void mount(std::uint32_t place, std::span<const Thruster> mounted);
};

// Each throws for what is invalid, and returns it with its directions and attitude of unit length.
CraftDef checked(CraftDef def);
FlightControls checked(FlightControls controls);

}  // namespace keel::flight
