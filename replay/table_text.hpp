#pragma once

#include <optional>
#include <string>
#include <string_view>

/// Rows and numbers as people and spreadsheets write them.
namespace ttt::replay {

/// The delimiters that a table may have. A space stands for any run of spaces and tabs.
constexpr std::string_view kDelimiters = ",;\t| ";

/// Returns how long the time is that a serial monitor put before `line`, with the arrow and spaces behind it, as in
/// "9:05:01.120 -> " or "[2024-03-01 09:05:01] ". Returns 0 if there is none.
[[nodiscard]] std::size_t time_stamp_length(std::string_view line);

/// What a field may mean as a number.
struct Figure {
  double value;
  /// "1,023" and "1.023" are also a thousand times as much.
  bool maybe_thousands = false;
};

/// With a point or a decimal comma, grouped thousands, any way of writing a minus, a per cent sign, or the marks with
/// which spreadsheets keep a number as text.
[[nodiscard]] std::optional<Figure> parse_figure(std::string_view field);

}  // namespace ttt::replay
