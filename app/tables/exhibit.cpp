#include "app/tables/exhibit.hpp"

#include "app/tables/session.hpp"
#include "app/tables/tables.hpp"
#include "app/tables/words.hpp"
#include "base/log.hpp"
#include "boards/game_log.hpp"

namespace ttt::app::tables {

namespace {

using exhibition::Order;
using exhibition::Stage;

constexpr hal::Milliseconds kRetryAfter{2000};

class TableExhibit : public exhibition::Exhibit, private boards::Listener {
 public:
  TableExhibit(const controller::Config& config, Seed seed, double speed)
      : kind_(config.table),
        speed_(speed),
        connection_(config, config, seed),
        session_(config, connection_, *this, seed) {}

  [[nodiscard]] std::string kind() const override { return kind_; }

  [[nodiscard]] std::optional<Order> attend(Stage& stage) override {
    stage_ = &stage;
    if (clock_.now() < retry_at_) return std::nullopt;
    try {
      session_.keep_up(stage.strategy(), speed_);
      fault_.reset();
    } catch (const Error& error) {
      if (!fault_ || fault_->code() != error.code()) log::warn(error.what());
      fault_ = error;
      retry_at_ = clock_.now() + kRetryAfter;
    }
    JsonObject state;
    describe(state);
    if (std::exchange(shown_, state.text()) != state.text()) stage.show();
    return std::nullopt;
  }

  void carry_out(const Order& order, Stage& stage) override {
    stage_ = &stage;
    if (order.name == "clear") {
      session_.table().restart();
    } else if (order.name == "place" && connection_.model() != nullptr) {
      const game::Cell cell{order.fields.whole("cell", 1, 9)};
      if (connection_.model()->backlog() > kMostGestures)
        throw refusal("busy", "The simulated hands are still at work.", "Wait a moment.");
      session_.tap(cell);
    } else {
      throw exhibition::unknown_order(order);
    }
  }

  void describe(JsonObject& state) override {
    const boards::Table& table = session_.table();
    const boards::Match& match = table.match();
    const boards::Model* const model = connection_.model();
    state.set("simulated", model != nullptr).set("rules", name(match.rules())).set("two_people", table.two_people());
    state.set("uses_strategy", table.uses_strategy()).set("board", match.board().text());
    state.set("table", model != nullptr ? std::optional(model->board().text()) : std::nullopt);
    state.set("mover", match.mover() ? std::optional(boards::letter(*match.mover())) : std::nullopt);
    state.set("outcome", boards::outcome_name(match)).set("prompt", prompt_json(table));
    state.set("last", match.plies() > 0 ? last_ : std::nullopt);
    state.set("fault", fault_ ? std::optional(JsonObject().set("code", fault_->code()).set("message", fault_->what()))
                              : std::nullopt);
  }

  /// The exhibition keeps the score, and a game begins anew with the program.
  void remember(JsonObject& /*saved*/) override {}
  void recall(const exhibition::Fields& /*saved*/) override {}

 private:
  static constexpr std::size_t kMostGestures = 40;

  void moved(const boards::Match& match, const boards::Played& played) override {
    last_ = boards::move_record(match, played);
  }

  void ended(const boards::Match& match) override {
    if (!match.outcome()) return;
    stage_->count(*match.outcome());
    stage_->save();
  }

  std::string kind_;
  double speed_;
  Connection connection_;
  Session session_;
  Stage* stage_ = nullptr;
  hal::RealClock clock_;
  hal::Milliseconds retry_at_{0};
  std::optional<Error> fault_;
  std::optional<JsonObject> last_;
  std::string shown_;
};

}  // namespace

std::unique_ptr<exhibition::Exhibit> make_exhibit(const controller::Config& config, Seed seed, double speed) {
  if (!is_table(config.table)) return nullptr;
  return std::make_unique<TableExhibit>(config, seed, speed);
}

}  // namespace ttt::app::tables
