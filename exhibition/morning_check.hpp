#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "base/checkup.hpp"
#include "base/json_value.hpp"
#include "base/stop.hpp"

namespace ttt::exhibition {

/// Runs `ttt doctor` for an operator at the page, which shows the findings and the questions, and sends the answers.
class MorningCheck : private Person {
 public:
  /// `show` sends the state, with json() in it, to the viewers.
  MorningCheck(const StopFlag& stop, std::function<void()> show) : stop_(stop), show_(std::move(show)) {}

  /// Forgets the last check, calls `begin`, and runs the checks of `examine`. An Error from them becomes a finding.
  void run(const std::function<void()>& begin, const std::function<void(Checkup&)>& examine);
  /// Takes the fields `question`, which is the number of the open one, and `answer`. Any thread may call it. Throws the
  /// refusal `stale_question`.
  void answer(const JsonValue& fields);

  /// Returns nothing before the first check.
  [[nodiscard]] std::optional<JsonObject> json() const;

 private:
  struct Report {
    /// This is `running`, `passed`, `failed` or `stopped`.
    std::string status = "running";
    std::int64_t unix_s = 0;
    std::vector<JsonObject> findings;
    bool faulty = false;
    std::optional<std::string> advice;
    std::optional<JsonObject> question;
  };

  void tell(const Finding& finding) override;
  void advise(std::string_view words) override;
  [[nodiscard]] std::optional<std::string> ask(std::string_view question) override;
  [[nodiscard]] std::optional<std::string> await_answer();

  const StopFlag& stop_;
  std::function<void()> show_;
  std::optional<Report> report_;
  bool operator_gone_ = false;
  int questions_ = 0;

  std::mutex mutex_;
  std::condition_variable answered_;
  std::optional<int> open_question_;
  std::optional<std::string> answer_;
};

}  // namespace ttt::exhibition
