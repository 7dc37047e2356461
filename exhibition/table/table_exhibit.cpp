#include "exhibition/table/table_exhibit.hpp"

#include <ctime>

#include "base/log.hpp"
#include "rig/table_rig.hpp"

namespace ttt::exhibition {

namespace {

constexpr hal::Milliseconds kRetryAfter{2000};

JsonObject fault_json(const Error& error) {
  return JsonObject().set("code", error.error_code().name()).set("message", error.what());
}

class TableExhibit : public Exhibit, private boards::TableListener {
 public:
  TableExhibit(const controller::Config& config, Seed seed, double speed)
      : config_(config),
        kind_(config.table),
        speed_(speed),
        rig_(config, seed),
        table_(config.table_kind()->start(rig_, *this)) {}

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
        last_fault_ = fault_json(error).set("unix_s", std::time(nullptr));
      }
      fault_ = error;
      retry_at_ = clock_.now() + kRetryAfter;
    }
    JsonObject state = JsonObject().set("situation", table_->situation());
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

  void examine(Checkup& checkup, ExhibitHost& host, const StopFlag& stop) override {
    host_ = &host;
    table_->set_aside();
    checking_ = true;
    host.show();
    try {
      config_.table_kind()->examine(rig_, checkup, stop);
    } catch (...) {
      checking_ = false;
      throw;
    }
    checking_ = false;
  }

  [[nodiscard]] std::string situation(bool idle) override {
    if (checking_) return "checking";
    if (fault_) return "fault";
    return idle ? "idle" : table_->situation();
  }

  void describe(JsonObject& state) override {
    table_->describe(state);
    state.set("fault", fault_ ? std::optional(fault_json(*fault_)) : std::nullopt).set("last_fault", last_fault_);
    state.set("games_ended", games_ended_);
  }

  /// The exhibition keeps the score, and a game begins anew with the program.
  void remember(JsonObject& /*saved*/) override {}
  void recall(const JsonValue& /*saved*/) override {}

 private:
  void finished(game::Outcome outcome, std::string_view level) override {
    ++games_ended_;
    host_->count(outcome, level);
  }
  void finished_between_people(game::Outcome outcome) override {
    ++games_ended_;
    host_->count_between_people(outcome);
  }
  void abandoned() override {
    ++games_ended_;
    host_->count_abandoned();
  }
  void objected(const ErrorCode& code) override { host_->count_refusal(code); }
  void visited() override { host_->note_visitor(); }

  controller::Config config_;
  std::string kind_;
  double speed_;
  rig::TableRig rig_;
  std::unique_ptr<boards::RunningTable> table_;
  ExhibitHost* host_ = nullptr;
  hal::RealClock clock_;
  hal::Milliseconds retry_at_{0};
  std::optional<Error> fault_;
  std::optional<JsonObject> last_fault_;
  /// The Replay view asks for its list again when this changes.
  std::int64_t games_ended_ = 0;
  bool checking_ = false;
  std::string shown_;
};

}  // namespace

std::unique_ptr<Exhibit> make_table_exhibit(const controller::Config& config, Seed seed, double speed) {
  if (config.table_kind() == nullptr) return nullptr;
  return std::make_unique<TableExhibit>(config, seed, speed);
}

}  // namespace ttt::exhibition
