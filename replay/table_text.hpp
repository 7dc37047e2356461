#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// Rows and numbers as people and spreadsheets write them.
namespace ttt::replay {

/// The delimiters that a table may have. A space stands for any run of spaces and tabs.
constexpr std::string_view kDelimiters = ",;\t| ";

struct Fields {
  /// Without quotes, and without spaces at either end.
  std::vector<std::string> texts;
  /// The text ends inside quotes, so the last field may go on in the next line.
  bool open = false;
  /// A closing quote had more text behind it.
  bool stray_quote = false;
};

[[nodiscard]] Fields split_fields(std::string_view row, char delimiter);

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
