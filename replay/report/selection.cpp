#include "replay/report/selection.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iomanip>
#include <sstream>

#include "base/error_codes.hpp"
#include "base/text.hpp"

namespace ttt::replay {
namespace {

constexpr std::size_t kDateLength = std::string_view("2026-03-14").size();
constexpr std::size_t kStampLength = std::string_view("2026-03-14T15:00:07").size();

/// Returns `text` written out in full by `format`, or nothing unless all of it fits that format.
std::optional<std::string> normalised(const std::string& text, const char* format) {
  // The mark keeps get_time() from accepting a text that ends early, and shows that none of it was left over.
  std::tm parts{};
  std::istringstream in(text + "|");
  if (!(in >> std::get_time(&parts, format)) || in.get() != '|' || in.peek() != EOF) return std::nullopt;
  std::ostringstream out;
  out << std::put_time(&parts, format);
  return out.str();
}

}  // namespace

Selection::Selection(const std::optional<std::string>& at, const std::optional<std::string>& only) {
  if (at) {
    const std::size_t dots = at->find("..");
    from_ = parse_moment(at->substr(0, dots));
    to_ = dots == std::string::npos ? *from_ : parse_moment(at->substr(dots + 2));
    if (to_.date.empty()) to_.date = from_->date;
    const std::size_t digits = std::min(from_->time.size(), to_.time.size());
    const bool reversed_times = from_->time.substr(0, digits) > to_.time.substr(0, digits);
    if (from_->date > to_.date || (from_->date == to_.date && reversed_times)) {
      throw bad_input(codes::kBadCall, fmt::format("The range {} ends before it begins.", quote(*at)),
                      "Give the earlier time first, with both dates if the range passes midnight.");
    }
  }
  std::istringstream words(only.value_or(""));
  for (std::string word; std::getline(words, word, ',');) only_.insert(lower(trim(word)));
}

Selection::Moment Selection::parse_moment(const std::string& text) {
  std::string rest(trim(text));
  Moment moment;
  const std::size_t cut = std::min(rest.find_first_of("T "), rest.size());
  if (const std::optional<std::string> date = normalised(rest.substr(0, cut), "%Y-%m-%d")) {
    moment.date = *date;
    rest = std::string(trim(rest.substr(std::min(cut + 1, rest.size()))));
    if (rest.empty()) return moment;
    // A time that was copied from a log ends in its offset from UTC.
    rest = rest.substr(0, rest.find_first_of("+-Z"));
  }
  if (rest.find(':') == 1) rest.insert(0, "0");
  for (const char* format : {"%H:%M:%S", "%H:%M"}) {
    if (const std::optional<std::string> time = normalised(rest, format)) return {moment.date, *time};
  }
  throw bad_input(codes::kBadCall, fmt::format("--at cannot be {}.", quote(text)),
                  "Write it like 14:32, 14:32:07, 2026-03-14, \"2026-03-14 14:32\" or 14:00..15:30.");
}

std::strong_ordering Selection::compare(const std::string& at, const Moment& moment) {
  if (!moment.date.empty() && !at.starts_with(moment.date)) return at.substr(0, kDateLength) <=> moment.date;
  return at.substr(kDateLength + 1, moment.time.size()) <=> moment.time;
}

bool Selection::wants_time(const std::string& at) {
  if (!from_) return true;
  if (at.size() < kStampLength) return false;
  std::string stamp = at.substr(0, kStampLength);
  stamp[kDateLength] = ' ';
  if (std::is_lt(compare(at, *from_))) {
    latest_before_ = std::max(latest_before_, stamp);
    return false;
  }
  if (std::is_lteq(compare(at, to_))) return true;
  if (earliest_after_.empty() || stamp < earliest_after_) earliest_after_ = stamp;
  return false;
}

bool Selection::wants(const Played& played) {
  if (only_.empty()) return true;
  std::vector<std::string> words{played.difference ? "differs" : ""};
  for (const controller::TurnResult* result :
       {&played.result, played.turn != nullptr ? &played.turn->result : nullptr}) {
    if (result == nullptr) continue;
    words.emplace_back(name(result->status));
    words.emplace_back(result->code.name());
  }
  std::erase(words, "");
  constexpr std::size_t kMostEndings = 40;
  if (endings_met_.size() < kMostEndings) endings_met_.insert(words.begin(), words.end());
  return std::ranges::any_of(words, [&](const std::string& word) { return only_.contains(word); });
}

std::string Selection::why_nothing() const {
  std::string text = "No turn was selected.";
  if (!endings_met_.empty()) {
    const std::vector<std::string> endings(endings_met_.begin(), endings_met_.end());
    return printable(fmt::format("{} These words would select some: {}.", text, list_in_words(endings, "or")));
  }
  if (!latest_before_.empty()) text += fmt::format(" The last one before that time began at {}.", latest_before_);
  if (!earliest_after_.empty()) text += fmt::format(" The first one after that time began at {}.", earliest_after_);
  return printable(text);
}

}  // namespace ttt::replay
