#include "evaluation/soak_report.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace ttt::evaluation {
namespace {

std::string share(std::int64_t part, std::int64_t all) {
  if (all == 0) return "none";
  return fmt::format("{} of {} ({:.2f}%)", part, all, 100.0 * static_cast<double>(part) / static_cast<double>(all));
}

std::string row(std::string_view label, std::string_view value) { return fmt::format("  {:<22} {}\n", label, value); }
std::string row(std::string_view label, const Rate& rate) { return row(label, share(rate.completed, rate.turns)); }

JsonObject rate_json(const Rate& rate) {
  return JsonObject().set("turns", rate.turns).set("completed", rate.completed);
}

JsonObject drops_json(const DropCount& count) {
  return JsonObject().set("drops", count.drops).set("within_8_mm", count.within_8_mm);
}

std::int64_t refused(const SoakTally& tally) { return tally.turns() - tally.clean.completed - tally.faulted.completed; }

struct BuildCounts {
  std::int64_t good = 0;
  /// The builds that play well although setup named a fault.
  std::int64_t warned = 0;
  std::int64_t told = 0;
  std::int64_t untold = 0;
  int most_questions = 0;
};

BuildCounts count_builds(const std::vector<Build>& builds) {
  BuildCounts counts;
  for (const Build& build : builds) {
    if (build.plays_well()) {
      ++counts.good;
      if (!build.told.empty()) ++counts.warned;
    } else {
      ++(build.told.empty() ? counts.untold : counts.told);
    }
    counts.most_questions = std::max(counts.most_questions, build.questions);
  }
  return counts;
}

}  // namespace

JsonObject summary_json(const SoakTally& tally, const std::vector<Build>& builds, Seed seed) {
  JsonObject by_fault;
  for (const auto& [name, rate] : tally.by_fault) by_fault.set(name, rate_json(rate));
  JsonObject summary;
  summary.set("turns", tally.turns())
      .set("faulted", tally.faulted.turns)
      .set("recovered", tally.faulted.completed)
      .set("refused", refused(tally))
      .set("violations", tally.violations)
      .set("undetectable", tally.undetectable)
      .set("seed", seed)
      .set("without_faults", rate_json(tally.clean))
      .set("one_passing_fault", rate_json(tally.passing))
      .set("one_fault", by_fault)
      .set("robot_s", hal::seconds(hal::Milliseconds(tally.robot_ms)))
      .set("drops", tally.drops.drops)
      .set("drops_within_8_mm", tally.drops.within_8_mm)
      .set("drops_without_faults", drops_json(tally.clean_drops))
      .set("falls_after_hand", tally.falls_after_hand);
  if (builds.empty()) return summary;
  const BuildCounts counts = count_builds(builds);
  return summary.set("builds", builds.size())
      .set("playing", counts.good)
      .set("refused_as_foretold", tally.refused_as_foretold)
      .set("builds_warned", counts.warned)
      .set("builds_told", counts.told)
      .set("builds_told_nothing", counts.untold)
      .set("most_questions", counts.most_questions);
}

std::string summary_text(const SoakTally& tally, const std::vector<Build>& builds, Seed seed) {
  std::string text = "Turns completed\n";
  for (const auto& [name, rate] : tally.by_fault) text += row(name + " alone", rate);
  text += row("one passing fault", tally.passing) + row("any faults", tally.faulted) + row("no fault", tally.clean);
  text += "Drops within 8 mm of the cell's middle\n" +
          row("all turns", share(tally.drops.within_8_mm, tally.drops.drops)) +
          row("no fault", share(tally.clean_drops.within_8_mm, tally.clean_drops.drops));
  if (!builds.empty()) {
    const BuildCounts counts = count_builds(builds);
    text += fmt::format(
        "Builds that complete at least 99% of their fault-free turns: {}, of which setup found fault with {}.\n"
        "Of the others, told of a fault by setup or doctor: {}; told nothing: {}. Most questions asked by setup: {}.\n",
        share(counts.good, std::ssize(builds)), counts.warned, counts.told, counts.untold, counts.most_questions);
    text += fmt::format("Runs after a mended fault that were refused with a code that setup had given: {}.\n",
                        tally.refused_as_foretold);
  }
  if (!builds.empty() || tally.falls_after_hand > 0)
    text += fmt::format("Falls off an open rail after a hand had moved the head: {}.\n", tally.falls_after_hand);
  return text +
         fmt::format("{} turns with seed {}: {} faulted, {} recovered, {} refused, {} undetectable, {} violations.",
                     tally.turns(), seed, tally.faulted.turns, tally.faulted.completed, refused(tally),
                     tally.undetectable, tally.violations);
}

JsonObject build_json(const Build& build) {
  std::vector<JsonObject> told;
  told.reserve(build.told.size());
  for (const auto& [command, finding] : build.told) {
    told.push_back(JsonObject()
                       .set("by", command)
                       .set("check", finding.check)
                       .set("code", finding.code.name())
                       .set("message", finding.message));
  }
  JsonObject failures;
  for (const auto& [code, failure] : build.tally.clean_failures) failures.set(code, failure.turns);
  return JsonObject()
      .set("build", build.number)
      .set("robot", build.robot)
      .set("complete", build.plays_well())
      .set("config_written", !build.config_text.empty())
      .set("questions", build.questions)
      .set("without_faults", rate_json(build.tally.clean))
      .set("failures", failures)
      .set("told", told);
}

std::string build_text(const Build& build) {
  const Rate& clean = build.tally.clean;
  std::string text = fmt::format(
      "Build {}, on {}: {}.", build.number, build.robot,
      build.config_text.empty() ? "setup wrote no config"
                                : fmt::format("{} of {} fault-free turns completed", clean.completed, clean.turns));
  for (const auto& [code, failure] : build.tally.clean_failures)
    text += fmt::format("\n  {} ended in {}: {}", failure.turns, code, failure.message);
  for (const auto& [command, finding] : build.told)
    text += fmt::format("\n  {} says of {}: {} [{}]", command, finding.check, finding.message, finding.code.name());
  return build.told.empty() && !build.plays_well() ? text + "\n  Its builder was told nothing." : text;
}

}  // namespace ttt::evaluation
