#include "boards/grid/grid_kind.hpp"

#include "boards/error_codes.hpp"
#include "boards/grid/game_log.hpp"
#include "boards/grid/session.hpp"
#include "boards/grid/tester.hpp"

namespace ttt::boards {

namespace {

class RunningGrid : public RunningTable, private MatchListener {
 public:
  RunningGrid(const GridKind& kind, TableHost& host, TableListener& listener)
      : listener_(listener), session_(kind, host, *this, Session::Hand::kPointing) {}

  void keep_up(game::Strategy& strategy, double speed) override {
    session_.keep_up(strategy, speed);
    const Prompt& prompt = session_.loop().prompt();
    if (std::exchange(heard_, prompt) == prompt) return;
    // A prompt changes only as a result of what somebody did.
    listener_.visited();
    if (prompt.code.objects) listener_.objected(ErrorCode(prompt.code.name));
  }

  [[nodiscard]] bool act(std::string_view name, const JsonValue& fields) override {
    if (name == "clear") {
      session_.restart();
      return true;
    }
    if (name != "place" || session_.model() == nullptr) return false;
    const Cell cell{fields.whole("cell", 1, 9)};
    if (session_.taps_waiting() > kLongestBacklog)
      throw refusal(codes::kBusy, "The simulated hands are still at work.", "Wait a moment.");
    session_.tap(cell);
    return true;
  }

  void set_aside() override { session_.set_aside(); }

  [[nodiscard]] std::string situation() const override {
    const GameLoop& loop = session_.loop();
    const PromptCode code = loop.prompt().code;
    if (code.objects) return "objection";
    if (loop.match().outcome()) return "over";
    // Nobody is asked for what the simulated helper is about to do.
    if (session_.model() != nullptr && code == Prompt::kClearBoard) return std::string(Prompt::kWait.name);
    if (session_.model() != nullptr && code == Prompt::kMoveForComputer) return "computers_move";
    return std::string(code.name);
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
    const GameLoop& loop = session_.loop();
    if (!match.outcome()) {
      listener_.abandoned();
    } else if (loop.two_people()) {
      listener_.finished_between_people(*match.outcome());
    } else {
      listener_.finished(*match.outcome(), loop.uses_strategy() ? "" : loop.level_without_strategy());
    }
  }

  TableListener& listener_;
  Session session_;
  std::optional<JsonObject> last_move_;
  Prompt heard_;
};

}  // namespace

std::unique_ptr<RunningTable> GridKind::start(TableHost& host, TableListener& listener) const {
  return std::make_unique<RunningGrid>(*this, host, listener);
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
