#include "exhibition/table/terminal_games.hpp"

#include <fmt/core.h>

#include "base/files.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "boards/grid/game_log.hpp"
#include "boards/grid/session.hpp"
#include "exhibition/state_file.hpp"
#include "rig/table_rig.hpp"

namespace ttt::exhibition {

namespace {

using game::Outcome;

/// The simulated hand stays idle this much longer than a time limit, so that the table has seen it run out.
constexpr int kPastTimeLimitMs = 100;

class TerminalGames : private boards::MatchListener {
 public:
  TerminalGames(const controller::Config& config, game::Strategy& strategy, Seed seed, Terminal& terminal,
                const StopFlag& stop)
      : config_(config),
        kind_(boards::as_grid_kind(config.table_kind())),
        style_(kind_.terminal_style()),
        strategy_(strategy),
        terminal_(terminal),
        json_(terminal.json()),
        stop_(stop),
        rig_(config, seed),
        session_(kind_, rig_, *this),
        score_file_(style_.keeps_score ? fmt::format("{}/{}-score-{}.json", state_folder(), config.table, config.device)
                                       : "") {
    score_file_.load([this](const auto& saved) { score_ = Score::from(saved); });
  }

  void play() {
    const bool live = !config_.simulated() || (style_.real_time && terminal_.interactive());
    if (!json_) say(greeting());
    if (config_.simulated()) loop().restart();
    live ? play_live() : play_by_lines();
    json_ ? say(counts().set("summary", true)) : say(fmt::format("\n{} Goodbye.", score_in_words()));
  }

 private:
  void say(std::string_view line) const { terminal_.say(line); }
  void say(const JsonObject& object) const { terminal_.say(object.text()); }

  [[nodiscard]] boards::GameLoop& loop() const { return session_.loop(); }
  [[nodiscard]] int games(Outcome outcome) const { return score_.games.at(static_cast<std::size_t>(outcome)); }

  [[nodiscard]] JsonObject counts() const {
    return JsonObject()
        .set("visitor", games(Outcome::kVisitor))
        .set("robot", games(Outcome::kRobot))
        .set("draw", games(Outcome::kDraw));
  }

  [[nodiscard]] std::string score_in_words() const {
    return fmt::format("{} {}, {} {}, drawn {}.", style_.x_label, games(Outcome::kVisitor), style_.o_label,
                       games(Outcome::kRobot), games(Outcome::kDraw));
  }

  [[nodiscard]] std::string greeting() const {
    const boards::Rules& rules = loop().match().rules();
    std::string players = loop().two_people() ? "Two people play X and O" : "You are X";
    if (loop().uses_strategy()) players += ", against the strategy " + strategy_.name();
    return fmt::format("{}, on {} table. {}.\nType {}n for a new game, or q to leave.", rules.title(),
                       config_.simulated() ? "a simulated" : "the", players,
                       config_.simulated() ? fmt::format("{}; ", rules.typing_hint()) : "");
  }

  void moved(const boards::Match& match, const boards::PlayedMove& played) override {
    json_ ? say(boards::move_record(match, played)) : say(match.rules().describe_move(played));
    told_ = {};
  }

  void ended(const boards::Match& match) override {
    if (match.outcome()) ++score_.games.at(static_cast<std::size_t>(*match.outcome()));
    score_file_.save(score_.json());
    if (json_) return say(boards::end_record(match));
    say(fmt::format("\n{}\n\n{} {}", terminal_.draw_board(match.board().text(), false), match.describe_end(),
                    score_in_words()));
  }

  [[nodiscard]] std::string how_to_restart() const {
    return std::string(config_.simulated() ? "Press Enter for another game." : style_.restart_hint);
  }

  void tell() {
    if (std::exchange(told_, loop().prompt()) != loop().prompt() && told_.code != boards::Prompt::kWait) tell_prompt();
  }

  void tell_prompt() const {
    const boards::Prompt& prompt = loop().prompt();
    if (json_) return say(loop().prompt_json().set("type", "prompt"));
    if (prompt.code == boards::Prompt::kYourMove || prompt.time_limit_ms) {
      std::string cells = loop().match().board().text();
      for (const game::Cell target : prompt.cells) cells[target.index()] = '@';
      say("\n" + terminal_.draw_board(cells, true) + "\n");
    }
    say(prompt.code == boards::Prompt::kOver ? how_to_restart() : loop().describe_prompt());
  }

  /// Does what a typed word says. Returns false if the player is leaving.
  bool obey(const std::string& word) {
    const bool over = loop().prompt().code == boards::Prompt::kOver;
    if (word == "q" || word == "quit" || word == "exit") return false;
    const std::vector<game::Cell> cells = config_.simulated() ? boards::typed_cells(word) : std::vector<game::Cell>();
    if (word == "n" || word == "new" || (over && (word.empty() || word.starts_with('y')))) {
      loop().restart();
    } else if (over) {
      hint(how_to_restart());
    } else if (cells.size() == 1 || (cells.size() == 2 && loop().match().rules().pieces_move())) {
      for (const game::Cell cell : cells) session_.tap(cell);
    } else if (!word.empty()) {
      hint(fmt::format("{} is not {}n or q.", quote(word), config_.simulated() ? "a cell from 1 to 9, " : ""));
    }
    return true;
  }

  void hint(const std::string& words) const { json_ ? log::warn(words) : say(words); }

  /// The simulated table's time stands still until a line comes. An empty line lets a time limit run out.
  void play_by_lines() {
    boards::Prompt answered;
    while (!stop_.raised()) {
      session_.step(strategy_);
      tell();
      if (!session_.awaits_player()) continue;
      // Choosing the same taken cell again leaves the prompt as it was, so it is repeated here.
      if (told_.code == boards::Prompt::kTaken && answered == told_) tell_prompt();
      answered = told_;
      const std::string word = lower(trim(terminal_.read_line().value_or("q")));
      if (word.empty() && told_.time_limit_ms) session_.model()->pause(*told_.time_limit_ms + kPastTimeLimitMs);
      if (!obey(word)) return;
    }
  }

  void play_live() {
    while (!stop_.raised()) {
      session_.keep_up(strategy_);
      tell();
      const std::optional<char> key = terminal_.read_key();
      if (key && !obey(lower(trim(std::string(1, *key))))) return;
    }
  }

  const controller::Config& config_;
  const boards::GridKind& kind_;
  boards::TerminalStyle style_;
  game::Strategy& strategy_;
  Terminal& terminal_;
  bool json_;
  const StopFlag& stop_;
  rig::TableRig rig_;
  boards::Session session_;
  StateFile score_file_;
  Score score_{today()};
  boards::Prompt told_;
};

}  // namespace

void play_table_games(const controller::Config& config, game::Strategy& strategy, Seed seed, Terminal& terminal,
                      const StopFlag& stop) {
  TerminalGames(config, strategy, seed, terminal, stop).play();
}

}  // namespace ttt::exhibition
