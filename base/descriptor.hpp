#pragma once

#include <string_view>
#include <utility>

namespace ttt {

/// Owns a POSIX file descriptor. A negative number, as a failed open() gives, means that it owns none.
class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() { close(); }

  explicit operator bool() const { return number_ >= 0; }
  [[nodiscard]] int get() const { return number_; }
  void close();

  /// Writes every byte, or returns false with errno set.
  [[nodiscard]] bool write_all(std::string_view bytes) const;

 private:
  int number_ = -1;
};

}  // namespace ttt
