#include "boards/grid/grid_kind.hpp"

#include "boards/error_codes.hpp"
#include "boards/grid/game_log.hpp"
#include "boards/grid/session.hpp"
#include "boards/grid/tester.hpp"

namespace ttt::boards {

namespace {

class RunningGrid : public RunningTable, private MatchListener {
 public:
  RunningGrid(const GridKind& kind, TableHost& host, TableKind::OnOutcome on_outcome)
      : on_outcome_(std::move(on_outcome)), session_(kind, host, *this) {}

  void keep_up(game::Strategy& strategy, double speed) override { session_.keep_up(strategy, speed); }

  [[nodiscard]] bool act(std::string_view name, const ReadNumber& read_number) override {
    if (name == "clear") {
      session_.loop().restart();
      return true;
    }
    if (name != "place" || session_.model() == nullptr) return false;
    const Cell cell{read_number("cell", 1, 9)};
    if (session_.model()->backlog() > kLongestBacklog)
      throw refusal(codes::kBusy, "The simulated hands are still at work.", "Wait a moment.");
    session_.tap(cell);
    return true;
  }

  void describe(JsonObject& state) const override {
    const GameLoop& loop = session_.loop();
    const Match& match = loop.match();
    const Model* const model = session_.model();
    state.set("simulated", model != nullptr).set("rules", match.rules().name()).set("two_people", loop.two_people());
    state.set("uses_strategy", loop.uses_strategy()).set("board", match.board().text());
    state.set("table", model != nullptr ? std::optional(model->board().text()) : std::nullopt);
    state.set("mover", match.mover() ? std::optional(letter(*match.mover())) : std::nullopt);
    state.set("outcome", outcome_name(match)).set("prompt", loop.prompt_json());
    state.set("last", match.plies() > 0 ? last_move_ : std::nullopt);
  }

 private:
  static constexpr std::size_t kLongestBacklog = 40;

  void moved(const Match& match, const PlayedMove& played) override { last_move_ = move_record(match, played); }
  void ended(const Match& match) override {
    if (match.outcome()) on_outcome_(*match.outcome());
  }

  TableKind::OnOutcome on_outcome_;
  Session session_;
  std::optional<JsonObject> last_move_;
};

}  // namespace

std::unique_ptr<RunningTable> GridKind::start(TableHost& host, OnOutcome on_outcome) const {
  return std::make_unique<RunningGrid>(*this, host, std::move(on_outcome));
}

void GridKind::examine(TableHost& host, Checkup& checkup, const StopFlag& stop) const {
  hal::uno::Link& link = host.uno().link();
  Tester tester(host.uno(), checkup, stop);
  const bool linked = tester.check("link", [&] {
    link.connect();
    return link.description() + " answers.";
  });
  if (linked) run_checks(tester);
}

ReplayedGame GridKind::replay(const hal::record::Entry& entry) const { return replay_game(entry, known_rules()); }

const GridKind& as_grid_kind(const TableKind* kind) {
  if (const auto* const grid = dynamic_cast<const GridKind*>(kind)) return *grid;
  throw bad_input(codes::kWrongTable, "This command is for a table of nine cells on an Arduino Uno.",
                  "Use that config with `ttt serve`.");
}

}  // namespace ttt::boards
