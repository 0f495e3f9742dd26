#include "referee.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>

#include "jolt_shapes.h"
#include "race.h"

namespace keel::bench {
namespace {

using Pair = std::pair<std::size_t, std::size_t>;

struct Touch {
  Pair bodies;
  double depth;
};

std::vector<Pose> poses_of(const Stage& stage, const Engine& engine) {
  std::vector<Pose> poses(stage.bodies.size());
  for (std::size_t i = 0; i < poses.size(); ++i) poses[i] = engine.pose(i);
  return poses;
}

Pose halfway(const Pose& from, const Pose& to) {
  const Quat &a = from.rotation, &b = to.rotation;
  const float sign = dot(a, b) < 0 ? -1 : 1;
  return {(from.position + to.position) / 2,
          normalized(Quat{a.x + sign * b.x, a.y + sign * b.y, a.z + sign * b.z, a.w + sign * b.w})};
}

/// The pairs of boxes that meet, by sweeping along x in each column of a grid over y and z.
std::set<Pair> meeting_boxes(const std::vector<JPH::AABox>& boxes) {
  double sum = 0;
  for (const JPH::AABox& box : boxes) sum += box.GetSize().LengthSq();
  const double side = 4 * std::sqrt(sum / static_cast<double>(boxes.size()));
  const auto cell = [&](float x) { return static_cast<int>(std::floor(x / side)); };

  std::vector<std::tuple<std::pair<int, int>, float, std::size_t>> entries;
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    const JPH::Vec3 low = boxes[i].mMin, high = boxes[i].mMax;
    for (int y = cell(low.GetY()); y <= cell(high.GetY()); ++y) {
      for (int z = cell(low.GetZ()); z <= cell(high.GetZ()); ++z) {
        entries.emplace_back(std::pair{y, z}, low.GetX(), i);
      }
    }
  }
  std::ranges::sort(entries);

  std::set<Pair> pairs;
  for (auto first = entries.begin(); first != entries.end(); ++first) {
    const auto [column, start, a] = *first;
    for (auto second = first + 1; second != entries.end(); ++second) {
      const auto [other_column, other_start, b] = *second;
      if (other_column != column || other_start > boxes[a].mMax.GetX()) break;
      if (boxes[a].Overlaps(boxes[b])) pairs.insert(std::minmax(a, b));
    }
  }
  return pairs;
}

std::vector<Touch> touches(const Stage& stage, const std::vector<JoltShape>& shapes,
                           const std::vector<Pose>& poses) {
  std::vector<JPH::AABox> boxes(shapes.size());
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    boxes[i] =
        shapes[i]->GetWorldSpaceBounds(center_transform(*shapes[i], poses[i]), JPH::Vec3::sOne());
  }
  std::vector<Touch> found;
  for (auto [a, b] : meeting_boxes(boxes)) {
    if (stage.bodies[a].type == BodyType::fixed) std::swap(a, b);
    if (stage.bodies[a].type == BodyType::fixed) continue;
    if (const auto gap = separation(*shapes[a], poses[a], *shapes[b], poses[b], 0)) {
      found.push_back({std::minmax(a, b), -gap->distance});
    }
  }
  return found;
}

/// Notes when each body was last deflected. Thrust and damping change its velocity smoothly, so a
/// contact shows as a jump in the change from one step to the next.
class Deflections {
 public:
  Deflections(std::size_t count, const Engine& engine) : bodies_(count) {
    for (std::size_t i = 0; i < count; ++i) bodies_[i].velocity = engine.velocity(i);
  }

  void watch(const Engine& engine, int step) {
    constexpr double least_jump = 0.01;  // m/s. Turning thrust gives a quarter of it at most.
    for (std::size_t i = 0; i < bodies_.size(); ++i) {
      Body& body = bodies_[i];
      const DVec3 change = engine.velocity(i) - body.velocity;
      if (length(change - body.change) > least_jump) body.deflected = step;
      body.velocity += change;
      body.change = change;
    }
  }

  bool either_since(const Pair& pair, int step) const {
    return std::max(bodies_[pair.first].deflected, bodies_[pair.second].deflected) >= step;
  }

 private:
  struct Body {
    DVec3 velocity, change;
    int deflected = std::numeric_limits<int>::min();
  };
  std::vector<Body> bodies_;
};

}  // namespace

std::string judge_penetration(const Stage& stage, const Engine& engine) {
  std::vector<double> depths;
  double worst = 0;
  for (const Touch& touch :
       touches(stage, body_shapes(stage, engine.rounding()), poses_of(stage, engine))) {
    depths.push_back(touch.depth);
    worst = std::max(worst, touch.depth);
  }
  return fmt::format("{} overlaps, median {:.1f} mm, worst {:.1f} mm", depths.size(),
                     1e3 * median(depths), 1e3 * worst);
}

std::string judge_meetings(const Stage& stage, Engine& engine, int steps) {
  constexpr double graze = 0.01;  // m. Any engine lets bodies overlap a little.
  constexpr int memory = 10;      // Steps. Bodies that have struck may go on to slide smoothly.
  const std::vector<JoltShape> shapes = body_shapes(stage, engine.rounding());
  Deflections deflections(shapes.size(), engine);
  std::vector<Pose> before = poses_of(stage, engine);
  std::vector<Touch> pending;
  std::set<Pair> overlapped, missed;
  double deepest = 0;
  for (int step = 0; step < steps; ++step) {
    engine.step();
    deflections.watch(engine, step);
    for (const auto& [pair, depth] : pending) {
      if (depth < graze || !overlapped.insert(pair).second) continue;
      if (!deflections.either_since(pair, step - 1 - memory)) missed.insert(pair);
    }
    std::vector<Pose> after = poses_of(stage, engine);
    pending = touches(stage, shapes, after);
    for (const Touch& touch : pending) deepest = std::max(deepest, touch.depth);
    std::ranges::transform(before, after, before.begin(), halfway);
    std::ranges::copy(touches(stage, shapes, before), std::back_inserter(pending));
    before = std::move(after);
  }
  return fmt::format("{} missed, {} overlapped, deepest {:.0f} mm", missed.size(),
                     overlapped.size(), 1e3 * deepest);
}

std::string judge_joints(const Stage& stage, Engine& engine, int steps) {
  const auto pivot_on = [&](BodyId body, const DVec3& pivot) {
    if (!body) return pivot;
    const BodyDef& def = stage.bodies[body.index];
    return to_world(engine.pose(body.index), to_local({def.position, def.rotation}, pivot));
  };
  double sum = 0, worst = 0;
  for (int step = 0; step < steps; ++step) {
    engine.step();
    for (const JointDef& joint : stage.joints) {
      const double gap =
          length(pivot_on(joint.body, *joint.pivot) - pivot_on(joint.base, *joint.pivot));
      sum += gap;
      worst = std::max(worst, gap);
    }
  }
  return fmt::format("mean gap {:.2f} mm, worst {:.1f} mm",
                     1e3 * sum / steps / static_cast<double>(stage.joints.size()), 1e3 * worst);
}

}  // namespace keel::bench
