#include "app/cli.hpp"

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "base/error.hpp"
#include "base/error_codes.hpp"
#include "base/log.hpp"
#include "base/text.hpp"

namespace ttt::app {
namespace {

constexpr const char* kFooter = R"(Examples:
  ttt play                       play against the simulated robot
  ttt turn --board x../.o./..x   one press of Run
  ttt move xx./.o./... --json    only the decision
  ttt COMMAND --help             the options and examples of one command

A board is nine cells, row by row: X the visitor, O the robot, . empty. Cells are numbered 1 to 9.
Exit status: 0 done, 1 a check found something, 2 a bad call or file, 3 refused, 4 fault.)";

template <typename Number>
Number parse_whole(const std::string& name, const std::string& typed, Number least, Number most) {
  Number value{};
  const char* const end = typed.data() + typed.size();
  const auto [stop, problem] = std::from_chars(typed.data(), end, value);
  if (problem == std::errc() && stop == end && value >= least && value <= most) return value;
  throw CLI::ValidationError(name, fmt::format("{} is not a whole number from {} to {}", quote(typed), least, most));
}

/// A board such as "--x/-o-/---" would be taken for a flag, so its hyphens become dots.
void protect_board(std::string& argument) {
  constexpr std::size_t kShortestRow = 3;
  const bool board_like = argument.find_first_not_of("-_.xXoO/|,; ") == std::string::npos;
  if (argument.starts_with('-') && argument.size() >= kShortestRow && board_like) {
    std::ranges::replace(argument, '-', '.');
  }
}

/// Returns the innermost command that the command line named, and its full name.
std::pair<const CLI::App*, std::string> named_command(const CLI::App& program) {
  const CLI::App* command = &program;
  std::string name = "ttt";
  while (!command->get_subcommands().empty()) {
    command = command->get_subcommands().front();
    name += " " + command->get_name();
  }
  return {command, name};
}

/// Names the first word that no option took, and what may have been meant.
std::string explain_extra(const CLI::App& command, const std::string& word) {
  std::vector<std::string> known;
  if (word.starts_with('-')) {
    for (const CLI::Option* option : command.get_options()) {
      for (const std::string& name : option->get_lnames()) known.push_back("--" + name);
    }
  } else {
    for (const CLI::App* inner : command.get_subcommands({})) known.push_back(inner->get_name());
  }
  if (std::ranges::find(known, word) != known.end()) return fmt::format("{} goes after the command.", word);
  if (known.empty()) return fmt::format("{} was not expected. Put quotes around a value with spaces.", quote(word));
  return fmt::format("There is no {} {}. Did you mean {}?", word.starts_with('-') ? "option" : "command", quote(word),
                     nearest(word, known));
}

int unless_output_was_lost(int status) {
  if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return status;
  log::error("Some of the output could not be written. Check that the disk has room, or that the pipe is still read.");
  return std::max(status, static_cast<int>(Error::Kind::kBadInput));
}

Error bad_call(const CLI::App& program, const CLI::ParseError& problem) {
  const auto [command, name] = named_command(program);
  const std::vector<std::string> extras = program.remaining(true);
  const std::string cause = extras.empty() ? std::string(problem.what()) + "." : explain_extra(*command, extras[0]);
  return bad_input(codes::kBadCall, cause, fmt::format("See `{} --help`.", name));
}

}  // namespace

Option& Option::required() {
  option_->required();
  return *this;
}

Option& Option::excludes(const Option& other) {
  option_->excludes(other.option_);
  return *this;
}

Option& Option::needs(const Option& other) {
  option_->needs(other.option_);
  return *this;
}

Option& Option::one_of(const std::vector<std::string>& words) {
  option_->transform([words](const std::string& typed) {
    if (std::ranges::find(words, lower(typed)) != words.end()) return lower(typed);
    throw CLI::ValidationError(fmt::format("{} is not {}", quote(typed), list_in_words(words, "or")));
  });
  return *this;
}

Command Command::add(const std::string& name, const std::string& summary, const std::vector<std::string>& examples) {
  CLI::App* const command = app_->require_subcommand(0, 1)->add_subcommand(name, summary);
  std::string footer = examples.empty() ? "" : "Examples:";
  for (const std::string& example : examples) footer += "\n  " + example;
  command->footer(footer);
  command->add_flag_callback("-v,--verbose", [] { log::set_level(log::Level::kDebug); }, "Write diagnostics");
  return {command, chosen_};
}

Option Command::flag(const std::string& name, bool& value, const std::string& help) {
  return Option(app_->add_flag(name, value, help));
}

Option Command::text(const std::string& name, const std::string& shape, std::string& value, const std::string& help) {
  return Option(app_->add_option(name, value, help)->type_name(shape));
}

Option Command::text(const std::string& name, const std::string& shape, std::optional<std::string>& value,
                     const std::string& help) {
  const auto store = [&value](const std::string& typed) { value = typed; };
  return Option(app_->add_option_function<std::string>(name, store, help)->type_name(shape));
}

Option Command::texts(const std::string& name, const std::string& shape, std::vector<std::string>& values,
                      const std::string& help) {
  return Option(app_->add_option(name, values, help)->type_name(shape)->allow_extra_args(!name.starts_with('-')));
}

Option Command::whole(const std::string& name, int& value, int least, int most, const std::string& help) {
  const auto store = [=, &value](const std::string& typed) { value = parse_whole(name, typed, least, most); };
  return Option(app_->add_option_function<std::string>(name, store, help)->type_name("N"));
}

Option Command::number(const std::string& name, double& value, double least, double most, const std::string& help) {
  const auto store = [=, &value](const std::string& typed) {
    const std::optional<double> parsed = parse_number(typed);
    if (!parsed || *parsed < least || *parsed > most) {
      throw CLI::ValidationError(name, fmt::format("{} is not a number from {} to {}", quote(typed), least, most));
    }
    value = *parsed;
  };
  return Option(app_->add_option_function<std::string>(name, store, help)->type_name("NUMBER"));
}

Option Command::seed(std::optional<Seed>& value) {
  const auto store = [&value](const std::string& typed) { value = parse_whole<Seed>("--seed", typed, 0, ~Seed{0}); };
  return Option(
      app_->add_option_function<std::string>("--seed", store, "The same seed gives the same run")->type_name("N"));
}

Option Command::json(bool& value) { return flag("--json", value, "Print one JSON object a line"); }

void Command::action(std::function<int()> run) {
  // CLI11 calls inner commands back first, and the innermost is the one that was meant.
  app_->callback([chosen = chosen_, run = std::move(run)] {
    if (!*chosen) *chosen = run;
  });
}

int run_command_line(std::vector<std::string> arguments, void (*add_commands)(Command& program)) {
  CLI::App program("ttt controls a LEGO plotter that plays tic-tac-toe. With no config the robot is simulated.", "ttt");
  program.set_version_flag("--version", "ttt " TTT_VERSION);
  std::function<int()> chosen;
  Command top(&program, &chosen);
  add_commands(top);
  program.footer(kFooter);

  std::ranges::for_each(arguments, protect_board);
  std::ranges::reverse(arguments);
  try {
    try {
      program.parse(arguments);
    } catch (const CLI::Success& help) {
      return program.exit(help);
    } catch (const CLI::ParseError& problem) {
      throw bad_call(program, problem);
    }
    if (chosen) return unless_output_was_lost(chosen());
    fmt::print(stderr, "{}", program.help());
    return static_cast<int>(Error::Kind::kBadInput);
  } catch (const Error& error) {
    log::error(error.what());
    return static_cast<int>(error.kind());
  } catch (const std::exception& error) {
    log::error(fmt::format("Stopped by an unexpected error: {}. Please report it.", error.what()));
    return static_cast<int>(Error::Kind::kFault);
  }
}

}  // namespace ttt::app
