#include "vision/camera/labels.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "base/csv.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/line_reader.hpp"
#include "base/text.hpp"
#include "game/board.hpp"
#include "vision/error_codes.hpp"

namespace ttt::vision {
namespace {

using Row = std::vector<std::string>;
/// Where the columns file, board, role and corners are.
using Columns = std::array<std::size_t, 4>;

std::optional<Columns> as_header(const Row& row) {
  Columns columns{};
  constexpr std::array kNames{"file", "board", "role", "corners"};
  for (std::size_t at = 0; at < kNames.size(); ++at) {
    columns[at] = static_cast<std::size_t>(std::ranges::find(row, kNames[at], lower) - row.begin());
    if (columns[at] == row.size()) return std::nullopt;
  }
  return columns;
}

std::string board_with_hidden(std::string typed) {
  const auto parse_as = [&](char hidden) {
    std::string text = typed;
    std::ranges::replace(text, '?', hidden);
    return game::Board::parse(text).text();
  };
  const std::string other = parse_as('X');
  typed = parse_as('.');
  for (std::size_t at = 0; at < typed.size(); ++at) {
    if (typed[at] != other[at]) typed[at] = '?';
  }
  return typed;
}

Label read_label(const std::string& path, Row row, const Columns& columns) {
  row.resize(std::max(row.size(), std::ranges::max(columns) + 1));
  const std::string role = lower(row[columns[2]]);
  if (role != "calibrate" && role != "test") {
    throw bad_input(codes::kBadLabels, fmt::format("The role is {}.", quote(role)), "Write calibrate or test.");
  }
  return {path_beside(path, row[columns[0]]), board_with_hidden(row[columns[1]]), role == "calibrate",
          parse_corners(row[columns[3]])};
}

}  // namespace

std::vector<std::string> find_label_files(const std::string& folder) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  if (fs::is_regular_file(folder, ignored)) return {folder};
  std::vector<std::string> files;
  const auto look_in = [&](const fs::path& place) {
    if (fs::exists(place / "labels.csv", ignored)) files.push_back((place / "labels.csv").string());
  };
  look_in(folder);
  if (files.empty()) std::ranges::for_each(fs::directory_iterator(folder, ignored), look_in);
  if (files.empty()) {
    throw bad_input(codes::kBadLabels, fmt::format("There is no labels.csv in {} or directly below it.", folder),
                    "Name a folder of labelled photographs; see `ttt score --help`.");
  }
  std::ranges::sort(files);
  return files;
}

std::vector<Label> load_labels(const std::string& path) {
  LineReader lines(path, read_file(path, "table", kMebibyte));
  std::optional<Columns> columns;
  char separator = ',';
  std::vector<Label> labels;
  while (const std::optional<std::string> line = lines.next()) {
    const std::size_t number = lines.number();
    if (!columns) {
      for (const char tried : {',', ';', '\t', '|'}) {
        if (!columns) columns = as_header(split_csv_row(*line, separator = tried).fields);
      }
      continue;
    }
    const Row row = read_csv_row(*line, lines, separator).fields;
    if (std::ranges::all_of(row, &std::string::empty) || line->starts_with("```") || as_header(row)) continue;
    try {
      labels.push_back(read_label(path, row, *columns));
    } catch (const Error& error) {
      throw bad_input(codes::kBadLabels, fmt::format("{}, line {}:", path, number), error.what());
    }
  }
  if (labels.empty()) {
    throw bad_input(codes::kBadLabels, fmt::format("{} labels no photograph.", path),
                    "Give it the columns file, board, role and corners, and a row for each photograph.");
  }
  return labels;
}

}  // namespace ttt::vision
