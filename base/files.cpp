#include "base/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <system_error>

#include "base/descriptor.hpp"
#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/error_codes.hpp"

namespace ttt {
namespace {

namespace fs = std::filesystem;

std::string reason(int number) { return std::generic_category().message(number); }

}  // namespace

std::string read_file(const std::string& path, std::string_view what, std::size_t limit) {
  const auto unreadable = [&](int number) {
    return bad_input(codes::kFileUnreadable, fmt::format("Cannot read the {} {}: {}.", what, path, reason(number)),
                     "Check its name and its permissions.");
  };
  const auto too_large = [&] {
    return bad_input(codes::kFileTooLarge,
                     fmt::format("The {} {} is larger than the limit of {} KiB.", what, path, limit / kKibibyte),
                     "Check that it is the right file.");
  };
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOCTTY));
  struct stat about = {};
  if (!file || ::fstat(file.get(), &about) != 0) throw unreadable(errno);
  if (S_ISREG(about.st_mode) && static_cast<std::uintmax_t>(about.st_size) > limit) throw too_large();

  std::string bytes;
  std::array<char, 64 * kKibibyte> block{};
  while (const ssize_t count = ::read(file.get(), block.data(), block.size())) {
    if (count < 0) throw unreadable(errno);
    bytes.append(block.data(), static_cast<std::size_t>(count));
    if (bytes.size() > limit) throw too_large();
  }
  return bytes;
}

std::string read_text_file(const std::string& path, std::string_view what, std::size_t limit) {
  return decode_text(read_file(path, what, limit));
}

void replace_file(const std::string& path, std::string_view contents) {
  const auto unwritable = [&](int number) {
    return bad_input(codes::kFileUnwritable, fmt::format("Cannot write {}: {}.", path, reason(number)),
                     "Check that its folder exists, may be written to, and has room.");
  };
  struct stat old = {};
  const bool exists = ::stat(path.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) {  // Such as /dev/stdout, which must not be renamed away.
    const Descriptor stream(::open(path.c_str(), O_WRONLY | O_CLOEXEC | O_NOCTTY));
    if (!stream || !stream.write_all(contents)) throw unwritable(errno);
    return;
  }

  std::error_code problem;
  const std::string resolved = fs::canonical(path, problem).string();  // A link stays a link.
  const std::string& target = problem ? path : resolved;
  static std::atomic<unsigned> drafts;
  const std::string draft = fmt::format("{}.{}-{}.part", target, ::getpid(), drafts++);
  const Descriptor file(::open(draft.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NOFOLLOW, 0666));
  if (file && exists) ::fchmod(file.get(), old.st_mode);
  if (!file || !file.write_all(contents) || ::fsync(file.get()) != 0 || ::rename(draft.c_str(), target.c_str()) != 0) {
    const int number = errno;
    ::unlink(draft.c_str());
    throw unwritable(number);
  }
}

std::string path_beside(const std::string& file, const std::string& path) {
  return (fs::path(file).parent_path() / path).string();
}

std::string state_folder() {
  const char* const state = std::getenv("XDG_STATE_HOME");
  if (state != nullptr && *state == '/') return (fs::path(state) / "ttt").string();
  const char* const home = std::getenv("HOME");
  return (fs::path(home != nullptr ? home : ".") / ".local/state/ttt").string();
}

std::string program_folder() {
  std::error_code ignored;
  return fs::read_symlink("/proc/self/exe", ignored).parent_path().string();
}

}  // namespace ttt
