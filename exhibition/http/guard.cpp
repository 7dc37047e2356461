#include "exhibition/http/guard.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <random>

#include "base/error.hpp"
#include "base/text.hpp"
#include "exhibition/error_codes.hpp"
#include "exhibition/http/address.hpp"

namespace ttt::exhibition {
namespace {

/// Returns a token of 80 bits, in letters that a pupil can copy from a blackboard: there is no 0, 1, l or o.
std::string new_token() {
  constexpr std::string_view kLetters = "abcdefghijkmnpqrstuvwxyz23456789";
  constexpr int kLength = 16;
  std::random_device entropy;
  std::string token;
  for (int count = 0; count < kLength; ++count) token += kLetters[entropy() % kLetters.size()];
  return token;
}

std::string token_from(const char* variable) {
  constexpr std::size_t kShortest = 12;
  const char* const value = std::getenv(variable);
  if (value == nullptr || *value == '\0') return new_token();
  std::string token = value;
  ::unsetenv(variable);  // A pupil's Python strategy would inherit it.
  const auto plain = [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '-' || letter == '_'; };
  if (token.size() < kShortest || !std::ranges::all_of(token, plain)) {
    throw bad_input(codes::kBadToken,
                    fmt::format("{} is too short, or holds other than letters, digits, - and _.", variable),
                    fmt::format("Give it at least {} of those, or unset it to have one made.", kShortest));
  }
  return token;
}

/// Compares two secrets in a time that does not depend on where the first wrong letter is.
bool same_secret(std::string_view offered, std::string_view secret) {
  std::size_t difference = offered.size() ^ secret.size();
  for (std::size_t at = 0; at < std::min(offered.size(), secret.size()); ++at) {
    difference |= static_cast<unsigned char>(offered[at] ^ secret[at]);
  }
  return difference == 0;
}

/// Returns the name or number in a Host header, or an empty text if anything but a port follows it.
std::string host_name(const std::string& header) {
  const bool bracketed = header.starts_with('[');
  const std::size_t end = std::min(header.find(bracketed ? ']' : ':'), header.size());
  const std::string rest = header.substr(std::min(bracketed ? end + 1 : end, header.size()));
  if (!rest.empty() && (rest[0] != ':' || rest.find_first_not_of("0123456789", 1) != std::string::npos)) return "";
  return lower(bracketed ? header.substr(1, end - 1) : header.substr(0, end));
}

}  // namespace

std::string_view name(Role role) {
  return std::array{"viewer", "pupil", "operator"}.at(static_cast<std::size_t>(role));
}

Tokens Tokens::issue() {
  Tokens tokens{token_from("TTT_OPERATOR_TOKEN"), token_from("TTT_PUPIL_TOKEN")};
  if (tokens.for_operator == tokens.for_pupils) {
    throw bad_input(codes::kBadToken, "TTT_OPERATOR_TOKEN and TTT_PUPIL_TOKEN are the same.", "Change one of them.");
  }
  return tokens;
}

Guard::Guard(std::optional<Tokens> tokens, std::vector<std::string> names)
    : tokens_(std::move(tokens)), names_(std::move(names)) {
  for (std::string& known : names_) known = lower(known);
}

bool Guard::is_own(const std::string& host_header, const std::string& local_address) const {
  const std::string host = host_name(host_header);
  const bool reached = host == local_address || "::ffff:" + host == local_address;
  return !host.empty() && (reached || is_loopback(host) || std::ranges::count(names_, host) > 0);
}

Role Guard::role(const Request& request) const {
  if (!tokens_) return Role::kOperator;
  constexpr std::string_view kScheme = "bearer ";
  const std::string header = request.authorization.value_or("");
  if (!lower(header).starts_with(kScheme)) return Role::kViewer;
  const std::string_view token = trim(std::string_view(header).substr(kScheme.size()));
  if (same_secret(token, tokens_->for_operator)) return Role::kOperator;
  return same_secret(token, tokens_->for_pupils) ? Role::kPupil : Role::kViewer;
}

std::optional<Reply> Guard::check_access(const Request& request, Role needed) const {
  // Another site's name can be made to point here, and its scripts would then count as this page's own.
  if (!request.host || !is_own(*request.host, request.local_address)) {
    return failure(403, codes::kForeignHost,
                   "This server does not go by that name. Use its address, or start it with --host-name NAME.");
  }
  const std::string host = lower(*request.host);
  if (request.origin && lower(*request.origin) != "http://" + host && lower(*request.origin) != "https://" + host) {
    return failure(403, codes::kForeignOrigin, "Only the robot's own page may ask this.");
  }
  const Role held = role(request);
  if (held >= needed) return std::nullopt;
  if (held == Role::kPupil) return failure(403, codes::kOperatorOnly, "The pupils' token opens only the Workshop.");
  return failure(401, codes::kTokenNeeded, "This needs a token that `ttt serve` printed when it started.");
}

}  // namespace ttt::exhibition
