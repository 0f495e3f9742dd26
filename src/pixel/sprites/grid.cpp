#include "pixel/sprites/grid.h"

namespace keel::pixel {

void Grid::clear() {
  for (const Bucket& bucket : buckets_) heads_[bucket.square] = none;
  buckets_.clear();
  std::ranges::fill(squares_, std::pair<Range, Range>{});
  layers_ = 0;
  puts_ = 0;
}

void Grid::put(std::uint32_t body, const Track& track, const Box& box) {
  if (body >= tracks_.size()) {
    tracks_.resize(body + 1);
    boxes_.resize(body + 1);
    squares_.resize(body + 1);
  }
  tracks_[body] = track;
  boxes_[body] = box;
  layers_ |= track.layers;
  ++puts_;
  const std::pair<Range, Range> last = squares_[body];
  squares_[body] = {x_.covering(box.low.x, box.high.x), y_.covering(box.low.y, box.high.y)};
  for_each_square(box, [&](int x, int y) {
    if (x_.holds(last.first, x) && y_.holds(last.second, y)) return;
    const auto square = std::uint32_t(y * x_.count + x);
    std::uint32_t& head = heads_[square];
    if (head == none || buckets_[head].count == Bucket::room) {
      buckets_.push_back({square, head, 0, {}});
      head = std::uint32_t(buckets_.size() - 1);
    }
    Bucket& bucket = buckets_[head];
    bucket.bodies[bucket.count++] = std::int32_t(body);
  });
}

void Grid::mark_surroundings(std::vector<std::uint8_t>& marks) const {
  marks.assign(heads_.size() + 3, 0);
  for (std::size_t body = 0; body < tracks_.size(); ++body) {
    if (squares_[body].first.count == 0 || tracks_[body].layers == 0) continue;
    for_each_square(boxes_[body].grown(side), [&](int x, int y) { marks[y * x_.count + x] = 1; });
  }
}

}  // namespace keel::pixel
