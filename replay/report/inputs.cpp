#include "replay/report/inputs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <filesystem>

#include "base/error_codes.hpp"
#include "base/outputs.hpp"
#include "base/text.hpp"
#include "replay/error_codes.hpp"
#include "replay/library.hpp"
#include "replay/report/reading_export.hpp"
#include "replay/report/scan_export.hpp"

namespace ttt::replay {
namespace {

namespace fs = std::filesystem;

std::uint64_t size_of(const std::string& file) {
  std::error_code problem;
  const std::uintmax_t bytes = fs::file_size(file, problem);
  return problem ? 0 : bytes;
}

bool is_log(const std::string& path) {
  try {
    LineReader lines(path);
    return holds_log(lines);
  } catch (const Error&) {
    return false;
  }
}

/// A file that cannot be read has no header here, and is reported when its turn comes.
std::string header_of(const std::string& path) {
  try {
    return LineReader(path).next().value_or("");
  } catch (const Error&) {
    return "";
  }
}

/// This is checked before the work, so that a slip costs neither a recording nor the time of a long replay.
void require_safe_output(const std::string& output, const std::vector<Input>& inputs) {
  const bool is_input = std::ranges::any_of(inputs, [&](const Input& input) { return same_file(input.file, output); });
  if (is_input || (size_of(output) > 0 && is_log(output))) {
    throw bad_input(codes::kBadCall, fmt::format("Writing {} would overwrite a recording.", output),
                    "Give each output the name of a file to write, such as day.html.");
  }
  std::error_code ignored;
  if (output.empty() || fs::is_directory(output, ignored) ||
      !fs::is_directory(fs::absolute(output, ignored).parent_path(), ignored)) {
    throw bad_input(codes::kFileUnwritable, fmt::format("Cannot write {}.", quote(output)),
                    "Name a file in a folder that exists.");
  }
}

}  // namespace

Input parse_input(const std::string& argument) {
  const std::size_t colon = argument.rfind(':');
  std::error_code ignored;
  if (colon == std::string::npos || fs::exists(argument, ignored)) return {argument};
  std::size_t line = 0;
  const char* const end = argument.data() + argument.size();
  const auto [stop, problem] = std::from_chars(argument.data() + colon + 1, end, line);
  if (stop != end || problem != std::errc()) return {argument};
  return {argument.substr(0, colon), line};
}

std::vector<Input> replay_inputs(const std::vector<std::string>& paths, const std::vector<std::string>& outputs) {
  constexpr std::array<std::string_view, 3> kExtensions{".jsonl", ".csv", ".tsv"};
  const auto times_written = [&](const std::string& file) {
    return std::ranges::count_if(outputs, [&](const std::string& output) { return same_file(file, output); });
  };
  std::vector<Input> files;
  for (const std::string& path : paths) {
    std::error_code ignored;
    if (!fs::is_directory(path, ignored)) {
      files.push_back(parse_input(path == "-" ? "/dev/stdin" : path));
      continue;
    }
    // An empty file is what a full disk leaves of a log, a table of readings cannot be replayed, and a scan
    // table may be the last run's export.
    for (const std::string& file : files_in(path, kExtensions)) {
      const std::string header = header_of(file);
      const bool exported = header == ReadingExport::kHeader || (times_written(file) > 0 && ScanExport::wrote(header));
      if (size_of(file) > 0 && !exported) files.push_back({file});
    }
  }
  if (files.empty()) {
    throw bad_input(codes::kBadCall,
                    fmt::format("There is no turn log or scan table in {}.", list_in_words(paths, "or")),
                    "Name a folder that has .jsonl or .csv files, or the files themselves.");
  }
  for (const std::string& output : outputs) {
    if (times_written(output) > 1)
      throw bad_input(codes::kBadCall, "Two of --report, --csv and --readings name the same file.",
                      "Give each its own.");
    require_safe_output(output, files);
  }
  return files;
}

bool holds_log(LineReader& lines) {
  while (std::optional<std::string> line = lines.next()) {
    if (trim(*line).empty()) continue;
    const bool log = trim(*line).starts_with('{') || lower(lines.path()).ends_with(".jsonl");
    lines.put_back(std::move(*line));
    return log;
  }
  throw bad_input(codes::kEmptyFile, fmt::format("{} is empty.", lines.path()), "Name a turn log or a scan table.");
}

Progress::Progress(const std::vector<Input>& inputs) {
  for (const Input& input : inputs) total_bytes_ += size_of(input.file);
}

void Progress::finish_file(const std::string& file) { finished_bytes_ += size_of(file); }

void Progress::show(std::uint64_t bytes, std::size_t played) {
  constexpr hal::Milliseconds kInterval{3000};
  if (clock_.now() < due_) return;
  due_ = clock_.now() + kInterval;
  const std::uint64_t done = finished_bytes_ + bytes;
  const bool known = total_bytes_ > 0 && done <= total_bytes_;  // A pipe has no size.
  fmt::print(stderr, "ttt: {} played so far{}\n", played,
             known ? fmt::format(" ({}%)", 100 * done / total_bytes_) : "");
}

}  // namespace ttt::replay
