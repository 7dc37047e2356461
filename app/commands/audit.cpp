#include "game/audit.hpp"

#include <memory>

#include "app/commands.hpp"
#include "app/console.hpp"
#include "app/script_options.hpp"
#include "exhibition/classroom/audit_report.hpp"

namespace ttt::app {
namespace {

struct AuditArguments {
  std::optional<std::string> strategy;
  ScriptOptions scripts;
  std::optional<Seed> seed;
  bool json = false;
};

int run_audit(const AuditArguments& options) {
  const auto strategy = game::make_strategy(options.strategy.value_or(options.scripts.configured_strategy()),
                                            options.scripts.for_strategies());
  try {
    const game::Audit audit = game::audit(*strategy, {.seed = options.seed.value_or(1)});
    say(options.json ? exhibition::audit_json(strategy->name(), audit).text()
                     : exhibition::audit_text(strategy->name(), audit));
    return audit.mistakes.empty() ? kExitDone : kExitFound;
  } catch (const Error& error) {
    return report_fault(error, strategy->name(), options.json);
  }
}

}  // namespace

void add_audit(Command& program) {
  const auto options = std::make_shared<AuditArguments>();
  Command command = program.add("audit", "Try a strategy in every position, and show how it loses",
                                {"ttt audit --strategy mine.py", "ttt audit medium --json"});
  const Option flag = command.text("--strategy", "S", options->strategy, "A built-in name, a file or exec:COMMAND");
  command.text("name", "S", options->strategy, "The same as --strategy").excludes(flag);
  options->scripts.add_to(command);
  command.seed(options->seed);
  command.json(options->json);
  command.action([options] { return run_audit(*options); });
}

}  // namespace ttt::app
