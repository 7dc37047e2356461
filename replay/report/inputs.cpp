#include "replay/report/inputs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "base/error_codes.hpp"
#include "base/outputs.hpp"
#include "base/text.hpp"
#include "replay/error_codes.hpp"
#include "replay/library.hpp"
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

bool is_export(const std::string& path) { return LineReader(path).next() == ScanExport::header(); }

/// Before the work, so that a slip costs neither a recording nor the time of a long replay.
void require_safe_output(const std::string& output, const std::vector<std::string>& inputs) {
  const bool is_input = std::ranges::any_of(inputs, [&](const std::string& input) { return same_file(input, output); });
  if (is_input || (size_of(output) > 0 && is_log(output))) {
    throw bad_input(codes::kBadCall, fmt::format("Writing {} would overwrite a recording.", output),
                    "Give --report and --csv each the name of a file to write, such as day.html.");
  }
  std::error_code ignored;
  if (output.empty() || fs::is_directory(output, ignored) ||
      !fs::is_directory(fs::absolute(output, ignored).parent_path(), ignored)) {
    throw bad_input(codes::kFileUnwritable, fmt::format("Cannot write {}.", quote(output)),
                    "Name a file in a folder that exists.");
  }
}

}  // namespace

std::vector<std::string> replay_inputs(const std::vector<std::string>& paths, const std::optional<std::string>& report,
                                       const std::optional<std::string>& csv) {
  constexpr std::array<std::string_view, 3> kExtensions{".jsonl", ".csv", ".tsv"};
  std::vector<std::string> files;
  for (const std::string& path : paths) {
    std::error_code ignored;
    if (!fs::is_directory(path, ignored)) {
      files.push_back(path == "-" ? "/dev/stdin" : path);
      continue;
    }
    // An empty file is what a full disk leaves of a log, and the export may be that of the last run.
    for (const std::string& file : files_in(path, kExtensions)) {
      if (size_of(file) > 0 && !(same_file(file, csv.value_or("")) && is_export(file))) files.push_back(file);
    }
  }
  if (files.empty()) {
    throw bad_input(codes::kBadCall,
                    fmt::format("There is no turn log or scan table in {}.", list_in_words(paths, "or")),
                    "Name a folder that has .jsonl or .csv files, or the files themselves.");
  }
  if (report && same_file(*report, csv.value_or("")))
    throw bad_input(codes::kBadCall, "--report and --csv name the same file.", "Give each its own.");
  if (report) require_safe_output(*report, files);
  if (csv) require_safe_output(*csv, files);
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

Progress::Progress(const std::vector<std::string>& files) {
  for (const std::string& file : files) total_bytes_ += size_of(file);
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
