// A server runs the only true world. Clients join late, hold only the ships near them, predict
// between updates, and hide each correction by letting it die away.
#include <keel/save.h>
#include <keel/snapshot_ring.h>
#include <keel/updates.h>

#include <algorithm>
#include <cstdio>
#include <map>
#include <optional>

#include "lossy_link.h"

namespace {

using keel::BodyId;

const keel::Time dt = keel::step_length(60);
constexpr double horizon = 90;

struct Packet {
  int tick = 0;
  std::vector<BodyId> nearby{};
  std::string update{};
};

struct Server {
  keel::World world{{.threads = 1}};

  Server() {
    world.set_sea({.wave_height = 1, .wave_period = 5});
    const keel::ShapeId hull = world.add_shape(keel::Box{{3, 1.5f, 10}});
    for (int i = 0; i < 12; ++i) {
      const BodyId ship = world.add_body({.shape = hull, .position = {40.0 * i, 0, 0}});
      world.set_boat(ship, {.propellers = {{.thrust = 20'000}}, .rudders = {{.area = 0.6f}}});
    }
  }

  /// The clients cannot foresee the orders.
  void step(int tick) {
    for (const BodyId ship : world.bodies()) {
      const int turn = (tick / 70 + static_cast<int>(ship.index)) % 3 - 1;
      world.set_boat_controls(ship, {.throttle = 1, .rudder = 0.5f * static_cast<float>(turn)});
    }
    world.step(dt);
  }

  /// The time, the sea, the shapes and the scenery. Send it reliably.
  std::string welcome() const {
    keel::World empty = world.copy();
    for (const BodyId body : empty.bodies()) {
      if (empty.type(body) != keel::BodyType::fixed) empty.remove_body(body);
    }
    return keel::world_to_bytes(empty);
  }

  /// Each stands alone, so a lost one needs no second try.
  Packet packet_for(BodyId own, int tick) const {
    Packet packet{tick};
    for (const BodyId body : world.bodies()) {
      const keel::DVec3 apart = world.pose(body).position - world.pose(own).position;
      if (length(apart) < horizon) packet.nearby.push_back(body);
    }
    packet.update = keel::export_bodies(world, packet.nearby, keel::Detail::state);
    return packet;
  }
};

class Client {
 public:
  Client(const std::string& welcome, int tick) : tick_(tick), newest_(tick) {
    keel::world_from_bytes(world, welcome);
  }

  /// Goes back to the packet's tick, takes the server's word, and plays forward again.
  void receive(const Packet& packet) {
    if (packet.tick <= newest_ || !ring_.contains(packet.tick)) return;
    newest_ = packet.tick;
    std::map<BodyId, keel::DVec3> shown;
    for (const BodyId body : world.bodies()) shown[body] = position(body);

    ring_.rewind(packet.tick, world);
    keel::apply_bodies(world, packet.update);
    for (const BodyId body : world.bodies()) {
      if (std::ranges::count(packet.nearby, body) == 0) world.remove_body(body);
    }
    const int now = std::exchange(tick_, packet.tick);
    while (tick_ < now) advance();

    offsets_.clear();
    for (const auto& [body, place] : shown) {
      if (world.contains(body)) offsets_[body] = place - world.pose(body).position;
    }
  }

  void step() {
    advance();
    for (auto& [body, offset] : offsets_) offset = offset * 0.85;
  }

  /// Where to draw it.
  keel::DVec3 position(BodyId body) const {
    const auto offset = offsets_.find(body);
    return world.pose(body).position + (offset != offsets_.end() ? offset->second : keel::DVec3{});
  }

  keel::World world{{.threads = 1}};

 private:
  void advance() {
    ring_.store(tick_++, world);
    world.step(dt);
  }

  int tick_, newest_;
  keel::SnapshotRing<keel::World> ring_{16};
  std::map<BodyId, keel::DVec3> offsets_;
};

}  // namespace

int main() try {
  Server server;
  struct Player {
    int joins;
    BodyId ship;
    LossyLink<Packet> link;
    std::optional<Client> client{};
    double worst = 0;
  };
  Player players[] = {{30, server.world.bodies()[1], LossyLink<Packet>(1)},
                      {150, server.world.bodies()[8], LossyLink<Packet>(2)}};

  for (int tick = 0; tick < 300; ++tick) {
    for (auto& [joins, ship, link, client, worst] : players) {
      if (tick == joins) client.emplace(server.welcome(), tick);
      if (!client) continue;
      if (tick % 4 == 0) link.send(tick, server.packet_for(ship, tick));
      for (const Packet& packet : link.arrivals(tick)) client->receive(packet);
      for (const BodyId body : client->world.bodies()) {
        worst = std::max(worst, length(client->position(body) - server.world.pose(body).position));
      }
      client->step();
    }
    server.step(tick);
  }

  bool agree = true;
  for (const auto& [joins, ship, link, client, worst] : players) {
    const std::size_t held = client->world.body_count();
    std::printf("Joined at tick %d, holds %zu of %zu ships, and was never more than %.0f mm out.\n",
                joins, held, server.world.body_count(), 1000 * worst);
    agree = agree && held > 1 && held < 6 && worst < 0.1;
  }
  return agree ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
