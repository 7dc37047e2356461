#include "base/line_splitter.hpp"

#include <algorithm>
#include <utility>

namespace ttt {

void LineSplitter::start_decoding() {
  decoder_ = std::make_unique<Decoder>(buffer_);
  if (!decoder_->extends_ascii()) buffer_ = decoder_->convert(buffer_);
}

void LineSplitter::add(std::string_view bytes) {
  constexpr std::size_t kEnoughToTell = 64;
  buffer_.erase(0, std::exchange(start_, 0));
  if (decoder_ && !decoder_->extends_ascii()) {
    buffer_ += decoder_->convert(bytes);
  } else {
    buffer_ += bytes;
  }
  // A person who has typed one short line is waiting for the answer.
  if (!decoder_ && (buffer_.size() >= kEnoughToTell || next_length() < buffer_.size())) start_decoding();
}

void LineSplitter::finish() {
  if (!decoder_) start_decoding();
  finished_ = true;
}

std::size_t LineSplitter::next_length() const {
  const std::string_view rest = std::string_view(buffer_).substr(start_);
  const auto ends_line = [](char byte) { return byte == '\n' || byte == '\r'; };
  return static_cast<std::size_t>(std::ranges::find_if(rest, ends_line) - rest.begin());
}

void LineSplitter::cut_unfinished(std::size_t length) { buffer_.resize(std::min(buffer_.size(), start_ + length)); }

std::optional<std::string> LineSplitter::next() {
  if (start_ == buffer_.size()) return std::nullopt;
  if (std::exchange(after_return_, false) && buffer_[start_] == '\n') ++start_;
  const std::string_view bytes = std::string_view(buffer_).substr(start_, next_length());
  const bool ended = start_ + bytes.size() < buffer_.size();
  if (!ended && (!finished_ || bytes.empty())) return std::nullopt;
  start_ += bytes.size();
  if (ended) after_return_ = buffer_[start_++] == '\r';
  // Nearly every line of a long log is ASCII, which needs no converting.
  const bool ascii = std::ranges::all_of(bytes, [](unsigned char byte) { return byte < 0x80; });
  return ascii ? std::string(bytes) : decode_text(bytes);
}

}  // namespace ttt
