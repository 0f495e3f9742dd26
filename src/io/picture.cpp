#include <cmath>

#include "core/scalar_math.h"
#include "keel/io/image_file.h"

namespace keel {

pixel::Bitmap picture_of(const pixel::World& world) {
  using pixel::Vec2;
  pixel::Bitmap picture = world.terrain();
  const double scale = world.pixels_per_meter();
  const auto whole = [](double x) { return int(std::floor(x)); };
  const auto draw = [&](int x, int y, pixel::MaterialIndex material) {
    if (world.wraps_x()) x = (x % picture.width + picture.width) % picture.width;
    if (world.wraps_y()) y = (y % picture.height + picture.height) % picture.height;
    if (material != pixel::air && picture.contains(x, y)) picture(x, y) = material;
  };
  for (const pixel::SpriteId id : world.sprites()) {
    const pixel::SpriteState sprite = world.sprite(id);
    const pixel::Bitmap& bitmap = world.bitmap(id);
    const Vec2 at = sprite.position * scale, origin = sprite.origin_in_bitmap * scale;
    const Vec2 up{-math::sin(sprite.angle), math::cos(sprite.angle)};
    const Vec2 right = perpendicular(up) * (sprite.mirrored ? 1 : -1);
    const int reach = bitmap.width + bitmap.height;
    for (int y = whole(at.y) - reach; y <= whole(at.y) + reach; ++y) {
      for (int x = whole(at.x) - reach; x <= whole(at.x) + reach; ++x) {
        const Vec2 offset = Vec2{x + 0.5, y + 0.5} - at;
        const int column = whole(dot(offset, right) + origin.x),
                  row = whole(dot(offset, up) + origin.y);
        if (bitmap.contains(column, row)) draw(x, y, bitmap(column, row));
      }
    }
  }
  for (const pixel::ParticleId id : world.particles()) {
    const pixel::ParticleDef particle = world.particle(id);
    draw(whole(particle.position.x * scale), whole(particle.position.y * scale), particle.material);
  }
  return picture;
}

}  // namespace keel
