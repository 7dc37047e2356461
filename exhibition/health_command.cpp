#include "exhibition/health_command.hpp"

#include <fmt/core.h>

#include "base/log.hpp"
#include "base/text.hpp"
#include "game/printable.hpp"
#include "game/script/child.hpp"

namespace ttt::exhibition {
namespace {

constexpr std::size_t kMostWaitingRuns = 8;
constexpr std::size_t kLongestMessage = 2000;

}  // namespace

HealthCommand::HealthCommand(std::string command, std::chrono::milliseconds time_limit)
    : command_(std::move(command)), time_limit_(time_limit) {
  if (!trim(command_).empty()) thread_ = std::jthread([this](const std::stop_token& closing) { work(closing); });
}

void HealthCommand::tell(const std::optional<Error>& trouble) {
  const std::lock_guard lock(mutex_);
  waiting_.push_back(trouble);
  if (waiting_.size() > kMostWaitingRuns) waiting_.pop_front();
  changed_.notify_all();
}

void HealthCommand::work(const std::stop_token& closing) {
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, closing, [this] { return !waiting_.empty(); }) && !closing.stop_requested()) {
    const std::optional<Error> trouble = std::move(waiting_.front());
    waiting_.pop_front();
    lock.unlock();
    try {
      run(trouble, closing);
    } catch (const Error&) {
      log::warn("No process could be started for the health command.");
    }
    lock.lock();
  }
}

void HealthCommand::run(const std::optional<Error>& trouble, const std::stop_token& closing) const {
  constexpr std::chrono::milliseconds kLookEvery{50};
  const ErrorCode code = trouble ? trouble->error_code() : ErrorCode();
  const std::string message = trouble ? game::printable(trouble->what(), kLongestMessage) : "";
  game::Child child(
      game::run_program({"env", trouble ? "TTT_HEALTH=trouble" : "TTT_HEALTH=ok",
                         fmt::format("TTT_CODE={}", code.name()), "TTT_MESSAGE=" + message, "/bin/sh", "-c", command_}),
      [](std::string_view line) { log::info(line); }, nullptr);
  const auto deadline = std::chrono::steady_clock::now() + time_limit_;
  child.close_input();
  while (!child.status()) {
    if (closing.stop_requested()) return;
    if (std::chrono::steady_clock::now() >= deadline) {
      return log::warn(fmt::format("The health command was ended after {:g} s.",
                                   std::chrono::duration<double>(time_limit_).count()));
    }
    static_cast<void>(child.read_line(kLookEvery));
  }
  if (child.status() != 0) log::warn(fmt::format("The health command {}.", child.ending()));
}

}  // namespace ttt::exhibition
