#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <memory>
#include <system_error>

#include "app/commands.hpp"
#include "app/console.hpp"
#include "app/error_codes.hpp"
#include "base/descriptor.hpp"
#include "base/error.hpp"
#include "base/error_codes.hpp"
#include "base/text.hpp"
#include "game/catalogue.hpp"

namespace ttt::app {
namespace {

struct StrategyArguments {
  std::string file;
  bool json = false;
};

int list(const StrategyArguments& options) {
  for (const auto& [name, description] : game::built_ins()) {
    say(options.json ? JsonObject().set("name", name).set("description", description).text()
                     : fmt::format("{:9}{}", name, description));
  }
  if (!options.json) {
    say("\nYour own is a .toml, .py or .lua file, or exec:COMMAND. Start one with `ttt strategy new mine.py`.");
  }
  return kExitDone;
}

/// Creates a file, but never replaces one, because that may be a pupil's work.
void create_file(const std::string& path, std::string_view contents) {
  const Descriptor file(::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (file && file.write_all(contents)) return;
  const int problem = errno;
  if (problem == EEXIST)
    throw bad_input(codes::kFileExists, fmt::format("{} exists already.", path), "Choose another name.");
  if (file) ::unlink(path.c_str());
  throw bad_input(codes::kFileUnwritable,
                  fmt::format("Cannot write {}: {}.", path, std::generic_category().message(problem)),
                  "Check that its folder exists, may be written to, and has room.");
}

int create(const StrategyArguments& options) {
  const std::optional<game::Language> language = game::language_of(options.file);
  if (!language) {
    throw bad_input(codes::kBadCall,
                    fmt::format("The name {} does not say what kind of strategy to write.", quote(options.file)),
                    "End it in .toml for a list of rules, .py for Python or .lua for Lua.");
  }
  create_file(options.file, game::starter_text(*language));
  say(options.json ? JsonObject().set("file", options.file).text()
                   : fmt::format("Wrote {0}. Edit it, then try:\n  ttt audit --strategy {0}\n  ttt play --strategy {0}",
                                 options.file));
  return kExitDone;
}

}  // namespace

void add_strategy(Command& program) {
  const auto options = std::make_shared<StrategyArguments>();
  Command command = program.add("strategy", "List the built-in strategies, or start one of your own",
                                {"ttt strategy list", "ttt strategy new mine.py"});
  command.action([options] { return list(*options); });

  Command lister = command.add("list", "List the built-in strategies", {"ttt strategy list"});
  lister.json(options->json);
  lister.action([options] { return list(*options); });

  Command maker = command.add("new", "Write a commented starter", {"ttt strategy new mine.py"});
  maker.text("file", "FILE", options->file, "A new .toml, .py or .lua file").required();
  maker.json(options->json);
  maker.action([options] { return create(*options); });
}

}  // namespace ttt::app
