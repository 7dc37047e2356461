#include "boards/cube/script.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "base/error.hpp"
#include "base/error_codes.hpp"
#include "base/text.hpp"
#include "boards/cube/error_codes.hpp"
#include "game/printable.hpp"

namespace ttt::embedded {
extern const std::string_view kCubePipes;
extern const std::string_view kCubeLadybird;
extern const std::string_view kCubeStarter;
}  // namespace ttt::embedded

namespace ttt::boards::cube {

Script load_script(const std::string& name) {
  if (lower(name) == "pipes") return {"pipes", std::string(embedded::kCubePipes)};
  if (lower(name) == "ladybird") return {"ladybird", std::string(embedded::kCubeLadybird)};
  if (!names_script_file(name)) {
    throw bad_input(codes::kUnknownGame, fmt::format("There is no game {} for the cube.", quote(name)),
                    "Name pipes, ladybird or a .lua file; `ttt cube new FILE.lua` writes one to start from.");
  }
  return {name, read_text_file(name, "game", kMostScriptBytes), name};
}

bool names_script_file(std::string_view name) { return lower(name).ends_with(".lua"); }

Script read_draft(const JsonValue& fields) {
  const std::string name = game::printable(trim(fields["name"].text_or_empty()), 60);
  Script draft{name.empty() ? "game.lua" : name, fields.text("text")};
  // The ending keeps a pupil's game from passing for a built-in one.
  if (!names_script_file(draft.name)) draft.name += ".lua";
  if (draft.text.size() <= kMostScriptBytes) return draft;
  throw bad_input(codes::kFileTooLarge, fmt::format("The game has more than {} KiB.", kMostScriptBytes / kKibibyte),
                  "Make it shorter.");
}

std::string_view starter_script() { return embedded::kCubeStarter; }

void write_new_script(const std::string& path, const std::string& from) {
  if (!names_script_file(path)) {
    throw bad_input(codes::kBadCall, fmt::format("A game for the cube is a Lua file, and {} is not.", quote(path)),
                    "Give it a name that ends in .lua.");
  }
  std::error_code unknown;
  if (std::filesystem::exists(std::filesystem::symlink_status(path, unknown))) {
    throw bad_input(codes::kBadCall, fmt::format("{} exists already, and was left as it is.", path),
                    "Choose another name.");
  }
  replace_file(path, from.empty() ? std::string(starter_script()) : load_script(from).text);
}

}  // namespace ttt::boards::cube
