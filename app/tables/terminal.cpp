#include <fmt/core.h>
#include <unistd.h>

#include "app/console.hpp"
#include "app/robot_options.hpp"
#include "app/signals.hpp"
#include "app/tables/keys.hpp"
#include "app/tables/session.hpp"
#include "app/tables/tables.hpp"
#include "app/tables/words.hpp"
#include "base/files.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "boards/game_log.hpp"
#include "exhibition/state_file.hpp"

namespace ttt::app::tables {

namespace {

using Code = boards::Prompt::Code;
using game::Outcome;

class Terminal : private boards::Listener {
 public:
  Terminal(const controller::Config& config, Seed seed, bool json)
      : config_(config),
        json_(json),
        strategy_(make_strategy(config)),
        connection_(config, config, seed),
        session_(config, connection_, *this, seed),
        score_file_(is_mole() ? fmt::format("{}/mole-score-{}.json", state_folder(), config.device) : "") {
    score_file_.load([this](const exhibition::Fields& saved) { score_ = exhibition::Score::from(saved); });
  }

  void play() {
    const bool live = !config_.simulated() || (is_mole() && ::isatty(STDIN_FILENO) != 0);
    if (!json_) say(greeting());
    if (config_.simulated()) table().restart();
    live ? play_live() : play_by_lines();
    json_ ? say(counts().set("summary", true)) : say(fmt::format("\n{} Goodbye.", score_in_words()));
  }

 private:
  [[nodiscard]] bool is_mole() const { return config_.table == "mole"; }
  [[nodiscard]] boards::Table& table() const { return session_.table(); }
  [[nodiscard]] int games(Outcome outcome) const { return score_.games.at(static_cast<std::size_t>(outcome)); }

  [[nodiscard]] JsonObject counts() const {
    return JsonObject()
        .set("visitor", games(Outcome::kVisitor))
        .set("robot", games(Outcome::kRobot))
        .set("draw", games(Outcome::kDraw));
  }

  [[nodiscard]] std::string score_in_words() const {
    return fmt::format("{} {}, {} {}, drawn {}.", is_mole() ? "The kept score: players" : "X", games(Outcome::kVisitor),
                       is_mole() ? "the mole" : "O", games(Outcome::kRobot), games(Outcome::kDraw));
  }

  [[nodiscard]] std::string greeting() const {
    const boards::Rules rules = table().match().rules();
    const std::string title = is_mole()        ? "Tic-Tac-Mole"
                              : is_ovid(rules) ? fmt::format("Ovid's Game with {} moves", name(rules))
                                               : "Tic-tac-toe";
    std::string players = table().two_people() ? "Two people play X and O" : "You are X";
    if (table().uses_strategy()) players += ", against the strategy " + strategy_->name();
    const char* const hint = is_mole()        ? "the mole's cell in time"
                             : is_ovid(rules) ? "a cell, or two to move a token, as in 1 4"
                                              : "a cell";
    return fmt::format("{}, on {} table. {}.\nType {}n for a new game, or q to leave.", title,
                       config_.simulated() ? "a simulated" : "the", players,
                       config_.simulated() ? fmt::format("{}; ", hint) : "");
  }

  void moved(const boards::Match& match, const boards::Played& played) override {
    json_ ? say(boards::move_record(match, played)) : say(describe_move(played, match.rules()));
    told_ = {};
  }

  void ended(const boards::Match& match) override {
    if (match.outcome()) ++score_.games.at(static_cast<std::size_t>(*match.outcome()));
    score_file_.save(score_.json());
    if (json_) return say(boards::end_record(match));
    say(fmt::format("\n{}\n\n{} {}", draw_board(match.board().text()), describe_end(match), score_in_words()));
  }

  [[nodiscard]] std::string how_to_restart() const {
    if (config_.simulated()) return "Press Enter for another game.";
    if (is_mole()) return "Press the restart button for another game.";
    return config_.table == "ovid" ? "Take all the tokens off for another game." : "Press any button for another game.";
  }

  void tell() {
    if (std::exchange(told_, table().prompt()) != table().prompt() && told_.code != Code::kWait) tell_prompt();
  }

  void tell_prompt() const {
    const boards::Prompt& prompt = table().prompt();
    if (json_) return say(prompt_json(table()).set("type", "prompt"));
    if (prompt.code == Code::kYourMove || prompt.code == Code::kMole) {
      std::string cells = table().match().board().text();
      for (const game::Cell mole : prompt.cells) cells[mole.index()] = '@';
      say("\n" + draw_board(cells, true) + "\n");
    }
    say(prompt.code == Code::kOver ? how_to_restart() : describe_prompt(table()));
  }

  /// Returns false for a word that leaves.
  bool obey(const std::string& word) {
    const bool over = table().prompt().code == Code::kOver;
    if (word == "q" || word == "quit" || word == "exit") return false;
    const std::vector<game::Cell> cells = config_.simulated() ? typed_cells(word) : std::vector<game::Cell>();
    if (word == "n" || word == "new" || (over && (word.empty() || word.starts_with('y')))) {
      table().restart();
    } else if (over) {
      hint(how_to_restart());
    } else if (cells.size() == 1 || (cells.size() == 2 && is_ovid(table().match().rules()))) {
      for (const game::Cell cell : cells) session_.tap(cell);
    } else if (!word.empty()) {
      hint(fmt::format("{} is not {}n or q.", quote(word), config_.simulated() ? "a cell from 1 to 9, " : ""));
    }
    return true;
  }

  void hint(const std::string& words) const { json_ ? log::warn(words) : say(words); }

  /// The simulated table's time stands still until a line comes. An empty line lets a mole go.
  void play_by_lines() {
    boards::Prompt answered;
    while (!stop_.raised()) {
      session_.step(*strategy_);
      tell();
      if (!session_.awaits_player()) continue;
      // The same slip again gets the same answer.
      if (told_.code == Code::kTaken && answered == told_) tell_prompt();
      answered = told_;
      const std::string word = lower(trim(read_line(json_ ? "" : "> ").value_or("q")));
      if (word.empty() && told_.code == Code::kMole) connection_.model()->pause(config_.mole.mole_ms + 100);
      if (!obey(word)) return;
    }
  }

  void play_live() {
    const Keys keys;
    while (!stop_.raised()) {
      session_.keep_up(*strategy_);
      tell();
      const std::optional<char> key = keys.next();
      if (key && !obey(lower(trim(std::string(1, *key))))) return;
    }
  }

  const controller::Config& config_;
  bool json_;
  const StopFlag& stop_ = stop_on_signals();
  std::unique_ptr<game::Strategy> strategy_;
  Connection connection_;
  Session session_;
  exhibition::StateFile score_file_;
  exhibition::Score score_{today()};
  boards::Prompt told_;
};

}  // namespace

int play(controller::Config config, const std::optional<std::string>& first, Seed seed, bool json) {
  if (first) config.tiles.players.first = config.ovid.players.first = *first;
  Terminal(config, seed, json).play();
  return kExitDone;
}

}  // namespace ttt::app::tables
