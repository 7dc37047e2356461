// This fuzzes both ends of the RCX's link: the host's search for a reply and its reading of a report, and the emulated
// brick's receiver, commands and bytecode.
//
// Sources: hal/rcx/frame.cpp hal/rcx/packing.cpp base/random.cpp game/board.cpp base/error.cpp base/text.cpp
// Sources: hal/rcx/move_packing.cpp sim/collisions.cpp
// Sources: sim/rcx/brick.cpp sim/rcx/interpreter.cpp sim/rcx/ports.cpp sim/rcx/receiver.cpp
// Sources: sim/plant.cpp sim/carriage.cpp sim/optics.cpp sim/pieces.cpp

#include <algorithm>
#include <cstdlib>

#include "hal/rcx/frame.hpp"
#include "hal/rcx/move_packing.hpp"
#include "hal/rcx/packing.hpp"
#include "sim/rcx/brick.hpp"

namespace {

using namespace ttt;
using namespace ttt::hal::rcx;
using hal::Bytes;

void require(bool condition) {
  if (!condition) std::abort();
}

/// Whatever is found must really be there, whole but for the start of its header.
void fuzz_replies(ByteView input, std::size_t data_size) {
  const Bytes request = frame(input.first(1 + input[0] % 4));
  std::optional<Bytes> reply = find_reply(input, request, data_size);
  if (!reply) return;
  require(reply->size() == data_size);
  reply->insert(reply->begin(), low(~input[0]));
  const Bytes whole = frame(*reply);
  require(!std::ranges::search(input, ByteView(whole).subspan(2)).empty());
}

void fuzz_report(ByteView input) {
  hal::LegReport report;
  for (; input.size() >= 4; input = input.subspan(4)) {
    unpack_result(word_at(input, 0) & INT16_MAX, word_at(input, 2) & INT16_MAX, report);
    static_cast<void>(unpack_usual_status(word_at(input, 0), 8, report));
    static_cast<void>(unpack_end_status(word_at(input, 0), report));
    unpack_times(word_at(input, 0), 8, report.axes[hal::kX].times);
    require(report.look_count <= hal::kMostLooks);
  }
}

/// Whatever the move, its settings fit the variables, and whatever the brick answers makes a time and a brightness.
void fuzz_move(ByteView input) {
  if (input.size() < 16) return;
  const auto word = [&](std::size_t at) { return static_cast<std::uint16_t>(word_at(input, at)); };
  const auto power = static_cast<std::int8_t>(input[0] % 201 - 100);
  const hal::AxisMove axis{power, low(input[1] % 101), input[2], word(3), word(5), word(7)};
  const hal::Move move{{axis, axis}, 20,       word(9),   hal::Move::Work{low(input[11] % 3)},
                       power,        word(12), input[14], word(13)};
  const moves::Packing packing(move, 2 + input[15] % 8);
  for (const auto& [variable, value] : packing.settings()) require(value >= INT16_MIN && value <= INT16_MAX);
  require(packing.order() > 0 && packing.order() <= INT16_MAX);
  require(packing.edge_ms(hal::kX, input[2], word_at(input, 0)) > 0);
  require(packing.brightness(moves::kSumLit, word_at(input, 0)) >= 0);
}

void fuzz_receiver(ByteView input) {
  sim::rcx::Receiver receiver;
  for (std::size_t seen = 1; seen <= input.size(); ++seen) {
    if (const std::optional<Bytes> payload = receiver.receive(input[seen - 1])) {
      require(std::ranges::equal(input.first(seen).last(frame_size(payload->size())), frame(*payload)));
    }
  }
}

/// Valid frames are hard to come upon, so the input is cut into payloads, and is also run as a task.
void fuzz_brick(ByteView input, sim::rcx::Firmware firmware) {
  sim::Plant plant({}, Seed{1});
  sim::rcx::Rcx brick(plant, {.firmware = firmware, .instruction_ms = 1}, Seed{1});
  const auto request = [&](ByteView payload, int then_ms) {
    for (const std::uint8_t byte : frame(payload)) brick.receive(byte);
    for (; then_ms > 0; --then_ms) brick.tick();
  };
  const auto size = static_cast<std::uint8_t>(input.size());
  Bytes transfer{kTransfer, 0, 0, size, 0};
  for (const std::uint8_t byte : input) transfer.push_back(byte);
  transfer.push_back(0);
  request(Bytes{kBeginTask, 0, 0, 0, size, 0}, 0);
  request(transfer, 0);
  request(Bytes{kStartTask, 0}, 40);
  while (!input.empty()) {
    const std::size_t length = std::min<std::size_t>(1 + input[0] % 16, input.size());
    request(input.first(length).subspan(1), 3);
    input = input.subspan(length);
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  constexpr std::size_t kLongestTask = 120;
  if (size < 5) return 0;
  const int choice = data[0];
  const ByteView input(data + 1, size - 1);
  fuzz_replies(input, static_cast<std::size_t>(choice / 8 % 9));
  fuzz_report(input);
  fuzz_move(input);
  fuzz_receiver(input);
  if (choice % 4 == 0) {
    fuzz_brick(input.first(std::min(input.size(), kLongestTask)),
               choice % 8 == 0 ? sim::rcx::Firmware::kVersion1 : sim::rcx::Firmware::kVersion2);
  }
  return 0;
}
