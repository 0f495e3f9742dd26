// Two peers each run the whole game. Each guesses that the other's controls have not changed, and
// rewinds when word comes that they had. Only controls cross the link.
#include <keel/snapshot_ring.h>
#include <keel/world.h>

#include <algorithm>
#include <array>
#include <cstdio>

#include "lossy_link.h"

namespace {

constexpr std::size_t last_tick = 600, max_lead = 16;

struct Controls {
  int throttle = 0, helm = 0;
  bool fire = false;

  bool operator==(const Controls&) const = default;
};

/// All that the other has not acknowledged, so a lost packet needs no second try.
struct Packet {
  std::size_t first_tick = 0, received = 0;
  std::vector<Controls> controls{};
};

struct Game {
  keel::World world{{.threads = 1}};
  keel::ShapeId shot = world.add_shape(keel::Sphere{0.2f});
  std::array<keel::BodyId, 2> boats{};

  Game() {
    world.set_sea({.wave_height = 0.8f, .wave_period = 4});
    const keel::ShapeId hull = world.add_shape(keel::Box{{2, 1, 5}});
    boats = {world.add_body({.shape = hull, .position = {-3, 0, 0}}),
             world.add_body({.shape = hull, .position = {3, 0, 0}})};
  }

  /// It depends on the world and the controls alone, so it can be played again.
  void tick(const std::array<Controls, 2>& controls) {
    for (const std::size_t player : {0, 1}) {
      const auto [throttle, helm, fire] = controls[player];
      const keel::BodyId boat = boats[player];
      world.apply_local_force_at(boat, {2000.0f * helm, 0, 6000.0f * throttle}, {0, 0, -2});
      if (!fire) continue;
      world.add_body({.shape = shot,
                      .position = world.pose(boat).position + keel::DVec3{0, 2, 0},
                      .velocity = {player == 0 ? 8.0 : -8.0, 3, 0}});
    }
    world.step(keel::step_length(60));
  }
};

class Peer {
 public:
  explicit Peer(std::size_t player) : me_(player) {}

  void receive(const Packet& packet) {
    acknowledged_ = std::max(acknowledged_, packet.received);
    for (std::size_t t = theirs_.size(); t < packet.first_tick + packet.controls.size(); ++t) {
      theirs_.push_back(packet.controls[t - packet.first_tick]);
      if (t < tick_ && theirs_[t] != guesses_[t]) {
        ring_.rewind(t, game_.world);
        tick_ = t;
        ++rollbacks;
      }
    }
  }

  /// Catches up, and plays one new tick unless it is too far ahead of what it knows.
  Packet frame(const Controls& held) {
    if (mine_.size() < std::min(last_tick, theirs_.size() + max_lead)) mine_.push_back(held);
    guesses_.resize(mine_.size());
    for (; tick_ < mine_.size(); ++tick_) {
      ring_.store(tick_, game_.world);
      guesses_[tick_] = theirs_.empty() ? Controls{} : theirs_[std::min(tick_, theirs_.size() - 1)];
      std::array<Controls, 2> both;
      both[me_] = mine_[tick_];
      both[1 - me_] = guesses_[tick_];
      game_.tick(both);
    }
    return {acknowledged_, theirs_.size(), {mine_.begin() + acknowledged_, mine_.end()}};
  }

  bool is_done() const { return tick_ == last_tick && theirs_.size() == last_tick; }
  unsigned long long hash() const { return game_.world.hash(); }

  int rollbacks = 0;

 private:
  std::size_t me_, tick_ = 0, acknowledged_ = 0;
  Game game_;
  keel::SnapshotRing<keel::World> ring_{max_lead + 1};
  std::vector<Controls> mine_, theirs_, guesses_;  ///< By tick.
};

}  // namespace

int main() try {
  std::array peers{Peer(0), Peer(1)};
  std::array links{LossyLink<Packet>(1), LossyLink<Packet>(2)};
  for (int frame = 0; !peers[0].is_done() || !peers[1].is_done(); ++frame) {
    for (const int player : {0, 1}) {
      for (const Packet& packet : links[player].arrivals(frame)) peers[player].receive(packet);
      const int phase = frame + 37 * player;
      const Controls held{phase / 50 % 2, phase / 23 % 3 - 1, phase % 90 == 0};
      links[1 - player].send(frame, peers[player].frame(held));
    }
  }
  for (const Peer& peer : peers)
    std::printf("%016llx, %d rollbacks\n", peer.hash(), peer.rollbacks);
  return peers[0].hash() == peers[1].hash() && peers[0].rollbacks > 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
