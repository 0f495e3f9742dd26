#include "pixel/terrain/trace.h"

#include "pixel/cave.h"
#include "pixel/oracle.h"
#include "support/testing.h"

namespace keel::pixel {
namespace {

/// Traces random rays, some on edges and corners exactly, on every target and by leaps.
void compare_with_oracle(const Bitmap& map, const Occupancy& terrain, Random& random, int batches) {
  const bool wraps = terrain.space().x.wraps != 0;
  for (int batch = 0; batch < batches; ++batch) {
    std::int32_t x[batch_size], y[batch_size], dx[batch_size], dy[batch_size];
    const Rays rays{x, y, dx, dy, batch_size - batch % 19};
    const float reach = batch == 7 ? max_stride : batch % 4 == 0 ? 2 : 40;
    const int mask = batch % 3 == 0 ? ~(unit / 2 - 1) : ~0;
    const auto units = [&](float low, float high) {
      return int(random.uniform(low, high) * unit) & mask;
    };
    std::vector<std::optional<PlainHit>> wanted;
    std::vector<Pixel> faces;
    for (int i = 0; i < batch_size; ++i) {
      x[i] = units(-20, float(map.width + 20));
      y[i] = units(-20, float(map.height + 20));
      dx[i] = units(-reach, reach);
      dy[i] = units(-reach, reach);
      if (i >= rays.count) continue;
      wanted.push_back(
          (wraps ? walk_plainly<true> : walk_plainly<false>)(map, x[i], y[i], dx[i], dy[i]));
      Path path({x[i], y[i]}, {dx[i], dy[i]});
      const bool found = terrain.is_solid(path.pixel()) || terrain.find_solid(path);
      faces.push_back(path.normal());
      ASSERT_TRUE(found ? wanted[i] == PlainHit({path.pixel().x, path.pixel().y}) : !wanted[i]);
    }
    for (const Simd simd : {Simd::scalar, Simd::sse4, Simd::avx2, Simd::avx512, Simd::neon}) {
      if (!is_supported(simd)) continue;
      Strikes strikes;
      trace(terrain, rays, strikes, simd);
      std::vector<std::optional<PlainHit>> found(rays.count);
      for (int i = 0; i < strikes.count; ++i) {
        const Strike strike = strikes.at(rays, i);
        found[strike.ray] = PlainHit{strike.pixel.x, strike.pixel.y};
        ASSERT_TRUE(strike.face == faces[strike.ray]);
      }
      ASSERT_TRUE(found == wanted) << name_of(simd) << ", batch " << batch;
    }
  }
}

TEST(PixelTrace, GivesExactlyThePlainWalksHitsBeforeAndAfterEdits) {
  Random random(1);
  for (const bool wraps : {false, true}) {
    Bitmap map = make_cave(301, 203, 96, 5);
    Occupancy terrain({{map.width, wraps}, {map.height, wraps}}, Chunks(map));
    compare_with_oracle(map, terrain, random, 24);
    for (int i = 0; i < 160 * map.height; ++i) {  // Clears half, but for specks.
      const Pixel p{i % 160, i / 160};
      map(p.x, p.y) = random.below(3000) == 0 ? stone : air;
      terrain.set(p, map(p.x, p.y) != air);
    }
    terrain.refresh();
    compare_with_oracle(map, terrain, random, 24);
  }
}

TEST(PixelTrace, BoxesAndWindowsAgreeWithThePixels) {
  const Bitmap map = make_cave(250, 190, 96, 2);
  const Occupancy terrain({{map.width, false}, {map.height, false}}, Chunks(map));
  Random random(2);
  for (int trial = 0; trial < 1500; ++trial) {
    const Pixel low{int(random.below(210)), int(random.below(150))};
    const Box box{low, low + Pixel{int(random.below(40)), int(random.below(40))}};
    bool is_clear = true;
    for (int y = low.y; y <= box.high.y && is_clear; ++y) {
      for (int x = low.x; x <= box.high.x; ++x) is_clear &= map(x, y) == air;
    }
    ASSERT_EQ(terrain.is_clear(box), is_clear);
    const Pixel p{int(random.below(262)) - 6, int(random.below(202)) - 6};
    const Window window = terrain.bits().window(p);
    for (int y = -2; y <= 2; ++y) {
      for (int x = -2; x <= 2; ++x)
        ASSERT_EQ(window.has({x, y}), terrain.is_solid(p + Pixel{x, y}));
    }
  }
}

TEST(PixelChunks, ACopySharesAllButTheChunksThatChange) {
  Chunks terrain(make_cave(300, 200, 64, 1));
  const Chunks before = terrain;
  const MaterialIndex old = terrain.at({70, 130});
  terrain.set({70, 130}, metal);
  terrain.set({71, 131}, metal);
  std::vector<int> changed;
  terrain.list_differences(before, changed);
  EXPECT_THAT(changed, testing::ElementsAre(terrain.index_of({70, 130})));
  EXPECT_EQ(before.at({70, 130}), old);
}

}  // namespace
}  // namespace keel::pixel
