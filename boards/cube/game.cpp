#include "boards/cube/game.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "boards/cube/error_codes.hpp"
#include "boards/cube/solver.hpp"

namespace ttt::boards::cube {
namespace {

constexpr std::size_t kMostCounters = 4;
constexpr int kMostScrambles = 8;
/// The modules get this many beats to talk after a twist, before another that is waiting begins.
constexpr int kLongestTalk = 10;

}  // namespace

std::string Problem::message() const {
  std::vector<std::string> numbers;
  numbers.reserve(modules.size());
  for (const std::size_t module : modules) numbers.push_back(std::to_string(module));
  const std::string who = modules.size() == kModules ? "All the modules have"
                          : modules.size() == 1      ? fmt::format("Module {} has", numbers.front())
                                                     : fmt::format("Modules {} have", list_in_words(numbers));
  return fmt::format("{}{}: {}. {} stopped.", file, failure.line > 0 ? fmt::format(", line {}", failure.line) : "",
                     failure.cause, who);
}

Error Problem::error() const { return fault(failure.code, message(), "Mend the game, or begin a new one."); }

JsonObject Problem::json() const {
  JsonObject json = JsonObject().set("code", failure.code.name()).set("message", message()).set("file", file);
  return json.set("line", failure.line > 0 ? std::optional(failure.line) : std::nullopt).set("modules", modules);
}

std::string twists_in_words(int count) { return fmt::format("{} twist{}", count, count == 1 ? "" : "s"); }

Game::Game(Emulator& emulator, GameSetup setup, Printer print)
    : emulator_(emulator), setup_(std::move(setup)), print_(std::move(print)) {
  if (!setup_.script) {
    emulator_.reset();
    attach();
    return;
  }
  // A scramble may happen to leave the puzzle solved, and another is then tried.
  for (std::uint64_t attempt = 0; attempt < kMostScrambles; ++attempt) {
    start_modules(derive_seed(setup_.seed, attempt));
    if (scramble_.empty() || !outcome_) break;
  }
}

void Game::start_modules(Seed seed) {
  modules_.reset();
  emulator_.reset();
  scramble_wanted_ = 0;
  scramble_.clear();
  outcome_.reset();
  counters_.clear();
  failures_.clear();
  modules_ = std::make_unique<Modules>(emulator_, setup_.script.value(), setup_.level, seed,
                                       static_cast<ScriptListener&>(*this));
  attach();
  carry_until_quiet();
  if (scramble_wanted_ == 0) return;
  Random random(seed);
  scramble_ = cube::scramble(scramble_wanted_, random);
  modules_->detach(scramble_.front());
  emulator_.rearrange(Arrangement().after(scramble_));
  attach();
  carry_until_quiet();
}

void Game::carry_until_quiet() {
  for (int beat = 0; beat < kLongestTalk && !quiet_; ++beat) quiet_ = !modules_->carry();
}

void Game::attach() {
  quiet_ = false;
  modules_ ? modules_->attach() : send_to_external(attach_packet(emulator_.arrangement()));
}

void Game::send_to_external(std::string_view packet) const {
  for (std::size_t module = 0; module < kModules; ++module) emulator_.send(module, packet);
}

void Game::beat() {
  ++beats_;
  emulator_.receive(nullptr);
  if (modules_) quiet_ = !modules_->carry();
  if (turning_ && beats_ == twist_end_) {
    emulator_.rearrange(emulator_.arrangement().after(*turning_));
    turning_.reset();
    ++twists_;
    attach();
  }
  if (beats_ % kBeatsInTick == 0) modules_ ? modules_->tick() : send_to_external(kTickPacket);
}

void Game::twist(Twist twist) {
  turning_ = twist;
  twist_end_ = beats_ + setup_.twist_beats;
  modules_ ? modules_->detach(twist) : send_to_external(kDetachPacket);
}

bool Game::settled() const { return !turning_ && (quiet_ || beats_ >= twist_end_ + kLongestTalk); }

std::vector<Twist> Game::hint() {
  const Arrangement& now = emulator_.arrangement();
  std::vector<Twist> way = scramble_.empty() ? scramble_ : way_back(turning_ ? now.after(*turning_) : now);
  if (way.empty()) {
    throw refusal(codes::kNoHint, "The cube is not scrambled, so there is no way back to show.",
                  "Hints are for puzzles such as pipes.");
  }
  count_hint();
  return way;
}

std::optional<std::string_view> Game::outcome_name() const {
  return outcome_ ? std::optional(game::name(*outcome_)) : std::nullopt;
}

JsonObject Game::counters() const {
  JsonObject all;
  for (const auto& [counter, value] : counters_) all.set(counter, value);
  return all;
}

std::vector<Problem> Game::problems(std::size_t known) const {
  std::vector<Problem> found;
  for (std::size_t at = known; at < failures_.size(); ++at) {
    const ModuleFailure& failure = failures_[at].second;
    auto same = std::ranges::find_if(found, [&](const Problem& problem) {
      return problem.failure.line == failure.line && problem.failure.cause == failure.cause;
    });
    if (same == found.end()) same = found.insert(same, {setup_.script ? setup_.script->name : "", failure, {}});
    same->modules.push_back(failures_[at].first);
  }
  return found;
}

void Game::describe(JsonObject& state) const {
  std::vector<JsonObject> listed;
  for (const Problem& problem : problems()) listed.push_back(problem.json());
  state.set("game", setup_.script ? std::optional(setup_.script->name) : std::nullopt).set("level", setup_.level);
  state.set("twists", twists_).set("turning", turning_ ? std::optional(name(*turning_)) : std::nullopt);
  state.set("attach", attach_in_hex(emulator_.arrangement())).set("scrambled", !scramble_.empty());
  state.set("counters", counters()).set("outcome", outcome_name()).set("problems", listed);
}

void Game::counted(const std::string& counter, int value) {
  const auto known = std::ranges::find(counters_, counter, &std::pair<std::string, int>::first);
  if (known != counters_.end()) {
    known->second = value;
  } else if (counters_.size() < kMostCounters) {
    counters_.emplace_back(counter, value);
  }
}

void Game::finished(bool won) {
  const game::Outcome win = hints_ > 0 ? game::Outcome::kDraw : game::Outcome::kVisitor;
  if (!outcome_) outcome_ = won ? win : game::Outcome::kRobot;
}

}  // namespace ttt::boards::cube
