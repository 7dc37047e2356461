#include "exhibition/classroom/hand_ins.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ctime>
#include <filesystem>
#include <limits>

#include "base/error_codes.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "exhibition/error_codes.hpp"

namespace ttt::exhibition {
namespace {

constexpr int kHandInVersion = 1;

HandIn read_hand_in(const std::filesystem::path& file) {
  constexpr int kAny = std::numeric_limits<int>::max();
  const JsonValue saved = JsonValue::parse(read_text_file(file.string(), "work", 2 * kMostDraftBytes), "It");
  if (saved.whole("version", 1, kAny) > kHandInVersion) {
    throw bad_input(codes::kStateTooNew, "A newer version of ttt wrote it.", "Use that version.");
  }
  const Verdict verdict = saved.has("problem")
                              ? Verdict{saved.text("problem")}
                              : Verdict{std::nullopt, saved.whole("mistakes", 0, kAny), saved.flag("can_lose")};
  return {file.stem().string(), saved.text("key"), Draft(saved), verdict, saved["unix_s"].as<std::int64_t>()};
}

/// Two names are one pupil's if they differ only in spaces, or in the case of the letters A to Z.
std::string comparable_name(std::string_view name) {
  std::string letters = lower(name);
  std::erase(letters, ' ');
  return letters;
}

}  // namespace

JsonObject HandIn::summary() const {
  JsonObject object;
  object.set("id", id).set("name", draft.name()).set("language", draft.language()).set("unix_s", unix_s);
  object.set("fingerprint", draft.fingerprint()).set("problem", verdict.problem);
  return verdict.problem ? object : object.set("mistakes", verdict.mistakes).set("can_lose", verdict.can_lose);
}

HandIns::HandIns(std::string folder) : folder_(std::move(folder)) {
  std::error_code absent;
  for (const std::filesystem::path& file : std::filesystem::directory_iterator(folder_, absent)) {
    if (file.extension() != ".json") continue;
    try {
      work_.push_back(std::make_shared<const HandIn>(read_hand_in(file)));
    } catch (const Error& error) {
      unreadable_.push_back(fmt::format("The work in {} is passed over. {}", file.string(), error.what()));
      log::warn(unreadable_.back());
    }
  }
}

std::shared_ptr<const HandIn> HandIns::to_replace(const std::string& name, const std::string& key) const {
  const std::lock_guard lock(mutex_);
  std::size_t own = 0;
  for (const std::shared_ptr<const HandIn>& work : work_) {
    own += work->key == key ? 1U : 0U;
    if (comparable_name(work->draft.name()) != comparable_name(name)) continue;
    if (work->key == key) return work;
    throw refusal(codes::kNameTaken, fmt::format("Work called {} was handed in from another browser.", quote(name)),
                  "Choose another name. If that work is yours, type your code, or ask the teacher to remove it.");
  }
  if (own >= kMostForOneKey) {
    throw refusal(codes::kClassFull, fmt::format("You have handed in work under {} names, which is the limit.", own),
                  "Use one of those names, or ask the teacher to remove one.");
  }
  if (work_.size() >= kMost) {
    throw refusal(codes::kClassFull, fmt::format("The class has {} pieces of work, which is the limit.", kMost),
                  "Ask the teacher to remove some.");
  }
  return nullptr;
}

void HandIns::check(const std::string& name, const std::string& key) const { std::ignore = to_replace(name, key); }

std::shared_ptr<const HandIn> HandIns::put(const std::string& key, const Draft& draft, const Verdict& verdict) {
  const std::lock_guard lock(mutex_);
  const std::shared_ptr<const HandIn> old = to_replace(draft.name(), key);
  const std::string id = old ? old->id : fmt::format("{:08x}{:08x}", fresh_seed(), fresh_seed());
  auto work = std::make_shared<const HandIn>(HandIn{id, key, draft, verdict, std::time(nullptr)});

  JsonObject saved = JsonObject().set("version", kHandInVersion).set("key", key).set("unix_s", work->unix_s);
  saved.set("problem", verdict.problem).set("mistakes", verdict.mistakes).set("can_lose", verdict.can_lose);
  draft.write(saved);
  std::error_code ignored;  // Writing the file says what is wrong.
  std::filesystem::create_directories(folder_, ignored);
  replace_file(fmt::format("{}/{}.json", folder_, id), saved.text() + "\n");
  std::erase(work_, old);
  work_.push_back(work);
  return work;
}

void HandIns::remove(const std::string& id) {
  const std::lock_guard lock(mutex_);
  const std::shared_ptr<const HandIn> work = find(id);
  const std::filesystem::path folder(folder_);
  const std::string file = work->id + ".json";
  std::error_code problem;
  std::filesystem::create_directories(folder / "removed", problem);
  if (!problem) std::filesystem::rename(folder / file, folder / "removed" / file, problem);
  if (problem && problem != std::errc::no_such_file_or_directory) {
    throw bad_input(codes::kFileUnwritable, fmt::format("The work cannot be removed: {}.", problem.message()),
                    fmt::format("Check that {} can be written.", folder_));
  }
  std::erase(work_, work);
}

std::shared_ptr<const HandIn> HandIns::find(const std::string& id) const {
  const std::lock_guard lock(mutex_);
  const auto found = std::ranges::find(work_, id, &HandIn::id);
  if (found != work_.end()) return *found;
  throw bad_input(codes::kNotFound, "That work is not among those handed in.", "Ask for the list again.");
}

std::vector<std::shared_ptr<const HandIn>> HandIns::all() const {
  const std::lock_guard lock(mutex_);
  std::vector<std::shared_ptr<const HandIn>> sorted = work_;
  std::ranges::sort(sorted, {}, [](const auto& work) { return lower(work->draft.name()); });
  return sorted;
}

}  // namespace ttt::exhibition
