#include "base/checkup.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/error_codes.hpp"

namespace ttt {

std::string_view name(Verdict verdict) {
  constexpr std::array kNames{"ok", "adjusted", "skipped", "fault"};
  return kNames.at(static_cast<std::size_t>(verdict));
}

std::optional<bool> Person::yes_or_no(std::string_view question) {
  // The tries are bounded, so that a stream of other words cannot keep the robot waiting.
  for (int tries = 0; tries < 5; ++tries) {
    const std::string answer = ask(fmt::format("{} [y/n]", question)).value_or("");
    if (answer.empty()) break;
    if (answer == "y" || answer == "yes") return true;
    if (answer == "n" || answer == "no") return false;
    advise("Answer y or n, or press Enter to leave it open.");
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
