#include "stage.h"

namespace keel::bench {
namespace {

class KeelEngine final : public Engine {
 public:
  KeelEngine(const Stage& stage, int threads, Simd simd)
      : world_({.gravity = stage.gravity, .sleep = false, .threads = threads, .simd = simd}) {
    if (stage.sea) world_.set_sea(*stage.sea);
    for (const Shape& shape : stage.shapes) world_.add_shape(shape);
    for (const BodyDef& body : stage.bodies) bodies_.push_back(world_.add_body(body));
  }

  void step() override { world_.step(dt_); }
  Pose pose(std::size_t body) const override { return world_.pose(bodies_[body]); }
  DVec3 velocity(std::size_t body) const override { return world_.velocity(bodies_[body]); }
  float rounding() const override { return 0; }

 private:
  World world_;
  std::vector<BodyId> bodies_;
  Time dt_ = step_length(rate);
};

}  // namespace

std::unique_ptr<Engine> make_keel(const Stage& stage, int threads, Simd simd) {
  return std::make_unique<KeelEngine>(stage, threads, simd);
}

}  // namespace keel::bench
