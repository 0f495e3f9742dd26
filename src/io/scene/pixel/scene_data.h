// What a pixel scene holds, and the readers that fill it.
#pragma once

#include <random>

#include "io/scene/scene_data.h"
#include "keel/io/image_file.h"
#include "keel/io/pixel_scene.h"

namespace keel {

struct PixelSceneData {
  struct Cue {
    std::function<void(pixel::World&)> act;
    std::string place;  ///< "FILE:LINE: ".
  };

  pixel::World world;
  io::Pace pace;
  io::Names<pixel::MaterialIndex> materials{"material"};
  std::vector<Named<pixel::ParticleId>> particles{};
  io::Names<pixel::ParticleId> particle_names{"particle"};
  std::vector<Named<pixel::SpriteId>> sprites{};
  io::Names<pixel::SpriteId> sprite_names{"sprite"};
  std::vector<std::string> notices{};

  /// What to do before the step of each index, in the order that it was added.
  std::multimap<std::int64_t, Cue> script{};
  /// For each sprite, its force from the step of each index on.
  std::map<pixel::SpriteId, std::map<std::int64_t, pixel::Vec2>> forces{};

  /// The index of the step in which a `time` is due; the first if it is absent.
  std::int64_t step_at(const io::Value* time) const {
    return time != nullptr ? io::first_step_at(io::read_seconds(*time), pace.rate) : 0;
  }
  pixel::MaterialIndex material(const io::Value* name, pixel::MaterialIndex otherwise) const {
    return name != nullptr ? materials.at(*name) : otherwise;
  }
  pixel::SpriteId sprite(const io::Value* name) const {
    return name != nullptr ? sprite_names.at(*name) : pixel::SpriteId{};
  }
};

namespace pixel {
/// For Table::read.
void convert(const io::Value& value, Vec2& into);
}  // namespace pixel

namespace io {

/// Returns whether the key is there.
bool read_layers(Table& table, std::string_view key, pixel::Layers& into);
/// Reads a number that may be inf.
double read_unbounded(Table& table, std::string_view key, double otherwise);

/// The keys that give a bitmap: asked for first, and read once the table is known to be sound.
class Picture {
 public:
  Picture(const Value& value, Table& table);

  /// `usual` is the material of an image or a paint with none given, and `blank` that of a size.
  pixel::Bitmap read(const PixelSceneData& scene, pixel::MaterialIndex usual,
                     pixel::MaterialIndex blank);

 private:
  void read_palette(const PixelSceneData& scene);

  const Value& value_;
  const Value *image_, *size_, *material_, *palette_;
  std::span<const Value> paint_;
  ImageOptions options_;
};

/// The places and velocities of a thing's copies: along x first, and then y.
class PixelGrid {
 public:
  /// Without a value, there is one copy.
  PixelGrid(const Value* value, double most);

  std::size_t size() const { return columns_ * rows_; }
  /// Takes those of the first copy, and makes them the next one's.
  void next(pixel::Vec2& position, pixel::Vec2& velocity);

 private:
  std::uint64_t columns_ = 1, rows_ = 1, index_ = 0;
  pixel::Vec2 spacing_{}, scatter_{}, velocity_scatter_{};
  std::mt19937_64 random_;
};

/// A particle's own keys, but for its name, owner and time.
class ParticleKeys {
 public:
  explicit ParticleKeys(Table& table);

  /// Once the table is known to be sound.
  pixel::ParticleDef def(const PixelSceneData& scene) const;
  PixelGrid grid() const;

 private:
  pixel::ParticleDef def_;
  const Value *material_, *grid_;
};

void read_sprite(const Value& value, PixelSceneData& scene);
void read_attachment(const Value& value, PixelSceneData& scene);
void read_particle(const Value& value, PixelSceneData& scene);
void read_pixel_inputs(std::span<const Value> entries, PixelSceneData& scene);
void read_dig(const Value& value, PixelSceneData& scene);
void read_fill(const Value& value, PixelSceneData& scene);
void read_pixel_blast(const Value& value, PixelSceneData& scene);

}  // namespace io
}  // namespace keel
