#include "game/prints.hpp"

#include <fmt/core.h>

#include <atomic>
#include <cstdio>

#include "game/printable.hpp"

namespace ttt::game {
namespace {

StrategyOptions limit_prints(StrategyOptions options, long long most, const std::string& prefix) {
  constexpr std::string_view kEnough = "(Further prints are left out. `ttt move BOARD` shows one board's.)";
  options.on_print = [=, pass_on = std::move(options.on_print),
                      shown = std::make_shared<std::atomic<long long>>(0)](std::string_view line) {
    const long long before = (*shown)++;
    if (before > most) return;
    const std::string text = prefix + std::string(before < most ? line : kEnough);
    pass_on ? pass_on(text) : fmt::print(stderr, "{}\n", text);
  };
  return options;
}

}  // namespace

StrategyOptions first_prints(StrategyOptions options) { return limit_prints(std::move(options), 40, ""); }

StrategyOptions signed_prints(StrategyOptions options, const std::string& name) {
  return limit_prints(std::move(options), 10, printable(name) + ": ");
}

}  // namespace ttt::game
