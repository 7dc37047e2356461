#include "exhibition/state_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>

#include <filesystem>
#include <limits>

#include "base/calendar.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/log.hpp"
#include "exhibition/error_codes.hpp"

namespace ttt::exhibition {
namespace {

namespace fs = std::filesystem;

constexpr int kVersion = 1;
/// The state may hold the answers of a Python strategy.
constexpr std::size_t kLongestState = 8 * kMebibyte;
constexpr int kMostGames = std::numeric_limits<int>::max() / 2;
constexpr std::array kOutcomes{game::Outcome::kRobot, game::Outcome::kVisitor, game::Outcome::kDraw};

}  // namespace

Score Score::from(const JsonValue& saved) {
  Score score{saved.text("day")};
  for (const game::Outcome outcome : kOutcomes) {
    score.games.at(static_cast<std::size_t>(outcome)) = saved.whole(std::string(game::name(outcome)), 0, kMostGames);
  }
  return score;
}

JsonObject Score::json() const {
  JsonObject object;
  object.set("day", day);
  for (const game::Outcome outcome : kOutcomes) {
    object.set(game::name(outcome), games.at(static_cast<std::size_t>(outcome)));
  }
  return object;
}

std::optional<JsonValue> read_state_file(const std::string& path) {
  const JsonValue saved = JsonValue::parse(read_text_file(path, "saved state", kLongestState), "The saved state");
  return saved.whole("version", 1, std::numeric_limits<int>::max()) <= kVersion ? std::optional(saved) : std::nullopt;
}

StateFile::StateFile(std::string path) : path_(std::move(path)) {
  if (path_.empty()) return;
  std::error_code ignored;  // The first save says what is wrong.
  fs::create_directories(fs::path(path_).parent_path(), ignored);
  lock_ = Descriptor(::open((path_ + ".lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666));
  if (lock_ && ::flock(lock_.get(), LOCK_EX | LOCK_NB) != 0) {
    warn(fmt::format("Another exhibition is using {}. Give this one a folder of its own with --state.", path_));
    path_.clear();
  }
}

void StateFile::warn(const std::string& trouble) {
  if (trouble_.empty()) log::warn("The score is not being saved. " + trouble);
  trouble_ = trouble;
}

void StateFile::load(const std::function<void(const JsonValue&)>& recall) {
  std::error_code ignored;
  if (path_.empty() || !fs::is_regular_file(path_, ignored)) return;
  try {
    if (const std::optional<JsonValue> saved = read_state_file(path_)) return recall(*saved);
  } catch (const Error& error) {
    fs::rename(path_, path_ + ".damaged", ignored);
    log::warn(fmt::format("{} is set aside as {}.damaged, and the score starts anew. {}", path_, path_, error.what()));
    return;
  }
  throw bad_input(codes::kStateTooNew, fmt::format("The saved state {} is from a newer version of ttt.", path_),
                  "Use that version, or name another folder with --state.");
}

void StateFile::save(JsonObject fields) {
  std::string text = fields.set("version", kVersion).text() + "\n";
  if (path_.empty() || text == written_) return;
  try {
    replace_file(path_, text);
    written_ = std::move(text);
    trouble_.clear();
  } catch (const Error& error) {
    warn(error.what());
  }
}

}  // namespace ttt::exhibition
