#include "exhibition/table/table_exhibit.hpp"

#include "base/log.hpp"
#include "rig/table_rig.hpp"

namespace ttt::exhibition {

namespace {

constexpr hal::Milliseconds kRetryAfter{2000};

class TableExhibit : public Exhibit {
 public:
  TableExhibit(const controller::Config& config, Seed seed, double speed)
      : config_(config),
        kind_(config.table),
        speed_(speed),
        rig_(config, seed),
        table_(config.table_kind()->start(rig_, [this](game::Outcome outcome) { count(outcome); })) {}

  [[nodiscard]] std::string kind() const override { return kind_; }

  [[nodiscard]] std::optional<Instruction> poll(ExhibitHost& host) override {
    host_ = &host;
    if (clock_.now() < retry_at_) return std::nullopt;
    try {
      table_->keep_up(host.strategy(), speed_);
      fault_.reset();
    } catch (const Error& error) {
      if (!fault_ || fault_->error_code() != error.error_code()) {
        log::warn(error.what());
        host.count_fault(error.error_code());
      }
      fault_ = error;
      retry_at_ = clock_.now() + kRetryAfter;
    }
    JsonObject state;
    describe(state);
    if (std::exchange(shown_, state.text()) != state.text()) host.show();
    return std::nullopt;
  }

  void carry_out(const Instruction& instruction, ExhibitHost& host) override {
    host_ = &host;
    const auto read_number = [&](const std::string& key, int least, int most) {
      return instruction.fields.whole(key, least, most);
    };
    if (!table_->act(instruction.name, read_number)) throw unknown_instruction(instruction);
  }

  [[nodiscard]] std::optional<Error> trouble() override { return fault_; }

  void examine(Checkup& checkup, ExhibitHost& /*host*/, const StopFlag& stop) override {
    config_.table_kind()->examine(rig_, checkup, stop);
  }

  [[nodiscard]] std::string situation(bool /*idle*/) override { return fault_ ? "fault" : "playing"; }

  void describe(JsonObject& state) override {
    table_->describe(state);
    state.set("fault",
              fault_
                  ? std::optional(JsonObject().set("code", fault_->error_code().name()).set("message", fault_->what()))
                  : std::nullopt);
  }

  /// The exhibition keeps the score, and a game begins anew with the program.
  void remember(JsonObject& /*saved*/) override {}
  void recall(const JsonValue& /*saved*/) override {}

 private:
  void count(game::Outcome outcome) {
    host_->count(outcome);
    host_->save();
  }

  controller::Config config_;
  std::string kind_;
  double speed_;
  rig::TableRig rig_;
  std::unique_ptr<boards::RunningTable> table_;
  ExhibitHost* host_ = nullptr;
  hal::RealClock clock_;
  hal::Milliseconds retry_at_{0};
  std::optional<Error> fault_;
  std::string shown_;
};

}  // namespace

std::unique_ptr<Exhibit> make_table_exhibit(const controller::Config& config, Seed seed, double speed) {
  if (config.table_kind() == nullptr) return nullptr;
  return std::make_unique<TableExhibit>(config, seed, speed);
}

}  // namespace ttt::exhibition
