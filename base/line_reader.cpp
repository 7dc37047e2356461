#include "base/line_reader.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "base/error.hpp"
#include "base/error_codes.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

namespace ttt {
namespace {

constexpr std::string_view kLittleEndian = "\xFF\xFE";
constexpr std::string_view kBigEndian = "\xFE\xFF";

Error unreadable(const std::string& path) {
  return bad_input(codes::kFileUnreadable,
                   fmt::format("Cannot read {}: {}.", path, std::generic_category().message(errno)),
                   "Check its name and its permissions.");
}

}  // namespace

LineReader::LineReader(std::string path)
    : path_(std::move(path)), file_(::open(path_.c_str(), O_RDONLY | O_CLOEXEC | O_NOCTTY)) {
  if (!file_) throw unreadable(path_);
  detect_encoding();
}

bool LineReader::read_more() {
  constexpr std::size_t kBlock = 64 * kKibibyte;
  buffer_.erase(0, std::exchange(start_, 0));
  const std::size_t kept = buffer_.size();
  buffer_.resize(kept + kBlock);
  const ssize_t count = ::read(file_.get(), buffer_.data() + kept, kBlock);
  if (count < 0) throw unreadable(path_);
  buffer_.resize(kept + static_cast<std::size_t>(count));
  bytes_read_ += static_cast<std::size_t>(count);
  return count > 0;
}

void LineReader::detect_encoding() {
  while (buffer_.size() < 2) {
    if (!read_more()) return;
  }
  if (buffer_.starts_with(kLittleEndian) || buffer_.starts_with(kBigEndian)) {
    utf16_mark_ = buffer_.substr(0, 2);
    start_ = 2;
  } else if ((buffer_[0] == '\0') != (buffer_[1] == '\0')) {
    utf16_mark_ = buffer_[0] == '\0' ? kBigEndian : kLittleEndian;
  }
}

char LineReader::line_end_at(std::size_t at) const {
  char letter = buffer_[at];
  if (!utf16_mark_.empty()) {
    const std::size_t high = utf16_mark_ == kBigEndian ? 0 : 1;
    letter = buffer_[at + high] == '\0' ? buffer_[at + 1 - high] : '\0';
  }
  return letter == '\n' || letter == '\r' ? letter : '\0';
}

std::string LineReader::take_line(std::size_t length) {
  const std::string_view bytes = std::string_view(buffer_).substr(start_, length);
  start_ += length;
  ++number_;
  const bool ascii = std::ranges::all_of(bytes, [](char byte) { return static_cast<unsigned char>(byte) < 0x80; });
  return ascii && utf16_mark_.empty() ? std::string(bytes) : decode_text(utf16_mark_ + std::string(bytes));
}

std::optional<std::string> LineReader::next() {
  if (!put_back_.empty()) {
    std::string line = std::move(put_back_.back());
    put_back_.pop_back();
    ++number_;
    return line;
  }
  const std::size_t unit = utf16_mark_.empty() ? 1 : 2;
  for (std::size_t length = 0; length <= kLongestLine * unit;) {
    if (start_ + length + unit > buffer_.size()) {
      if (read_more()) continue;
      return length == 0 ? std::nullopt : std::optional(take_line(length));
    }
    const char end = line_end_at(start_ + length);
    const bool second_half = std::exchange(after_return_, end == '\r') && end == '\n';
    if (second_half) {
      start_ += unit;
    } else if (end == '\0') {
      length += unit;
    } else {
      std::string line = take_line(length);
      start_ += unit;
      return line;
    }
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
