#include <algorithm>
#include <array>

#include "stage.h"

namespace keel::bench {
namespace {

class KeelEngine final : public Engine {
 public:
  KeelEngine(const Stage& stage, int threads, Simd simd)
      : world_({.gravity = stage.gravity, .sleep = false, .threads = threads, .simd = simd}) {
    if (stage.sea) world_.set_sea(*stage.sea);
    for (const Shape& shape : stage.shapes) {
      // Made afresh, so that it counts towards this engine's memory as Jolt's shapes do.
      world_.add_shape(
          std::visit([](const auto& source) { return Shape(source); }, shape.source()));
    }
    for (const BodyDef& body : stage.bodies) bodies_.push_back(world_.add_body(body));
    for (const JointDef& joint : stage.joints) world_.add_joint(joint);
  }

  void step() override { world_.step(dt_); }
  Pose pose(std::size_t body) const override { return world_.pose(bodies_[body]); }
  DVec3 velocity(std::size_t body) const override { return world_.velocity(bodies_[body]); }
  void snapshot(std::size_t slot) override { world_.snapshot(snapshots_[slot]); }
  void restore(std::size_t slot) override { world_.restore(snapshots_[slot]); }
  float rounding() const override { return 0; }

  void cast(std::span<const Ray> rays, std::span<double> distances) const override {
    std::array<std::optional<Hit>, 256> hits;
    for (std::size_t first = 0; first < rays.size(); first += hits.size()) {
      const std::size_t count = std::min(hits.size(), rays.size() - first);
      world_.cast_rays(rays.subspan(first, count), std::span(hits).first(count));
      for (std::size_t i = 0; i < count; ++i) {
        distances[first + i] = hits[i] ? hits[i]->distance : rays[first + i].reach;
      }
    }
  }

 private:
  World world_;
  std::vector<BodyId> bodies_;
  std::array<Snapshot, snapshot_slots> snapshots_;
  Time dt_ = step_length(rate);
};

}  // namespace

std::unique_ptr<Engine> make_keel(const Stage& stage, int threads, Simd simd) {
  return std::make_unique<KeelEngine>(stage, threads, simd);
}

}  // namespace keel::bench
