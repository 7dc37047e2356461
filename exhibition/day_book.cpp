#include "exhibition/day_book.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <limits>
#include <set>

#include "base/files.hpp"
#include "base/log.hpp"
#include "exhibition/error_codes.hpp"

namespace ttt::exhibition {
namespace {

namespace fs = std::filesystem;
using DaysByDate = std::map<std::string, DayFigures>;

constexpr int kDayVersion = 1;
constexpr std::size_t kMostUnfiledDays = 100;
constexpr std::string_view kStatePrefix = "exhibition-";

std::string days_folder(const std::string& state_file) {
  return state_file.empty() ? "" : fs::path(state_file).replace_extension(".days").string();
}

std::set<fs::path> entries_of(const std::string& folder) {
  std::set<fs::path> entries;
  std::error_code failure;
  for (fs::directory_iterator entry(folder, failure); !failure && entry != fs::end(entry); entry.increment(failure)) {
    entries.insert(entry->path());
  }
  return entries;
}

/// Returns the files of the days, oldest first.
std::set<fs::path> day_files(const std::string& folder) {
  std::set<fs::path> files = entries_of(folder);
  std::erase_if(files, [](const fs::path& file) { return file.extension() != ".json"; });
  return files;
}

Error too_new() {
  return bad_input(codes::kStateTooNew, "It is from a newer version of ttt.", "Use that version to read it.");
}

void pass_over(const std::string& file, const Error& error) {
  log::warn_once(fmt::format("The figures in {} are left out. {}", file, error.what()));
}

std::optional<DayFigures> read_day(const std::string& file) {
  try {
    const JsonValue saved = JsonValue::parse(read_text_file(file, "day's figures", kMebibyte), "The file");
    if (saved.whole("version", 1, std::numeric_limits<int>::max()) > kDayVersion) throw too_new();
    return DayFigures::from(saved);
  } catch (const Error& error) {
    pass_over(file, error);
    return std::nullopt;
  }
}

/// The state is never older than a day's file, so `in_state` replaces what has been filed.
DaysByDate with_filed_days(const std::vector<DayFigures>& in_state, const std::string& folder) {
  DaysByDate days;
  for (const fs::path& file : day_files(folder)) {
    if (const std::optional<DayFigures> day = read_day(file)) days[day->day()] = *day;
  }
  for (const DayFigures& day : in_state) days[day.day()] = day;
  return days;
}

std::vector<DayFigures> eventful(const DaysByDate& days) {
  std::vector<DayFigures> listed;
  for (const auto& [date, day] : days) {
    if (!day.empty()) listed.push_back(day);
  }
  return listed;
}

std::vector<DayFigures> days_in_state_file(const std::string& file) {
  if (std::error_code ignored; !fs::exists(file, ignored)) return {};
  try {
    const std::optional<JsonValue> saved = read_state_file(file);
    if (!saved) throw too_new();
    return DayBook::days_in_state(*saved);
  } catch (const Error& error) {
    pass_over(file, error);
    return {};
  }
}

}  // namespace

DayBook::DayBook(const std::string& state_file) : folder_(days_folder(state_file)) {}

std::vector<DayFigures> DayBook::days_in_state(const JsonValue& saved) {
  std::vector<DayFigures> days;
  if (saved.has("unfiled")) {
    for (const JsonValue& day : saved["unfiled"].items(0, kMostUnfiledDays)) days.push_back(DayFigures::from(day));
  }
  days.push_back(DayFigures::from(saved));
  return days;
}

void DayBook::resume(std::vector<DayFigures> days) {
  const std::lock_guard lock(mutex_);
  today_ = days.back();
  days.pop_back();
  unfiled_ = std::move(days);
}

JsonObject DayBook::state_fields() const {
  const std::lock_guard lock(mutex_);
  JsonObject fields = today_.json();
  std::vector<JsonObject> unfiled;
  std::ranges::transform(unfiled_, std::back_inserter(unfiled), &DayFigures::json);
  return unfiled.empty() ? fields : fields.set("unfiled", unfiled);
}

bool DayBook::turn_to(const std::string& day) {
  const std::lock_guard lock(mutex_);
  if (day == today_.day()) return false;
  if (!today_.empty()) unfiled_.push_back(today_);
  today_ = take_day(day);
  std::erase_if(unfiled_, [this](const DayFigures& past) { return file_away(past); });
  if (unfiled_.size() > kMostUnfiledDays) unfiled_.erase(unfiled_.begin());
  return true;
}

DayFigures DayBook::take_day(const std::string& day) {
  if (const auto found = std::ranges::find(unfiled_, day, &DayFigures::day); found != unfiled_.end()) {
    DayFigures figures = std::move(*found);
    unfiled_.erase(found);
    return figures;
  }
  const std::string file = fmt::format("{}/{}.json", folder_, day);
  if (std::error_code ignored; !folder_.empty() && fs::exists(file, ignored)) {
    if (const std::optional<DayFigures> filed = read_day(file); filed && filed->day() == day) return *filed;
    fs::rename(file, file + ".damaged", ignored);
  }
  return {.score = {day}};
}

bool DayBook::file_away(const DayFigures& day) const {
  if (folder_.empty()) return false;
  std::error_code ignored;  // Writing the file says what is wrong.
  fs::create_directories(folder_, ignored);
  try {
    replace_file(fmt::format("{}/{}.json", folder_, day.day()), day.json().set("version", kDayVersion).text() + "\n");
  } catch (const Error& error) {
    log::warn(fmt::format("The figures of {} stay in the saved state for now. {}", day.day(), error.what()));
    return false;
  }
  for (std::set<fs::path> files = day_files(folder_); files.size() > kMostDays; files.erase(files.begin())) {
    fs::remove(*files.begin(), ignored);
  }
  return true;
}

void DayBook::change_today(const std::function<void(DayFigures&)>& change) {
  const std::lock_guard lock(mutex_);
  change(today_);
}

DayFigures DayBook::today() const {
  const std::lock_guard lock(mutex_);
  return today_;
}

std::vector<DayFigures> DayBook::days() const {
  std::unique_lock lock(mutex_);
  std::vector<DayFigures> in_state = unfiled_;
  in_state.push_back(today_);
  lock.unlock();
  return eventful(with_filed_days(in_state, folder_));
}

std::vector<std::string> exhibits_in(const std::string& state_folder) {
  std::set<std::string> names;
  for (const fs::path& entry : entries_of(state_folder)) {
    const std::string stem = entry.stem();
    if (stem.starts_with(kStatePrefix) && (entry.extension() == ".json" || entry.extension() == ".days")) {
      names.insert(stem.substr(kStatePrefix.size()));
    }
  }
  return {names.begin(), names.end()};
}

std::vector<DayFigures> read_days(const std::string& state_folder, const std::vector<std::string>& exhibits) {
  DaysByDate sums;
  for (const std::string& exhibit : exhibits) {
    const std::string file = fmt::format("{}/{}{}.json", state_folder, kStatePrefix, exhibit);
    for (const auto& [date, day] : with_filed_days(days_in_state_file(file), days_folder(file))) {
      sums.try_emplace(date, DayFigures{.score = {date}}).first->second.add(day);
    }
  }
  return eventful(sums);
}

}  // namespace ttt::exhibition
