// A world and its script, read from a TOML file. docs/scenes.md describes the format.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "keel/io/parsed_scene.h"
#include "keel/world.h"

namespace keel {

inline constexpr double max_scene_seconds = 1e7;  ///< About 115 days.

struct SceneOptions {
  std::optional<double> rate{};     ///< In place of the file's.
  std::optional<double> seconds{};  ///< Likewise.

  // As in WorldDef.
  int threads = 0;
  TaskSystem* tasks = nullptr;
  Simd simd = Simd::best;
};

template <class IdType>
struct Named {
  std::string name{};  ///< Empty if the file gives none.
  IdType id{};
};
using SceneBody = Named<BodyId>;
using SceneJoint = Named<JointId>;
using SceneCharacter = Named<CharacterId>;

class Scene {
 public:
  /// Throws Error, naming the file, the line and the cause.
  explicit Scene(const std::filesystem::path& file, const SceneOptions& options = {});
  explicit Scene(const ParsedScene& file, const SceneOptions& options = {});
  Scene(Scene&&) noexcept;
  Scene& operator=(Scene&&) noexcept;
  ~Scene();

  World& world();
  const World& world() const;

  /// In the file's order.
  std::span<const SceneBody> bodies() const;
  std::span<const SceneJoint> joints() const;  ///< A broken one stays, with a stale id.
  std::span<const SceneCharacter> characters() const;

  /// Each throws Error unless exactly one has this name.
  BodyId body(std::string_view name) const;
  JointId joint(std::string_view name) const;
  CharacterId character(std::string_view name) const;

  /// What loaded but may not be what the author meant, each with its file and line.
  std::span<const std::string> notices() const;

  /// Steps a second.
  double rate() const;
  /// The whole number of steps that is nearest to the scene's length.
  std::int64_t step_count() const;

  /// Applies the inputs and weather that are due, and advances the world by one step. What is due
  /// depends only on the world's time, so after World::restore the script repeats.
  /// `advance` is called in place of World::step, if a game steps through a Recorder.
  void step(const std::function<void(Time)>& advance = {});

 private:
  std::unique_ptr<struct SceneData> data_;
};

}  // namespace keel
