#include "hal/rcx/installer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/log.hpp"
#include "hal/rcx/error_codes.hpp"
#include "hal/rcx/frame.hpp"
#include "hal/rcx/move_tasks.hpp"

namespace ttt::hal::rcx {
namespace {

/// LEGO's tools and nqc send short blocks. Long ones save a third of the time, but seldom survive a noisy link.
constexpr std::size_t kShortBlock = 20;
constexpr std::size_t kLongBlock = 80;
/// The identify task takes up to kMeasuringTicks + 2 timer ticks, and a few instructions.
constexpr Milliseconds kIdentifyTimeout{1500};
/// The clock task's loop must take 2 to 16 ms. Any slower, the tasks would miss pegs.
constexpr int kLeastLoops = kMeasuringTicks * kTimerTickMs / 16;
constexpr int kMostLoops = kMeasuringTicks * kTimerTickMs / 2;
/// A press of Run or a touched switch spoils one run of the identify task.
constexpr int kIdentifyTries = 2;

/// Returns the first status other than kAccepted, if there is one. A long block that gets no answer counts as damaged.
std::uint8_t try_download(Link& link, std::uint8_t task, ByteView code, std::size_t block_size, const StopFlag& stop) {
  const int length = static_cast<int>(code.size());
  std::uint8_t status = link.ask({kBeginTask, 0, task, 0, low(length), high(length)}, 1)[0];
  for (int block = 1; status == kAccepted && !code.empty() && !stop.raised(); ++block) {
    const ByteView data = code.first(std::min(code.size(), block_size));
    code = code.subspan(data.size());
    const int number = code.empty() ? 0 : block;
    Bytes request{kTransfer, low(number), high(number), static_cast<std::uint8_t>(data.size()), 0};
    for (const std::uint8_t byte : data) request.push_back(byte);
    request.push_back(checksum(data));
    status = data.size() > kShortBlock ? link.try_to_ask(std::move(request), 1).value_or(Bytes{kBadSum})[0]
                                       : link.ask(std::move(request), 1)[0];
  }
  return status;
}

}  // namespace

bool download_task(Link& link, std::uint8_t task, ByteView code, const StopFlag& stop) {
  std::uint8_t status = try_download(link, task, code, kShortBlock, stop);
  // This status means that the brick was switched off and on.
  if (status == kNotBegun) status = try_download(link, task, code, kShortBlock, stop);
  if (status == kNoMemory) {
    throw fault(codes::kDeviceMemoryFull, "The RCX has no room for the robot's tasks.",
                "Delete its other programs, as with `nqc -clear`, then press Run again.");
  }
  if (status != kAccepted) {
    throw fault(codes::kDownloadFailed, fmt::format("The RCX refused the robot's tasks, with status {}.", status),
                "Leave its buttons alone during the download, and press Run again.");
  }
  return !stop.raised();
}

bool Installer::ensure_installed() {
  if (stop_.raised()) return false;
  if (!signature_) identify();
  return signature_ || install(program_);
}

bool Installer::ensure_installed(const Program& wanted) {
  if (stop_.raised()) return false;
  if (!signature_) identify();
  if (signature_ != wanted.signature || version_ != wanted.version) return install(wanted);
  program_ = wanted;
  return true;
}

void Installer::identify() {
  // Variables outlive the program that set them, so only a task that runs now proves anything.
  ++identify_runs_;
  link_.set(kIdentifiedVersion, 0);
  link_.set(kIdentifiedSignature, 0);
  for (int tries = 0; tries < kIdentifyTries && !signature_; ++tries) {
    link_.ask({kStartTask, kIdentifyTask});
    version_ = link_.get(kIdentifiedVersion);
    if (version_ == leg_program_version() || version_ == moves::program().version) {
      int signature = 0;
      for (const Milliseconds end = clock_.now() + kIdentifyTimeout; signature == 0 && clock_.now() < end;) {
        signature = link_.get(kIdentifiedSignature);
      }
      const int loops = link_.get(kMeasuredLoops);
      if (signature > 0 && loops >= kLeastLoops && loops <= kMostLoops) {
        signature_ = signature;
        loop_ms_ = 1.0 * kMeasuringTicks * kTimerTickMs / loops;
      }
    }
    if (!signature_) link_.halt();  // That may have been somebody else's task.
  }
}

bool Installer::install(Program program) {
  const bool known = std::exchange(signature_, std::nullopt) == program_.signature && version_ == program_.version &&
                     program.version == program_.version;
  const Program old = std::exchange(program_, std::move(program));
  // The identify task is removed first and sent last, so that a download which is cut short is not recognised.
  if (known) {
    log::info("Sending the changed settings to the RCX.");
    if (!download_task(link_, kIdentifyTask, Bytes{kStopTask, kIdentifyTask}, stop_)) return false;
  } else {
    log::info("Sending the robot's tasks to the RCX. This takes up to half a minute, and it keeps them.");
    link_.ask({kDeleteTasks});
    link_.ask({kDeleteSubroutines});
  }
  bool long_blocks = true;
  for (const auto& [task, code] : program_.tasks) {
    if (known && task != kIdentifyTask && code == old.tasks.at(task)) continue;
    long_blocks = long_blocks && try_download(link_, task, code, kLongBlock, stop_) == kAccepted;
    if (stop_.raised() || (!long_blocks && !download_task(link_, task, code, stop_))) return false;
  }
  identify();
  if (signature_ == program_.signature) return true;
  throw fault(codes::kDownloadFailed, "The RCX took the robot's tasks, but does not run them as it should.",
              "Leave its buttons alone, and press Run again. If that fails, load its firmware anew.");
}

}  // namespace ttt::hal::rcx
