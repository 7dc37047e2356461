#include "replay/report/output_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <filesystem>
#include <utility>

#include "base/error.hpp"
#include "base/error_codes.hpp"
#include "base/files.hpp"

namespace ttt::replay {

OutputFile::OutputFile(std::string path) : path_(std::move(path)) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  if (fs::exists(path_, ignored) && !fs::is_regular_file(path_, ignored)) {
    file_ = Descriptor(::open(path_.c_str(), O_WRONLY | O_CLOEXEC | O_NOCTTY));
  } else {
    if (fs::is_symlink(path_, ignored)) path_ = fs::weakly_canonical(path_, ignored).string();
    draft_ = fmt::format("{}.{}.part", path_, ::getpid());
    file_ = Descriptor(::open(draft_.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NOFOLLOW, 0666));
  }
  require(static_cast<bool>(file_));
}

OutputFile::~OutputFile() {
  if (!draft_.empty()) ::unlink(draft_.c_str());
}

void OutputFile::require(bool done) const {
  if (done) return;
  throw bad_input(codes::kFileUnwritable,
                  fmt::format("Cannot write {}: {}.", path_, std::generic_category().message(errno)),
                  "Check that its folder exists, may be written to, and has room.");
}

void OutputFile::flush() { require(file_.write_all(std::exchange(waiting_, {}))); }

void OutputFile::write_line(std::string_view line) {
  waiting_.append(line).push_back('\n');
  if (waiting_.size() > 64 * kKibibyte) flush();
}

void OutputFile::finish() {
  flush();
  if (!draft_.empty()) require(::fsync(file_.get()) == 0 && ::rename(draft_.c_str(), path_.c_str()) == 0);
}

}  // namespace ttt::replay
