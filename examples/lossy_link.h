// One direction of a poor connection: 50 to 150 ms at 60 frames a second, out of order, and with
// one packet in ten lost.
#pragma once

#include <map>
#include <random>
#include <utility>
#include <vector>

template <class Packet>
class LossyLink {
 public:
  explicit LossyLink(unsigned seed) : random_(seed) {}

  void send(int frame, Packet packet) {
    if (random_() % 10 == 0) return;
    under_way_.emplace(frame + 3 + static_cast<int>(random_() % 7), std::move(packet));
  }

  std::vector<Packet> arrivals(int frame) {
    std::vector<Packet> packets;
    while (!under_way_.empty() && under_way_.begin()->first <= frame) {
      packets.push_back(std::move(under_way_.extract(under_way_.begin()).mapped()));
    }
    return packets;
  }

 private:
  std::mt19937 random_;
  std::multimap<int, Packet> under_way_;
};
