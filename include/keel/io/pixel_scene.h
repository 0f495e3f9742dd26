// A pixel world and its script, read from a TOML file with a [terrain]. See docs/pixel-scenes.md.
#pragma once

#include "keel/io/scene.h"
#include "keel/pixel/world.h"

namespace keel {

class PixelScene {
 public:
  /// Throws Error, naming the file, the line and the cause.
  explicit PixelScene(const std::filesystem::path& file, const SceneOptions& options = {});
  explicit PixelScene(const ParsedScene& file, const SceneOptions& options = {});
  PixelScene(PixelScene&&) noexcept;
  PixelScene& operator=(PixelScene&&) noexcept;
  ~PixelScene();

  pixel::World& world();
  const pixel::World& world() const;

  /// In the file's order, with attachments after the other sprites. One that has gone stays, with a
  /// stale id.
  std::span<const Named<pixel::ParticleId>> particles() const;
  std::span<const Named<pixel::SpriteId>> sprites() const;

  /// Each throws Error unless one has this name.
  pixel::ParticleId particle(std::string_view name) const;
  pixel::SpriteId sprite(std::string_view name) const;

  /// As in Scene. A cue that proves impossible in mid-run adds a notice.
  std::span<const std::string> notices() const;
  double rate() const;
  std::int64_t step_count() const;
  /// Applies the inputs, blasts and other cues that are due, and advances the world by one step.
  void step(const std::function<void(Time)>& advance = {});

 private:
  std::unique_ptr<struct PixelSceneData> data_;
};

}  // namespace keel
