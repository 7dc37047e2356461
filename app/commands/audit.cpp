#include <algorithm>
#include <memory>

#include "app/commands.hpp"
#include "app/console.hpp"
#include "app/script_options.hpp"
#include "base/files.hpp"
#include "exhibition/classroom/audit_report.hpp"
#include "exhibition/classroom/report_pages.hpp"
#include "game/arena.hpp"
#include "game/printable.hpp"

namespace ttt::app {
namespace {

using exhibition::Feedback;

struct AuditArguments {
  std::optional<std::string> strategy;
  ScriptOptions scripts;
  std::optional<Seed> seed;
  bool json = false;
};

int audit_folder(const AuditArguments& options, const std::string& folder) {
  const std::vector<std::string> files = game::strategies_in(folder);
  std::vector<std::string> notes = options.scripts.prepare_report({folder}, files);
  int status = kExitDone;
  const std::vector<Feedback> pupils = exhibition::feedback_on_each(
      files, options.scripts.for_many(), options.seed.value_or(1), [&](const Feedback& pupil) {
        const std::string problem = pupil.problem ? std::string("\n  ") + pupil.problem->what() : "";
        say(options.json ? pupil.json().text() : game::printable(pupil.name) + ": " + pupil.verdict() + "." + problem);
        status = std::max(status, pupil.exit_status());
      });
  if (pupils.size() < files.size()) notes.emplace_back("The audit was stopped before it had tried every file.");
  if (options.scripts.report) replace_file(*options.scripts.report, feedback_page(pupils, notes));
  return pupils.size() < files.size() ? kExitInterrupted : status;
}

int run_audit(const AuditArguments& options) {
  const std::string named = options.strategy.value_or(options.scripts.robot.load_any_table().strategy);
  if (game::names_a_folder(named)) return audit_folder(options, named);
  const std::vector<std::string> notes = options.scripts.prepare_report({}, {named});
  const Feedback found = exhibition::feedback_on(named, options.scripts.for_strategies(), options.seed.value_or(1));
  if (found.problem && found.problem->kind() != Error::Kind::kFault) throw Error(*found.problem);
  if (options.scripts.report) replace_file(*options.scripts.report, exhibition::feedback_page({found}, notes));
  if (found.problem) return report_fault(*found.problem, found.name, options.json);
  say(options.json ? found.json().text() : exhibition::audit_text(found.name, *found.audit));
  return found.exit_status();
}

}  // namespace

void add_audit(Command& program) {
  const auto options = std::make_shared<AuditArguments>();
  Command command =
      program.add("audit", "Try a strategy in every position, and show how it loses",
                  {"ttt audit mine.py", "ttt audit medium --json", "ttt audit class/ --report class.html"});
  const Option flag =
      command.text("--strategy", "S", options->strategy, "A built-in name, a file, a folder or exec:COMMAND");
  command.text("name", "S", options->strategy, "The same as --strategy").excludes(flag);
  command.text("--report", "FILE", options->scripts.report, "Write HTML with a page of feedback for each strategy");
  options->scripts.add_to(command);
  command.seed(options->seed);
  command.json(options->json);
  command.action([options] { return run_audit(*options); });
}

}  // namespace ttt::app
