// The bodies of a run as they come and go: the scene's, and the fragments that break off them.
#pragma once

#include <map>
#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>
#include <vector>

#include "keel/io/scene.h"
#include "keel/save.h"

namespace keel::cli {

class Roster {
 public:
  /// Takes up the fragments that a save names.
  void resume(std::span<const Notes::Name> fragments);
  /// At the start, and after each step. New fragments' names go into the notes.
  void update(const Scene& scene, Notes& notes);

  /// The scene's bodies, but for those that are docked, and then the fragments. The pieces of
  /// "ship" are "ship/1", "ship/2" and so on.
  std::span<const SceneBody> bodies() const { return bodies_; }

  /// Adds to a body's entry, if it is a fragment or has many parts.
  void add_damage(const World& world, BodyId body, nlohmann::ordered_json& json) const;
  /// Empty if nothing broke.
  std::string describe_breaks() const;

 private:
  struct Fragment {
    SceneBody body;
    std::string parent;
    double time;
    BreakCause cause;
  };
  struct Family {
    std::string name, head;  ///< The body's own, and that of the scene's body that it came from.
  };

  std::vector<SceneBody> bodies_;
  std::vector<Fragment> fragments_;
  std::map<BodyId, std::size_t> places_;  ///< Among the fragments.
  std::map<BodyId, Family> families_;
  std::map<std::string, int> counts_;  ///< Of fragments, by the head of their family.
  std::size_t body_count_ = 0;
  std::size_t resumed_ = 0;  ///< The first fragments, of which only the names are known.
};

}  // namespace keel::cli
