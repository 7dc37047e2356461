#include "exhibition/table/table_exhibit.hpp"

#include <ctime>

#include "base/log.hpp"
#include "exhibition/error_codes.hpp"
#include "exhibition/work_queue.hpp"
#include "rig/table_rig.hpp"

namespace ttt::exhibition {

namespace {

constexpr hal::Milliseconds kRetryAfter{2000};
constexpr std::size_t kWorkshopTasksAtOnce = 2;

JsonObject fault_json(const Error& error) {
  return JsonObject().set("code", error.error_code().name()).set("message", error.what());
}

class RunningExhibit : public TableExhibit, private boards::TableListener {
 public:
  RunningExhibit(const controller::Config& config, Seed seed, double speed)
      : config_(config),
        kind_(config.table),
        speed_(speed),
        rig_(config, seed),
        table_(config.table_kind()->start(rig_, *this)),
        untried_(!config.simulated()) {}

  [[nodiscard]] std::string kind() const override { return kind_; }

  [[nodiscard]] std::optional<Instruction> poll(ExhibitHost& host) override {
    host_ = &host;
    if (clock_.now() < retry_at_) return std::nullopt;
    try {
      if (std::exchange(was_idle_, idle_) != idle_ && idle_) table_->await_visitor();
      table_->keep_up(host.strategy(), speed_);
      fault_.reset();
    } catch (const Error& error) {
      if (!fault_) host.count_fault(error.error_code());
      if (!fault_ || fault_->error_code() != error.error_code()) {
        log::warn(error.what());
        last_fault_ = fault_json(error).set("unix_s", std::time(nullptr));
      }
      fault_ = error;
      retry_at_ = clock_.now() + kRetryAfter;
    }
    untried_ = false;
    if (const std::optional<JsonObject> motion = table_->next_motion()) host.animate(*motion);
    JsonObject state = JsonObject().set("situation", table_->situation());
    describe(state);
    if (std::exchange(shown_, state.text()) != state.text()) host.show();
    return std::nullopt;
  }

  void carry_out(const Instruction& instruction, ExhibitHost& host) override {
    host_ = &host;
    if (!table_->act(instruction.name, instruction.fields)) throw unknown_instruction(instruction);
  }

  [[nodiscard]] std::optional<Error> trouble() override {
    if (untried_) return refusal(codes::kConnecting, "The table has not answered yet.", "Wait a few seconds.");
    return fault_ ? fault_ : table_->trouble();
  }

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
    idle_ = idle;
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

  [[nodiscard]] std::vector<Route> routes() const override {
    std::vector<Route> all{
        {"GET", "/api/scene", Role::kViewer, [this](const Request&) { return Reply{.body = table_->scene().text()}; }}};
    const auto queue = std::make_shared<WorkQueue>(kWorkshopTasksAtOnce);
    for (const boards::WorkshopTask& task : config_.table_kind()->workshop_tasks()) {
      const auto answer = [queue, task](const Request& request) {
        return queue->run(request,
                          [&](const StopFlag& stop) { return Reply{.body = task.run(body_of(request), stop).text()}; });
      };
      all.push_back({"POST", "/api/workshop/" + kind_ + "/" + task.name, Role::kPupil, answer, 2 * kMostBodyBytes});
    }
    return all;
  }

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
  /// A real table is not called healthy before it has answered.
  bool untried_;
  ExhibitHost* host_ = nullptr;
  hal::RealClock clock_;
  hal::Milliseconds retry_at_{0};
  std::optional<Error> fault_;
  std::optional<JsonObject> last_fault_;
  /// The Replay view asks for its list again when this changes.
  std::int64_t games_ended_ = 0;
  bool checking_ = false;
  /// These say whether the exhibition is idle, and whether it was at the last poll.
  bool idle_ = false;
  bool was_idle_ = false;
  std::string shown_;
};

}  // namespace

std::unique_ptr<TableExhibit> make_table_exhibit(const controller::Config& config, Seed seed, double speed) {
  if (config.table_kind() == nullptr) return nullptr;
  return std::make_unique<RunningExhibit>(config, seed, speed);
}

}  // namespace ttt::exhibition
