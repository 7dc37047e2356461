#include "base/checkup.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/error_codes.hpp"
#include "base/text.hpp"

namespace ttt {
namespace {

/// The tries are bounded, so that a stream of other words cannot keep the robot waiting.
constexpr int kMostTries = 5;

/// Returns the numbers between the `separators`, or none if a word is no number.
std::vector<double> numbers_in(std::string_view line, std::string_view separators) {
  std::vector<double> found;
  while (!line.empty()) {
    std::string_view word = line.substr(0, line.find_first_of(separators));
    line.remove_prefix(std::min(word.size() + 1, line.size()));
    if (word.ends_with(',')) word.remove_suffix(1);
    if (word.ends_with("mm")) word.remove_suffix(2);
    if (word.empty()) continue;
    const std::optional<double> number = parse_number(word);
    if (!number) return {};
    found.push_back(*number);
  }
  return found;
}

}  // namespace

std::string_view name(Verdict verdict) {
  constexpr std::array kNames{"ok", "adjusted", "skipped", "fault"};
  return kNames.at(static_cast<std::size_t>(verdict));
}

std::optional<bool> Person::yes_or_no(std::string_view question, std::string_view topic) {
  for (int tries = 0; tries < kMostTries; ++tries) {
    const std::string answer = ask_about(topic, fmt::format("{} [y/n]", question)).value_or("");
    if (answer.empty()) break;
    if (answer == "y" || answer == "yes") return true;
    if (answer == "n" || answer == "no") return false;
    advise("Answer y or n, or press Enter to leave it open.");
  }
  return std::nullopt;
}

std::optional<std::vector<double>> Person::numbers(std::size_t count, std::string_view question,
                                                   std::string_view topic) {
  for (int tries = 0; tries < kMostTries; ++tries) {
    const std::string answer = ask_about(topic, question).value_or("");
    if (answer.empty() || answer == "q") break;
    // A comma is a decimal one, unless it takes a separator to make enough numbers.
    for (const std::string_view separators : {" \t;[]()", " \t;[](),"}) {
      if (std::vector<double> found = numbers_in(answer, separators); found.size() == count) return found;
    }
    advise(count == 1 ? "Answer with one number, or press Enter to leave it open."
                      : "Answer with two numbers, such as 32 -4.5, or press Enter to leave it open.");
  }
  return std::nullopt;
}

bool Checkup::attempt(const std::string& check, const std::function<void()>& body) {
  if (link_lost_) {
    skip(check, "The link was lost.");
    return false;
  }
  try {
    body();
    return true;
  } catch (const Error& error) {
    if (error.error_code() == codes::kStopped) throw;
    link_lost_ = error.error_code() == codes::kLinkLost;
    fail(check, error);
    return false;
  }
}

void Checkup::record(Finding finding) {
  person_.tell(finding);
  findings_.push_back(std::move(finding));
}

int Checkup::count(Verdict verdict) const {
  return static_cast<int>(std::ranges::count(findings_, verdict, &Finding::verdict));
}

}  // namespace ttt
