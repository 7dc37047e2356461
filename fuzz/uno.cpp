// This fuzzes both ends of the Uno's link: the firmware's logic and the host's driver each receive arbitrary frames.
// Sources: hal/uno/core/frame.cpp hal/uno/core/endpoint.cpp hal/uno/core/plotter.cpp hal/uno/link.cpp
// Sources: hal/uno/driver.cpp hal/core/leg_runner.cpp hal/core/light_meter.cpp hal/core/peg_counter.cpp hal/sound.cpp
// Sources: hal/core/move_runner.cpp hal/core/axis_mover.cpp base/error.cpp base/log.cpp base/text.cpp
// Sources: hal/device.cpp

#include <algorithm>
#include <cstdlib>

#include "base/error_codes.hpp"
#include "hal/uno/core/plotter.hpp"
#include "hal/uno/driver.hpp"

namespace ttt::hal::uno {
namespace {

void require(bool condition) {
  if (!condition) std::abort();
}

/// Cuts the input into pieces for the wire. Chance never finds a checksum, so most pieces are made into valid frames.
class InputScript {
 public:
  explicit InputScript(std::span<const std::uint8_t> input) : rest_(input) {}

  [[nodiscard]] bool over() const { return rest_.empty(); }
  std::uint8_t byte() { return over() ? 0 : take(1)[0]; }

  Bytes piece(std::uint8_t sequence) {
    const std::uint8_t manner = byte();
    Frame frame{.tag = byte(), .sequence = manner % 4 == 1 ? byte() : sequence};
    const std::span<const std::uint8_t> value = take(byte());
    if (manner % 4 == 0) return {value.begin(), value.end()};
    frame.length = static_cast<std::uint8_t>(std::min<std::size_t>(value.size(), kLongestValue));
    std::copy_n(value.begin(), frame.length, frame.value);
    return encode(frame);
  }

 private:
  std::span<const std::uint8_t> take(std::size_t count) {
    const std::span<const std::uint8_t> taken = rest_.first(std::min(count, rest_.size()));
    rest_ = rest_.subspan(taken.size());
    return taken;
  }

  std::span<const std::uint8_t> rest_;
};

/// Whatever the firmware is sent, it answers in valid frames and leaves no motor running once the host is silent.
void feed_firmware(InputScript script) {
  Plotter plotter;
  const auto wait = [&plotter](int milliseconds, unsigned pins) {
    for (; milliseconds > 0; --milliseconds) {
      plotter.tick_link();
      plotter.tick({{{(pins & 1U) != 0, (pins & 2U) != 0}, static_cast<std::uint16_t>(pins * 4)}, (pins & 4U) != 0, 0});
    }
  };
  wait(kStartupMs, 0);
  FrameDecoder host;
  for (std::uint8_t sequence = 0; !script.over(); ++sequence) {
    for (const std::uint8_t byte : script.piece(sequence)) plotter.receive(byte);
    while (plotter.has_output()) require(host.take(plotter.next_output()) == !plotter.has_output());
    const int milliseconds = script.byte() % 32;
    wait(milliseconds, script.byte());
  }
  wait(kSilenceMs, 0);
  require(plotter.output(kX) == 0 && plotter.output(kY) == 0 && plotter.output(kPliers) == 0);
}

/// Sends the script's next piece whenever the host reads, and is unplugged at its end.
class ScriptedBoard : public Transport, public Clock {
 public:
  explicit ScriptedBoard(InputScript script) : script_(script) {}

  void open(const LineSettings& /*settings*/) override {}
  [[nodiscard]] Kind kind() const override { return Kind::kSerial; }
  void write(std::span<const std::uint8_t> bytes) override {
    for (const std::uint8_t byte : bytes) requests_.take(byte);
  }
  [[nodiscard]] Bytes read(Milliseconds /*timeout*/) override {
    if (script_.over()) throw fault(codes::kLinkLost, "The script is over.", "");
    sleep(Milliseconds(1 + script_.byte()));
    return script_.piece(requests_.frame().sequence);
  }
  [[nodiscard]] Milliseconds now() override { return now_; }
  void sleep(Milliseconds time) override { now_ += time; }

 private:
  InputScript script_;
  FrameDecoder requests_;
  Milliseconds now_{0};
};

/// Whatever the driver receives, it throws nothing but a fault and passes on no report that would be unsafe to use.
void feed_driver(InputScript script) {
  ScriptedBoard board(script);
  const StopFlag stop;
  Driver driver(board, board, stop);
  try {
    driver.connect();
    const LegReport report = driver.drive({});
    require(report.look_count <= kMostLooks && report.axis < kAxisCount && report.end <= LegEnd::kInterrupted);
    const LegEnd end = driver.move({}).end;
    require(end != LegEnd::kStalled && end != LegEnd::kPushed && end <= LegEnd::kInterrupted);
    driver.play(Sound::kWin);
    static_cast<void>(driver.run_pressed());
    driver.connect();
  } catch (const Error& error) {
    require(error.kind() == Error::Kind::kFault);
  }
  driver.stop();
}

}  // namespace
}  // namespace ttt::hal::uno

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  ttt::hal::uno::InputScript script({data, size});
  script.byte() % 2 == 0 ? ttt::hal::uno::feed_firmware(script) : ttt::hal::uno::feed_driver(script);
  return 0;
}
