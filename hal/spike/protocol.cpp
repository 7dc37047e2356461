#include "hal/spike/protocol.hpp"

#include <fmt/format.h>

#include <functional>
#include <sstream>

#include "base/text.hpp"

namespace ttt::embedded {
extern const std::string_view kSpikeProgram;
}

namespace ttt::hal::spike {
namespace {

int checksum(std::span<const int> numbers) {
  constexpr std::int64_t kModulus = 9973;
  std::int64_t total = 1;
  // Python's remainder is never negative.
  for (const int number : numbers) total = ((total * 31 + number) % kModulus + kModulus) % kModulus;
  return static_cast<int>(total);
}

std::string program_name() {
  static const auto kHash = static_cast<std::uint32_t>(std::hash<std::string_view>()(embedded::kSpikeProgram));
  return fmt::format("ttt_{:08x}", kHash);
}

std::vector<std::string> lines_to_paste() {
  std::vector<std::string> lines;
  std::istringstream source{std::string(embedded::kSpikeProgram)};
  for (std::string line; std::getline(source, line);) {
    if (!trim(line).empty() && !trim(line).starts_with('#')) lines.push_back(line);
  }
  lines.push_back(program_name() + " = Plotter().serve");
  return lines;
}

}  // namespace

const std::vector<std::string>& program_lines() {
  static const std::vector<std::string> kLines = lines_to_paste();
  return kLines;
}

std::string call_line(int number, Call call, std::span<const int> arguments) {
  Fields fields{number, static_cast<int>(call)};
  for (const int argument : arguments) fields.push_back(argument);
  fields.push_back(checksum(fields));
  return fmt::format("{}({})", program_name(), fmt::join(fields, ","));
}

std::optional<Reply> parse_reply(std::string_view line, int number) {
  std::istringstream words{std::string(line)};
  std::string mark;
  words >> mark;
  Fields fields;
  for (int field = 0; words >> field;) fields.push_back(field);
  if (mark != "ttt" || fields.size() < 3 || fields[0] != number) return std::nullopt;
  if (fields.back() != checksum(std::span(fields).first(fields.size() - 1))) return std::nullopt;
  if (fields[1] < 0 || fields[1] > static_cast<int>(Status::kUnplugged)) return std::nullopt;
  return Reply{static_cast<Status>(fields[1]), Fields(fields.begin() + 2, fields.end() - 1)};
}

}  // namespace ttt::hal::spike
