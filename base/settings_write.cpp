#include <fmt/core.h>
#include <fmt/ranges.h>

#include "base/settings_file.hpp"

namespace ttt {
namespace {

std::string toml_value(const auto* number) { return fmt::format("{}", *number); }
std::string toml_value(PairTarget pair) { return fmt::format("[{}, {}]", *pair.x, *pair.y); }
std::string toml_value(ListTarget list) { return fmt::format("[{}]", fmt::join(*list.items, ", ")); }
std::string toml_value(const std::array<int, 3>* list) {
  return fmt::format("[{}, {}, {}]", (*list)[0], (*list)[1], (*list)[2]);
}

std::string toml_value(const std::string* text) {
  std::string quoted = "\"";
  for (const char letter : *text) {
    const auto code = static_cast<unsigned char>(letter);
    const bool plain = code >= 0x20 && code != 0x7F && letter != '"' && letter != '\\';
    quoted += plain ? std::string(1, letter) : fmt::format("\\u{:04X}", code);
  }
  return quoted + "\"";
}

}  // namespace

std::string settings_text(const std::vector<Setting>& settings, bool commented) {
  std::string text;
  std::string current;
  for (const Setting& setting : settings) {
    if (setting.overridden) continue;
    const std::size_t dot = setting.name.rfind('.');
    const std::string section = dot == std::string::npos ? "" : setting.name.substr(0, dot);
    if (section != current) text += fmt::format("{}[{}]\n", commented ? "\n" : "", section);
    current = section;
    if (commented) text += fmt::format("# {}\n", setting.comment);
    text += fmt::format("{} = {}\n", setting.name.substr(dot + 1),
                        std::visit([](auto target) { return toml_value(target); }, setting.target));
  }
  return text;
}

}  // namespace ttt
