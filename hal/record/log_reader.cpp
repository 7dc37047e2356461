#include "hal/record/log_reader.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>

#include "base/files.hpp"
#include "base/text.hpp"
#include "hal/error_codes.hpp"

namespace ttt::hal::record {
namespace {

/// The recorder begins each start record like this. It cannot occur inside a JSON string, where quotes are escaped.
constexpr std::string_view kOpening = R"({"format":"ttt-log")";

bool is_torn_start(std::string_view line) { return line.starts_with(kOpening) || kOpening.starts_with(line); }
bool is_start(const JsonValue& record) { return record["format"].is(kLogFormat); }

Error not_a_log(const std::string& where, const std::string& why) {
  return bad_input(codes::kNotALog, fmt::format("{}: This is no turn log: {}.", where, why),
                   "Name a file that `ttt turn --record` wrote, or a new one to record in.");
}

void require_known_version(const JsonValue& start, const std::string& where) {
  std::int64_t version = 0;
  try {
    version = start["version"].whole(1, std::numeric_limits<int>::max());
  } catch (const Error&) {
    throw not_a_log(where, "its version is not a whole number from 1 up");
  }
  if (version <= kLogVersion) return;
  throw bad_input(codes::kLogTooNew,
                  fmt::format("{}: This log has version {}, and this ttt knows up to {}.", where, version, kLogVersion),
                  "Install a newer ttt.");
}

void spoil(Entry& entry, Entry::State state, std::size_t line, std::string_view why) {
  entry.state = state;
  entry.problem = fmt::format("{}:{}: {}", entry.file, line, why);
}

}  // namespace

bool holds_start(std::string_view line) { return line.find(kOpening) != std::string_view::npos; }

void require_log(std::string_view line, const std::string& path) {
  const std::optional<JsonValue> record = JsonValue::parse(line);
  if (record && is_start(*record)) {
    require_known_version(*record, path);
  } else if (!is_torn_start(line)) {
    throw not_a_log(path, "it begins with " + quote(line));
  }
}

std::optional<std::string> LogReader::next_line() {
  while (std::optional<std::string> line = lines_.next()) {
    if (trim(*line).empty()) continue;
    // Where logs were joined with cat, a start may follow a torn end on the same line.
    const std::size_t joint = line->find(kOpening, 1);
    if (joint != std::string::npos && !JsonValue::parse(*line)) {
      lines_.put_back(line->substr(joint));
      line->resize(joint);
    }
    return line;
  }
  return std::nullopt;
}

std::optional<Entry> LogReader::next() {
  std::optional<std::string> line = next_line();
  if (!line) return std::nullopt;
  if (!std::exchange(begun_, true)) require_log(*line, lines_.path());
  return read_entry(std::move(*line));
}

Entry LogReader::read_entry(std::string first) {
  Entry entry{.file = lines_.path(), .line = lines_.number()};
  const bool begins_torn = is_torn_start(first);
  bool started = false;
  std::size_t broken_line = 0;
  std::size_t count = 0;
  std::size_t bytes = 0;
  for (std::optional line = std::move(first); line; line = next_line(), ++count) {
    const std::optional<JsonValue> record = JsonValue::parse(*line);
    const bool starts = record ? is_start(*record) : line->starts_with(kOpening);
    if (starts && count > 0) {
      lines_.put_back(std::move(*line));
      break;
    }
    bytes += line->size();
    if (count >= kMostRecords || bytes > kMostEntryBytes) {
      throw bad_input(codes::kTurnTooLong,
                      fmt::format("{}:{}: The turn is longer than the limit of {} lines or {} MiB.", entry.file,
                                  entry.line, kMostRecords, kMostEntryBytes / kMebibyte),
                      "Check that it is the right file, or take that turn out.");
    }
    if (!record) {
      if (broken_line == 0) broken_line = lines_.number();
      continue;
    }
    if (starts) require_known_version(*record, fmt::format("{}:{}", entry.file, entry.line));
    started = started || starts;
    entry.records.push_back({lines_.number(), *record, std::move(*line)});
    if (entry.records.back().is("end")) break;
  }

  const bool ended = !entry.records.empty() && entry.records.back().is("end");
  if (!ended && (started || begins_torn)) {
    spoil(entry, Entry::State::kTorn, entry.line,
          "The turn that begins here is torn: the log breaks off before its end.");
  } else if (broken_line != 0) {
    spoil(entry, Entry::State::kDamaged, broken_line, "The line is not a JSON object, so its turn is left out.");
  } else if (!started) {
    spoil(entry, Entry::State::kDamaged, entry.line, "The records from here on have no start, and are left out.");
  }
  return entry;
}

std::string read_beside(const std::string& log_path, const std::string& name) {
  constexpr std::size_t kLargest = 200 * kMebibyte;
  const auto refused = [&](std::string_view why) {
    return bad_input(codes::kLogFileRefused, fmt::format("The log names the file {}, which {}.", quote(name), why),
                     "Keep a log and its pictures together in one folder, as plain files.");
  };
  const auto plain = [](char letter) { return letter != '/' && static_cast<unsigned char>(letter) >= 0x20; };
  if (name.empty() || name == "." || name == ".." || !std::ranges::all_of(name, plain)) {
    throw refused("is not in its own folder");
  }

  // The file is examined first, because merely opening a device can act on it. It is checked again once it is open.
  const std::string path = path_beside(log_path, name);
  struct stat about = {};
  if (::lstat(path.c_str(), &about) != 0) throw refused("is not there");
  if (!S_ISREG(about.st_mode)) throw refused("is a link or no plain file");
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NOFOLLOW | O_NONBLOCK));
  if (!file || ::fstat(file.get(), &about) != 0 || !S_ISREG(about.st_mode)) throw refused("cannot be opened");
  if (static_cast<std::uintmax_t>(about.st_size) > kLargest) throw refused("is larger than the limit of 200 MiB");

  std::string bytes(static_cast<std::size_t>(about.st_size), '\0');
  for (std::size_t done = 0; done < bytes.size();) {
    const ssize_t count = ::read(file.get(), bytes.data() + done, bytes.size() - done);
    if (count <= 0) throw refused("cannot be read");
    done += static_cast<std::size_t>(count);
  }
  return bytes;
}

}  // namespace ttt::hal::record
