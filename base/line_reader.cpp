#include "base/line_reader.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>

#include "base/error.hpp"
#include "base/error_codes.hpp"
#include "base/files.hpp"

namespace ttt {
namespace {

Error unreadable(const std::string& path) {
  return bad_input(codes::kFileUnreadable,
                   fmt::format("Cannot read {}: {}.", path, std::generic_category().message(errno)),
                   "Check its name and its permissions.");
}

}  // namespace

LineReader::LineReader(std::string path)
    : path_(std::move(path)), file_(::open(path_.c_str(), O_RDONLY | O_CLOEXEC | O_NOCTTY)) {
  if (!file_) throw unreadable(path_);
  read_more();
}

LineReader::LineReader(std::string path, std::string_view bytes)
    : path_(std::move(path)), ended_(true), bytes_read_(bytes.size()) {
  splitter_.add(bytes);
  splitter_.finish();
}

void LineReader::read_more() {
  std::array<char, 64 * kKibibyte> block{};
  const ssize_t count = ::read(file_.get(), block.data(), block.size());
  if (count < 0) throw unreadable(path_);
  bytes_read_ += static_cast<std::size_t>(count);
  splitter_.add({block.data(), static_cast<std::size_t>(count)});
  ended_ = count == 0;
  if (ended_) splitter_.finish();
}

std::optional<std::string> LineReader::next() {
  if (!put_back_.empty()) {
    std::string line = std::move(put_back_.back());
    put_back_.pop_back();
    ++number_;
    return line;
  }
  std::optional<std::string> line = splitter_.next();
  while (!line && !ended_ && splitter_.next_length() <= kLongestLine) {
    read_more();
    line = splitter_.next();
  }
  if ((line ? line->size() : splitter_.next_length()) <= kLongestLine) {
    if (line) ++number_;
    return line;
  }
  throw bad_input(codes::kLineTooLong,
                  fmt::format("{}:{}: The line is longer than the limit of 1 MiB.", path_, number_ + 1),
                  "Check that it is the right file, or take that line out.");
}

void LineReader::put_back(std::string line) {
  put_back_.push_back(std::move(line));
  --number_;
}

}  // namespace ttt
