#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"

/// `ttt doctor` and `ttt setup` run their checks through these types, whatever the kind of table.
namespace ttt {

enum class Verdict {
  kOk,
  kAdjusted,  ///< The robot is not as the config said, and setup has put the config right.
  kSkipped,
  kFault,
};

[[nodiscard]] std::string_view name(Verdict verdict);

struct Finding {
  /// This is a stable name in snake_case, as in "x_direction".
  std::string check;
  Verdict verdict = Verdict::kOk;
  /// With kOk, a code names a refusal that this sound robot may give. With kSkipped there is none.
  ErrorCode code;
  std::string message;
};

/// A checkup talks to the person beside the table through this interface.
class Person {
 public:
  virtual ~Person() = default;
  virtual void tell(const Finding& finding) = 0;
  /// Gives an instruction or a hint, which is no part of the result.
  virtual void advise(std::string_view words) = 0;
  /// Returns the answer, trimmed and in lower case, or nothing if nobody is there.
  [[nodiscard]] virtual std::optional<std::string> ask(std::string_view question) = 0;

  /// Asks as ask() does. `topic` is a stable name for the question, by which a simulated builder knows what to look at.
  [[nodiscard]] virtual std::optional<std::string> ask_about(std::string_view /*topic*/, std::string_view question) {
    return ask(question);
  }

  /// These return nothing if nobody is there, or if the answer is left empty.
  [[nodiscard]] std::optional<bool> yes_or_no(std::string_view question, std::string_view topic = "");
  [[nodiscard]] std::optional<std::vector<double>> numbers(std::size_t count, std::string_view question,
                                                           std::string_view topic);
};

/// Runs checks, keeps their findings and reports each one to the person.
class Checkup {
 public:
  explicit Checkup(Person& person) : person_(person) {}

  /// `body` records what it finds. An Error from it becomes the fault of `check`, and the result is false; only
  /// `stopped` is thrown on. Once the link is lost, nothing more is tried.
  bool attempt(const std::string& check, const std::function<void()>& body);

  void record(Finding finding);
  void pass(std::string check, std::string message) {
    record({std::move(check), Verdict::kOk, {}, std::move(message)});
  }
  void skip(std::string check, std::string why) { record({std::move(check), Verdict::kSkipped, {}, std::move(why)}); }
  void fail(std::string check, const Error& error) {
    record({std::move(check), Verdict::kFault, error.error_code(), error.what()});
  }

  [[nodiscard]] Person& person() const { return person_; }
  [[nodiscard]] const std::vector<Finding>& findings() const { return findings_; }
  [[nodiscard]] int count(Verdict verdict) const;

 private:
  Person& person_;
  std::vector<Finding> findings_;
  bool link_lost_ = false;
};

}  // namespace ttt
