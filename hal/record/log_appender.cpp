#include "hal/record/log_appender.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>

namespace ttt::hal::record {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kStampDigits = 16;

off_t size_of(const Descriptor& file) {
  struct stat about = {};
  return ::fstat(file.get(), &about) == 0 && S_ISREG(about.st_mode) ? about.st_size : 0;
}

/// `stamp` is a time in hexadecimal, so that the names sort as their entries began.
std::string waiting_name(const fs::path& log, std::string_view stamp) {
  return fmt::format("{}-{}.waiting{}", log.stem().string(), stamp, log.extension().string());
}

Descriptor open_for_reading(const fs::path& path) {
  return Descriptor(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK));
}

/// A waiting file is locked for as long as its entry is being written. An empty one may be just about to be locked.
bool is_finished(const fs::path& waiting) {
  const Descriptor file = open_for_reading(waiting);
  return size_of(file) > 0 && ::flock(file.get(), LOCK_SH | LOCK_NB) == 0;
}

bool copy_all(const Descriptor& from, const Descriptor& to) {
  std::array<char, 16384> block{};
  ssize_t count = 0;
  while ((count = ::read(from.get(), block.data(), block.size())) > 0) {
    if (!to.write_all({block.data(), static_cast<std::size_t>(count)})) return false;
  }
  return count == 0;
}

}  // namespace

// It is opened for reading too, to see how the log ends. That also keeps a pipe with no reader from blocking.
Descriptor open_log(const std::string& path) {
  std::error_code ignored;
  fs::create_directories(fs::path(path).parent_path(), ignored);
  return Descriptor(::open(path.c_str(), O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC | O_NOCTTY | O_NONBLOCK, 0666));
}

LogAppender::LogAppender(const std::string& path, Length length) : log_(open_log(path)) {
  if (!log_) {
    problem_ = errno;
    return;
  }
  std::error_code ignored;
  if (!fs::is_regular_file(path, ignored)) return;
  path_ = fs::canonical(path, ignored);
  if (length == Length::kOpenEnded && open_waiting_file()) return;
  if (take_lock()) {
    static_cast<void>(collect_waiting_files());
    if (!finish_torn_line()) problem_ = errno;
  } else if (!open_waiting_file()) {
    problem_ = errno;
  }
}

LogAppender::~LogAppender() {
  if (path_.empty()) return;
  if (waiting_ && size_of(waiting_) == 0) ::unlink(waiting_path_.c_str());
  // A lock is given up by name, since a strategy's process may have inherited the descriptor.
  if (waiting_) ::flock(waiting_.get(), LOCK_UN);
  ::flock(log_.get(), LOCK_UN);
  // Each look comes after the lock is given up, so a file that was finished while we held it is not left behind.
  for (bool collected = true; collected && !finished_waiting_files().empty() && take_lock();) {
    collected = collect_waiting_files();
    ::flock(log_.get(), LOCK_UN);
  }
}

bool LogAppender::write(std::string_view bytes) {
  if (problem_ == 0) return (waiting_ ? waiting_ : log_).write_all(bytes);
  errno = problem_;
  return false;
}

bool LogAppender::take_lock() { return ::flock(log_.get(), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK; }

bool LogAppender::open_waiting_file() {
  auto stamp = std::chrono::nanoseconds(std::chrono::system_clock::now().time_since_epoch()).count();
  do {
    waiting_path_ = path_.parent_path() / waiting_name(path_, fmt::format("{:0{}x}", stamp++, kStampDigits));
    waiting_ = Descriptor(::open(waiting_path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  } while (!waiting_ && errno == EEXIST);
  if (waiting_) ::flock(waiting_.get(), LOCK_EX | LOCK_NB);
  return static_cast<bool>(waiting_);
}

std::vector<fs::path> LogAppender::finished_waiting_files() const {
  const std::size_t stamp_at = path_.stem().string().size() + 1;
  std::vector<fs::path> found;
  std::error_code problem;
  for (fs::directory_iterator file(path_.parent_path(), problem); !problem && file != fs::end(file);
       file.increment(problem)) {
    const std::string name = file->path().filename().string();
    if (name.size() <= stamp_at || name != waiting_name(path_, name.substr(stamp_at, kStampDigits))) continue;
    if (is_finished(file->path())) found.push_back(file->path());
  }
  std::ranges::sort(found);
  return found;
}

bool LogAppender::finish_torn_line() {
  const off_t size = size_of(log_);
  char last = '\n';
  return size == 0 || ::pread(log_.get(), &last, 1, size - 1) != 1 || last == '\n' || log_.write_all("\n");
}

bool LogAppender::collect_waiting_files() {
  return std::ranges::all_of(finished_waiting_files(), [this](const fs::path& waiting) {
    const off_t size_before = size_of(log_);
    if (finish_torn_line() && copy_all(open_for_reading(waiting), log_) && ::unlink(waiting.c_str()) == 0) return true;
    // The entry stays in its waiting file, so it must not be in the log as well.
    std::error_code ignored;
    fs::resize_file(path_, static_cast<std::uintmax_t>(size_before), ignored);
    return false;
  });
}

}  // namespace ttt::hal::record
