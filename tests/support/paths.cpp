#include "tests/support/paths.hpp"

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <stdexcept>

#include "base/files.hpp"

namespace ttt::test {

namespace fs = std::filesystem;

std::string source_path(std::string_view relative) { return fs::path(TTT_SOURCE) / relative; }
std::string build_path(std::string_view relative) { return fs::path(TTT_BUILD) / relative; }
std::string shared_path(std::string_view relative) { return fs::path(TTT_SHARED) / relative; }
bool exists(const std::string& path) { return fs::exists(path); }

Scratch::Scratch() : folder_(fs::temp_directory_path() / "ttt-test-XXXXXX") {
  if (::mkdtemp(folder_.data()) == nullptr) throw std::runtime_error("cannot make " + folder_);
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

std::string Scratch::path(std::string_view name) const { return fs::path(folder_) / name; }

std::string Scratch::write(std::string_view name, std::string_view contents) const {
  fs::create_directories(fs::path(path(name)).parent_path());
  std::ofstream(path(name), std::ios::binary) << contents;
  return path(name);
}

std::string Scratch::read(std::string_view name) const { return read_file(path(name), "test file", 256 * kMebibyte); }

}  // namespace ttt::test
