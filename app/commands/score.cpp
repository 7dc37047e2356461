#include "vision/camera/score.hpp"

#include <fmt/core.h>

#include <map>
#include <memory>

#include "app/commands.hpp"
#include "app/console.hpp"
#include "base/error.hpp"
#include "base/error_codes.hpp"
#include "evaluation/rendered_trials.hpp"

namespace ttt::app {
namespace {

using vision::Tally;
using vision::Trial;

struct ScoreArguments {
  std::vector<std::string> folders;
  vision::ScoreOptions score;
  int rendered = 0;
  std::optional<Seed> seed;
  bool json = false;
};

/// Prints one trial. Without --json, only the trials that fell short are printed.
void report_trial(const Trial& trial, const Tally& tally, bool json) {
  const char* const result = tally.wrong > 0 ? "wrong" : tally.unsure > 0 ? "unsure" : "right";
  if (json) {
    JsonObject object;
    object.set("image", trial.image).set("truth", trial.truth).set("board", trial.read).set("result", result);
    if (!trial.calibration.empty()) object.set("calibration", trial.calibration);
    if (!trial.alteration.empty()) object.set("alteration", trial.alteration);
    say(object);
  } else if (tally.right == 0 || tally.hidden_as_piece > 0) {
    say(fmt::format("{:6}  {} read as {}  {}{}{}", tally.right == 0 ? result : "hidden", trial.truth, trial.read,
                    trial.image, trial.alteration.empty() ? "" : ", " + trial.alteration,
                    trial.calibration.empty() ? "" : ", calibrated on " + trial.calibration));
  }
}

void report_tally(const std::string& group, const Tally& tally, bool json) {
  if (json) {
    say(JsonObject()
            .set("summary", group)
            .set("pictures", tally.pictures())
            .set("right", tally.right)
            .set("unsure", tally.unsure)
            .set("wrong", tally.wrong)
            .set("hidden", tally.hidden)
            .set("hidden_as_piece", tally.hidden_as_piece)
            .set("hidden_as_empty", tally.hidden_as_empty));
    return;
  }
  const std::string hidden = fmt::format("; of {} hidden cells, {} read as a piece and {} as empty", tally.hidden,
                                         tally.hidden_as_piece, tally.hidden_as_empty);
  say(fmt::format("{}: {} of {} right, {} unsure, {} wrong{}", group, tally.right, tally.pictures(), tally.unsure,
                  tally.wrong, tally.hidden > 0 ? hidden : ""));
}

int score(const ScoreArguments& options) {
  if (options.folders.empty() && options.rendered == 0) {
    throw bad_input(codes::kBadCall, "There is nothing to score.",
                    "Name a folder of labelled photographs, or give --rendered N.");
  }
  std::map<std::string, Tally> groups;
  Tally total;
  const auto count = [&](const std::string& rig, const std::vector<Trial>& trials) {
    for (const Trial& trial : trials) {
      const Tally tally = Tally::of(trial.truth, trial.read);
      report_trial(trial, tally, options.json);
      total += tally;
      groups[rig] += tally;
      if (!trial.alteration.empty()) groups[trial.alteration] += tally;
    }
  };
  for (const std::string& folder : options.folders) {
    for (const std::string& file : vision::find_label_files(folder)) {
      count(file, vision::try_reader(vision::load_labels(file), options.score));
    }
  }
  if (options.rendered > 0) {
    const Seed seed = options.seed.value_or(fresh_seed());
    count(fmt::format("rendered with seed {}", seed),
          evaluation::try_rendered_frames(options.rendered, seed, options.score.find));
  }
  for (const auto& [group, tally] : groups) report_tally(group, tally, options.json);
  report_tally("all", total, options.json);
  return total.wrong + total.hidden_as_piece > 0 ? kExitFound : kExitDone;
}

}  // namespace

void add_score(Command& program) {
  const auto options = std::make_shared<ScoreArguments>();
  Command command = program.add("score", "Score the camera reader on labelled photographs",
                                {"ttt score photos/", "ttt score --find photos/my-rig",
                                 "ttt score --cross --alter photos/", "ttt score --rendered 2000 --seed 1"});
  command.texts("folder", "FOLDER", options->folders,
                "Holds labels.csv (file, board, role, corners), or folders that do; role is calibrate or test");
  command.flag("--find", options->score.find, "Do not give the reader the corners");
  command.flag("--discover", options->score.discover, "Do not give the calibration the corners");
  command.flag("--cross", options->score.cross, "Calibrate on each usable photograph in turn, and test on the others");
  command.flag("--alter", options->score.alter, "Change the exposure, tint, sharpness, shadow and angle of each test");
  command.whole("--rendered", options->rendered, 1, 1'000'000, "Score on this many frames of the virtual camera");
  command.seed(options->seed);
  command.json(options->json);
  command.action([options] { return score(*options); });
}

}  // namespace ttt::app
