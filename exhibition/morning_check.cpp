#include "exhibition/morning_check.hpp"

#include <chrono>
#include <ctime>
#include <limits>
#include <utility>

#include "base/error_codes.hpp"
#include "base/text.hpp"
#include "exhibition/error_codes.hpp"

namespace ttt::exhibition {
namespace {

/// An operator who has walked away must not keep the table from its visitors.
constexpr std::chrono::minutes kLongestWaitForAnswer{2};
constexpr std::chrono::milliseconds kLookAtStopEvery{20};

}  // namespace

void MorningCheck::run(const std::function<void()>& begin, const std::function<void(Checkup&)>& examine) {
  report_ = Report{.unix_s = std::time(nullptr)};
  operator_gone_ = false;
  begin();
  Checkup checkup(*this);
  bool stopped = false;
  try {
    examine(checkup);
  } catch (const Error& error) {
    stopped = error.error_code() == codes::kStopped;
    if (!stopped) checkup.fail("table", error);
  } catch (const std::exception& error) {
    checkup.fail("table", fault(codes::kInternal, error.what(), "Please report it."));
  }
  report_->advice.reset();
  report_->status = report_->faulty ? "failed" : "passed";
  if (stopped || stop_.raised()) report_->status = "stopped";
}

void MorningCheck::tell(const Finding& finding) {
  JsonObject object = JsonObject().set("check", finding.check).set("status", name(finding.verdict));
  if (!finding.code.empty()) object.set("code", finding.code.name());
  report_->faulty = report_->faulty || finding.verdict == Verdict::kFault;
  report_->findings.push_back(object.set("message", finding.message));
  show_();
}

void MorningCheck::advise(std::string_view words) {
  report_->advice = words;
  show_();
}

std::optional<std::string> MorningCheck::ask(std::string_view question) {
  std::optional<std::string> answer;
  if (!operator_gone_) {
    {
      const std::lock_guard lock(mutex_);
      open_question_ = ++questions_;
    }
    report_->question = JsonObject().set("number", questions_).set("text", question);
    show_();
    answer = await_answer();
    operator_gone_ = !answer;
    report_->question.reset();
    report_->advice.reset();
    show_();
  }
  if (stop_.raised()) throw fault(codes::kStopped, "Stopped on request; the motors are off.", "");
  return answer;
}

std::optional<std::string> MorningCheck::await_answer() {
  const auto deadline = std::chrono::steady_clock::now() + kLongestWaitForAnswer;
  std::unique_lock lock(mutex_);
  while (!answer_ && !stop_.raised() && std::chrono::steady_clock::now() < deadline) {
    answered_.wait_for(lock, kLookAtStopEvery);
  }
  open_question_.reset();
  return std::exchange(answer_, std::nullopt);
}

void MorningCheck::answer(const JsonValue& fields) {
  const int question = fields.whole("question", 1, std::numeric_limits<int>::max());
  std::string words = lower(trim(fields.text("answer")));
  const std::lock_guard lock(mutex_);
  if (open_question_ != question) {
    throw refusal(codes::kStaleQuestion, "That question is not open.", "Answer the one in the state's `check`.");
  }
  open_question_.reset();
  answer_ = std::move(words);
  answered_.notify_all();
}

std::optional<JsonObject> MorningCheck::json() const {
  if (!report_) return std::nullopt;
  JsonObject object;
  object.set("status", report_->status).set("unix_s", report_->unix_s).set("findings", report_->findings);
  return object.set("advice", report_->advice).set("question", report_->question);
}

}  // namespace ttt::exhibition
