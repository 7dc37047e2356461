#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"
#include "hal/device.hpp"

/// What `ttt doctor` and `ttt setup` do. This header holds the part that suits any kind of table.
namespace ttt::controller {

enum class Verdict {
  kOk,
  kAdjusted,  ///< The robot is not as the config said, and setup has put the config right.
  kSkipped,
  kFault,
};

[[nodiscard]] std::string_view name(Verdict verdict);

struct Finding {
  /// A stable name in snake_case, as in "x_direction".
  std::string check;
  Verdict verdict = Verdict::kOk;
  /// For kAdjusted and kFault.
  std::string code;
  std::string message;
};

/// Whoever stands beside the robot.
class Person {
 public:
  virtual ~Person() = default;
  virtual void tell(const Finding& finding) = 0;
  /// Instructions and hints, which are no part of the result.
  virtual void advise(std::string_view words) = 0;
  /// The answer, trimmed and in lower case. Nothing if nobody is there.
  [[nodiscard]] virtual std::optional<std::string> ask(std::string_view question) = 0;

  /// Nothing if nobody is there, or if the answer is left empty.
  [[nodiscard]] std::optional<bool> yes_or_no(std::string_view question);
};

/// Runs checks, and keeps and tells what they find. A table's doctor is a function that takes one.
class Checkup {
 public:
  explicit Checkup(Person& person) : person_(person) {}

  /// `body` records what it finds. An Error from it becomes the fault of `check`, and the result is false; only
  /// `stopped` is thrown on. Once the link is lost, nothing more is tried.
  bool attempt(const std::string& check, const std::function<void()>& body);

  void record(Finding finding);
  void pass(std::string check, std::string message) {
    record({std::move(check), Verdict::kOk, "", std::move(message)});
  }
  void skip(std::string check, std::string why) { record({std::move(check), Verdict::kSkipped, "", std::move(why)}); }
  void fail(std::string check, const Error& error) {
    record({std::move(check), Verdict::kFault, error.code(), error.what()});
  }

  [[nodiscard]] Person& person() const { return person_; }
  [[nodiscard]] const std::vector<Finding>& findings() const { return findings_; }
  [[nodiscard]] int count(Verdict verdict) const;

 private:
  Person& person_;
  std::vector<Finding> findings_;
  bool link_lost_ = false;
};

/// The checks "link" and "battery". Returns whether the device is fit to be used.
bool check_device(Checkup& checkup, hal::Device& device);

}  // namespace ttt::controller
