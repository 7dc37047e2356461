#include "app/terminal_prompts.hpp"

#include <fmt/core.h>
#include <poll.h>
#include <unistd.h>

#include <cstdio>

#include "app/console.hpp"
#include "base/control_characters.hpp"
#include "base/error_codes.hpp"
#include "base/text.hpp"
#include "evaluation/hands.hpp"
#include "rig/rig.hpp"

namespace ttt::app {
namespace {

/// A pipe may take this long to answer a question.
constexpr int kPipePatienceMs = 5000;

bool input_ready(int timeout_ms) {
  pollfd watched{STDIN_FILENO, POLLIN, 0};
  return line_waiting() || ::poll(&watched, 1, timeout_ms) > 0;
}

}  // namespace

TerminalPrompts::TerminalPrompts(bool json, const StopFlag& stop)
    : json_(json), stop_(stop), at_terminal_(::isatty(STDIN_FILENO) != 0) {}

void TerminalPrompts::prompt(std::string_view text) const {
  std::FILE* const stream = json_ ? stderr : stdout;
  const std::string shown = without_controls(text, "\n\t");
  std::fwrite(shown.data(), 1, shown.size(), stream);
  std::fflush(stream);
}

void TerminalPrompts::advise(std::string_view words) { prompt(fmt::format("{}\n", words)); }

void TerminalPrompts::tell(const Finding& finding) {
  if (json_) {
    JsonObject object;
    object.set("check", finding.check).set("status", name(finding.verdict));
    if (!finding.code.empty()) object.set("code", finding.code.name());
    say(object.set("message", finding.message));
    return;
  }
  const bool faulty = finding.verdict == Verdict::kFault;
  say(fmt::format("{:<9}{:<18}{}{}", faulty ? "FAULT" : name(finding.verdict), finding.check, finding.message,
                  faulty ? fmt::format(" [{}]", finding.code.name()) : ""));
}

std::optional<std::string> TerminalPrompts::ask(std::string_view question) {
  std::optional<std::string> line;
  if (!gone_ && !stop_.raised()) {
    if (view_) advise(view_());
    prompt(fmt::format("{} ", question));
    if (at_terminal_ || input_ready(kPipePatienceMs)) line = read_line();
    if (!at_terminal_ || !line) advise(line ? quote(*line) : "(no answer)");
  }
  if (stop_.raised()) throw fault(codes::kStopped, "Stopped on request; the motors are off.", "");
  gone_ = !line;
  return line ? std::optional(lower(trim(*line))) : std::nullopt;
}

std::optional<std::string> TerminalPrompts::ask_about(std::string_view topic, std::string_view question) {
  std::optional<std::string> answer = ask(question);
  if (answer && hands_) hands_(topic);
  return answer;
}

Person& TerminalPrompts::get_ready(rig::Rig& rig, std::optional<Seed> rehearsal) {
  if (sim::SimulatedRobot* const table = rig.simulated()) {
    if (rehearsal) return builder_.emplace(table->world(), *rehearsal, this);
    table->plant().pieces().supply();
    view_ = [table] { return "(Simulated: the " + evaluation::describe_head(table->plant()) + ".)"; };
    hands_ = [table, random = Random(Seed{0})](std::string_view topic) mutable {
      if (evaluation::carry_out(topic, table->plant(), random)) table->world().sleep(hal::Milliseconds(100));
    };
    return *this;
  }
  advise(
      "The robot will run to both ends of each rail. Put the two reference pieces in their places and a robot's "
      "piece on the platform, empty the pliers, and keep hands off.");
  if (at_terminal_) static_cast<void>(ask("Press Enter to begin."));
  return *this;
}

void TerminalPrompts::sum_up(const Checkup& checkup, std::string_view closing, JsonObject fields) const {
  std::vector<std::string> counts;
  for (const Verdict verdict : {Verdict::kOk, Verdict::kAdjusted, Verdict::kSkipped, Verdict::kFault}) {
    const int count = checkup.count(verdict);
    fields.set(name(verdict), count);
    if (count > 0)
      counts.push_back(fmt::format("{} {}", count, verdict == Verdict::kFault ? "to mend" : name(verdict)));
  }
  if (builder_) {
    fields.set("questions", builder_->questions());
    prompt(fmt::format("Questions put to the simulated builder: {}.\n", builder_->questions()));
  }
  json_ ? say(fields.set("summary", true)) : say(fmt::format("\n{}. {}", list_in_words(counts), closing));
}

void CheckupOptions::add(Command& command) {
  robot.add_config(command);
  robot.add_device(command);
  command.text("--sensor", "NAME", robot.sensor, "light or camera").one_of({"light", "camera"});
  robot.add_plant(command);
  command.flag("--rehearse", rehearse, "Let a simulated builder answer the questions about the simulated robot");
  command.seed(seed);
  command.json(json);
}

std::unique_ptr<rig::Rig> CheckupOptions::make_rig(const controller::Config& config, const StopFlag& stop) {
  if (rehearse && !config.simulated()) {
    throw bad_input(codes::kBadCall,
                    "--rehearse is for the simulated robot: the simulated builder cannot see a real one.",
                    "Leave it out, or simulate that device with --emulate " + config.device + ".");
  }
  seed = seed.value_or(fresh_seed());
  return std::make_unique<rig::Rig>(config, *seed, stop);
}

}  // namespace ttt::app
