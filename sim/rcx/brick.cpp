#include "sim/rcx/brick.hpp"

#include <algorithm>
#include <utility>

#include "hal/rcx/frame.hpp"

namespace ttt::sim::rcx {
namespace {

using namespace hal::rcx;
using hal::Bytes;

constexpr std::size_t kProgramMemory = 6000;
constexpr std::array<std::uint8_t, 5> kUnlockKey{1, 3, 5, 7, 11};

constexpr int kCutOffMv = 6700;
constexpr int kShutDownMv = 6300;
constexpr int kShutDownAfterMs = 60'000;
constexpr double kBatterySmoothingMs = 50;

Bytes bytes_of(int value) { return {low(value), high(value)}; }

}  // namespace

Rcx::Rcx(Plant& plant, const BrickSpec& spec, Seed seed)
    : spec_(spec), seed_(seed), ports_(plant, spec), battery_mv_(ports_.battery_mv()) {
  load_firmware(spec.firmware);
}

void Rcx::load_firmware(Firmware firmware) {
  spec_.firmware = firmware;
  download_.reset();
  interpreter_.reset();
  if (firmware != Firmware::kNone) interpreter_.emplace(ports_, spec_, seed_);
  ports_.reset_motors();
  for (std::size_t input = 0; input < 3; ++input) ports_.set_sensor_type(input, 0);
}

void Rcx::tick() {
  watch_power();
  receiver_.tick();
  if (interpreter_) {
    interpreter_->tick();
    if (interpreter_->has_messages()) send_messages();
  }
  ports_.tick(low_battery_ms_ == 0);
}

void Rcx::send_messages() {
  for (const std::uint8_t message : interpreter_->take_messages()) send(frame(Bytes{kMessage, message}));
}

// A brick that has shut down comes back with a good battery, as if whoever fitted it had switched it on.
void Rcx::watch_power() {
  battery_mv_ += (1000 * ports_.battery_volts() - battery_mv_) * (1 / kBatterySmoothingMs);
  low_battery_ms_ = battery_mv_ > kCutOffMv ? 0 : std::min(low_battery_ms_ + 1, kShutDownAfterMs);
  const int most_idle_ms = interpreter_ ? 60'000 * interpreter_->power_down_minutes() : 0;
  if (idle_ms_ < most_idle_ms) ++idle_ms_;
  const bool timed_out = most_idle_ms > 0 && idle_ms_ >= most_idle_ms;
  const bool on = battery_mv_ > kShutDownMv && low_battery_ms_ < kShutDownAfterMs && !timed_out;
  if (std::exchange(on_, on) && !on) lose_power();
}

void Rcx::restart() {
  lose_power();
  idle_ms_ = 0;
}

void Rcx::lose_power() {
  if (interpreter_) interpreter_->stop_tasks();
  ports_.reset_motors();
  receiver_ = {};
  last_opcode_.reset();
  download_.reset();
}

void Rcx::press_run() {
  if (!interpreter_ || !on_) return;
  idle_ms_ = 0;
  if (interpreter_->running()) {
    interpreter_->stop_tasks();
    ports_.brake();
  } else {
    interpreter_->execute(Bytes{kStartTask, 0});
  }
}

void Rcx::press_program() {
  if (!interpreter_ || !on_) return;
  idle_ms_ = 0;
  interpreter_->stop_tasks();
  interpreter_->select_next_program();
  ports_.brake();
}

void Rcx::receive(std::uint8_t byte) {
  std::optional<Bytes> request = on_ ? receiver_.receive(byte) : std::nullopt;
  if (!request) return;
  idle_ms_ = 0;
  const std::uint8_t opcode = request->front();
  // Only the opcode is compared: a repeat gets the last reply, whatever its arguments.
  if (std::exchange(last_opcode_, opcode) != opcode || opcode == kMessage) {
    request->front() = opcode == kMessage ? opcode : low(opcode & ~kToggle);
    std::optional<Bytes> reply = answer(*request);
    if (reply) reply->insert(reply->begin(), low(~opcode));
    last_reply_ = reply ? frame(*reply) : Bytes();
  }
  send(last_reply_);
}

std::optional<Bytes> Rcx::answer(ByteView request) {
  const bool has_key = std::ranges::equal(request.subspan(1), kUnlockKey);
  if (request[0] == kAlive) return Bytes();
  if (request[0] == kGetVersions && has_key) {
    if (!interpreter_) return Bytes{0, 3, 0, 1, 0, 0, 0, 0};
    return spec_.firmware == Firmware::kVersion1 ? Bytes{0, 3, 0, 1, 0, 3, 0, 9} : Bytes{0, 3, 0, 1, 0, 3, 2, 8};
  }
  if (request[0] == kDeleteFirmware && has_key) {
    load_firmware(Firmware::kNone);
    return Bytes();
  }
  return interpreter_ ? answer_in_firmware(request) : std::nullopt;
}

std::optional<Bytes> Rcx::answer_in_firmware(ByteView request) {
  Interpreter::Program& program = interpreter_->program();
  switch (request[0]) {
    case kGetBattery:
      return bytes_of(ports_.battery_mv());
    case kGetValue: {
      if (request[1] == kConstant || request[1] == kRandom) return std::nullopt;
      const std::optional<int> value = interpreter_->read(request[1], request[2]);
      return value ? std::optional(bytes_of(*value)) : std::nullopt;
    }
    case kMessage:
      interpreter_->set_message(request[1]);
      return std::nullopt;
    case kDeleteTasks:
      return erase(program.tasks);
    case kDeleteTask:
      return erase(program.tasks, request[1]);
    case kDeleteSubroutines:
      return erase(program.subroutines);
    case kDeleteSubroutine:
      return erase(program.subroutines, request[1]);
    case kBeginTask:
      return begin_download(program.tasks, request);
    case kBeginSubroutine:
      return begin_download(program.subroutines, request);
    case kSetDatalogSize:
    case kAddToDatalog:
      return Bytes{kAccepted};
    case kTransfer:
      return transfer(request);
    default:
      return interpreter_->execute(request) ? std::optional(Bytes()) : std::nullopt;
  }
}

Bytes Rcx::erase(std::span<Bytes> places, std::optional<std::size_t> only) {
  interpreter_->stop_tasks();
  download_.reset();
  for (std::size_t index = 0; index < places.size(); ++index) {
    if (only.value_or(index) == index) places[index].clear();
  }
  return {};
}

Bytes Rcx::begin_download(std::span<Bytes> places, ByteView request) {
  const std::size_t index = static_cast<std::uint16_t>(word_at(request, 2));
  const std::size_t length = static_cast<std::uint16_t>(word_at(request, 4));
  download_.reset();
  if (index >= places.size()) return {kBadIndex};
  if (interpreter_->bytes_used() - places[index].size() + length > kProgramMemory) return {kNoMemory};
  places[index].assign(length, 0);
  download_ = Download{&places[index]};
  return {kAccepted};
}

std::optional<Bytes> Rcx::transfer(ByteView request) {
  if (!download_) return Bytes{kNotBegun};
  const int block = word_at(request, 1);
  const ByteView data = request.subspan(5, request.size() - 6);
  if (block != 0 && block != download_->next_block) return std::nullopt;
  // The firmware checks neither the last block's sum nor the total length.
  if (block != 0 && checksum(data) != request.back()) return Bytes{kBadSum};
  const std::span room = std::span(*download_->code).subspan(download_->filled);
  const std::size_t count = std::min(data.size(), room.size());
  std::ranges::copy(data.first(count), room.begin());
  download_->filled += count;
  ++download_->next_block;
  if (block == 0) download_.reset();
  return Bytes{kAccepted};
}

}  // namespace ttt::sim::rcx
