#include "hal/record/log_writer.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <ctime>
#include <filesystem>

#include "base/encoding.hpp"
#include "base/error_codes.hpp"
#include "base/files.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "hal/record/log_reader.hpp"

namespace ttt::hal::record {
namespace {

namespace fs = std::filesystem;

std::string reason() { return std::generic_category().message(errno) + "."; }

/// Returns the local time with its offset, by RFC 3339.
std::string time_of_day() {
  const std::time_t now = std::time(nullptr);
  std::tm local = {};
  ::localtime_r(&now, &local);
  std::array<char, 40> text{};
  std::string result(text.data(), std::strftime(text.data(), text.size(), "%FT%T%z", &local));
  return result.insert(result.size() - 2, ":");
}

}  // namespace

void require_recordable(const std::string& path) {
  if (!open_log(path)) {
    if (errno == ENOSPC || errno == EDQUOT) return;
    throw bad_input(codes::kFileUnwritable, fmt::format("Cannot record in {}: {}", path, reason()),
                    "Name a file in a folder that may be written to.");
  }
  std::error_code ignored;
  if (!fs::is_regular_file(path, ignored)) return;
  LineReader lines(path);
  while (const std::optional<std::string> line = lines.next()) {
    if (trim(*line).empty()) continue;
    require_log(*line, path);
    break;
  }
}

JsonObject start_record(std::string_view kind) {
  return JsonObject()
      .set("format", kLogFormat)
      .set("version", kLogVersion)
      .set("type", "start")
      .set("kind", kind)
      .set("at", time_of_day())
      .set("program", "ttt " TTT_VERSION);
}

LogWriter::LogWriter(LogLocation place, LogAppender::Length length) : place_(std::move(place)) {
  std::signal(SIGXFSZ, SIG_IGN);  // A limit on file sizes would otherwise kill the program with a motor running.
  file_.emplace(place_.path, length);
}

void LogWriter::give_up(std::string_view why) {
  if (!file_) return;
  log::warn(fmt::format("This turn is not recorded whole in {}: {} The robot plays on.", place_.path, why));
  file_.reset();
}

bool LogWriter::take_room(std::size_t bytes) {
  if (bytes > place_.room) give_up("It does not fit within recording.most_mb.");
  if (file_) place_.room -= bytes;
  return file_.has_value();
}

void LogWriter::write(const JsonObject& record) {
  const std::string line = record.text() + "\n";
  if (take_room(line.size()) && !file_->write(line)) give_up(reason());
}

std::string LogWriter::name_for(std::string_view contents, std::string_view extension) const {
  // The stem goes through decode_text(), because the name must survive being written in JSON.
  return fmt::format("{}-{:016x}{}", decode_text(fs::path(place_.path).stem().string()),
                     std::hash<std::string_view>()(contents), extension);
}

void LogWriter::store(const std::string& name, std::string_view bytes) {
  const std::string path = path_beside(place_.path, name);
  std::error_code ignored;
  const bool has_folder = fs::is_regular_file(fs::symlink_status(place_.path, ignored)) || !path.starts_with("/dev/");
  if (!has_folder || fs::file_size(path, ignored) == bytes.size() || !take_room(bytes.size())) return;
  const Descriptor file(::open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK, 0666));
  if (file && file.write_all(bytes)) return;
  give_up(reason());
  if (file) ::unlink(path.c_str());
}

std::string LogWriter::attach(std::string_view bytes, std::string_view extension) {
  std::string name = name_for(bytes, extension);
  store(name, bytes);
  return name;
}

}  // namespace ttt::hal::record
