#include "replay/report/sweep.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/error_codes.hpp"
#include "base/text.hpp"
#include "controller/config/settings.hpp"
#include "controller/decision.hpp"
#include "game/catalogue.hpp"
#include "game/error_codes.hpp"
#include "replay/error_codes.hpp"
#include "replay/judge.hpp"

namespace ttt::replay {
namespace {

constexpr std::array kThresholds{&vision::LightRules::margin, &vision::LightRules::least_contrast};
constexpr int kMostValues = 200;

Error bad_sweep(const std::string& cause) {
  return bad_input(codes::kBadCall, cause,
                   "Write it like --sweep light.least_contrast_raw=1..15 or light.margin_fraction=0.2..0.45:0.05.");
}

/// Returns 1, 2 or 5 times a power of ten, so that the range has at most twenty steps.
double round_step(double span) {
  if (span <= 0) return 1;
  double step = std::pow(10, std::floor(std::log10(span / 20)));
  for (const double factor : {2.0, 2.5, 2.0}) step *= span / step > 20.001 ? factor : 1;
  return step;
}

std::vector<double> values_of(std::string_view range, const Setting& setting) {
  const std::size_t dots = range.find("..");
  const std::size_t colon = std::min(range.find(':'), range.size());
  if (dots >= colon) throw bad_sweep(fmt::format("{} is no range.", quote(range)));
  const auto number = [](std::string_view text) {
    if (const std::optional<double> value = parse_number(trim(text))) return *value;
    throw bad_sweep(fmt::format("{} is not a number.", quote(text)));
  };
  const auto [from, to] =
      std::minmax({number(range.substr(0, dots)), number(range.substr(dots + 2, colon - dots - 2))});
  if (from < setting.least || to > setting.most)
    throw bad_sweep(fmt::format("{} can only be from {} to {}.", setting.name, setting.least, setting.most));
  const bool whole = from == std::floor(from) && to == std::floor(to);
  const double step =
      colon < range.size() ? number(range.substr(colon + 1)) : std::max(round_step(to - from), whole ? 1.0 : 0.0);
  if (step <= 0 || (to - from) / step > kMostValues - 1)
    throw bad_sweep(fmt::format("The step must be above 0, and give at most {} values.", kMostValues));

  // The values are rounded, so that each is the very number that a config with the printed value would give.
  constexpr double kPrecision = 1e9;
  std::vector<double> values;
  for (int count = 0; from + count * step < to - 1 / kPrecision; ++count)
    values.push_back(std::round((from + count * step) * kPrecision) / kPrecision);
  values.push_back(to);
  return values;
}

bool contradicts(const vision::BoardReading& now, const std::optional<vision::BoardReading>& known) {
  return known && std::ranges::any_of(game::kCells, [&](game::Cell cell) {
           const std::optional<game::Piece> piece = known->cells[cell.index()].piece;
           return piece && piece != now.cells[cell.index()].piece;
         });
}

/// A loose threshold may settle a cell at its first reading, although a later one in the turn clearly said otherwise.
bool contradicts_a_reading(const game::Board& board, const TurnReadings& readings) {
  for (const ShownPass& pass : readings.passes) {
    for (const ShownReading& reading : pass.readings) {
      if (reading.question != Question::kBoard || reading.place.kind != motion::Place::Kind::kCell) continue;
      if (reading.piece && static_cast<char>(*reading.piece) != board.text().at(reading.place.index)) return true;
    }
  }
  return false;
}

}  // namespace

Sweep::Sweep(const std::string& argument) : strategy_(game::make_strategy(controller::Config().strategy)) {
  const std::size_t equals = argument.find('=');
  if (equals == std::string::npos) throw bad_sweep(fmt::format("--sweep cannot be {}.", quote(argument)));
  const std::string wanted = lower(trim(argument.substr(0, equals)));
  controller::Config config;
  std::vector<std::string> names;
  for (const Setting& setting : controller::settings(config)) {
    for (const auto threshold : kThresholds) {
      const auto* const target = std::get_if<double*>(&setting.target);
      if (target == nullptr || *target != &(config.light.*threshold)) continue;
      names.push_back(setting.name);
      if (setting.name != controller::current_key_name(wanted) && !setting.name.ends_with("." + wanted)) continue;
      key_ = setting.name;
      threshold_ = threshold;
      for (const double value : values_of(std::string_view(argument).substr(equals + 1), setting))
        rows_.push_back({value});
    }
  }
  if (threshold_ != nullptr) return;
  throw bad_input(codes::kBadCall, fmt::format("{} is no threshold that readings are judged by.", quote(wanted)),
                  fmt::format("Sweep {}.", list_in_words(names, "or")));
}

Judgement Sweep::judge(const Played& played, const vision::LightRules& rules) const {
  if (played.turn == nullptr) return {controller::decide(*played.result.scan, rules, *strategy_, played.seed)};
  controller::Config config = played.turn->config;
  config.light = rules;
  return Judge{.config = config, .fallback = *strategy_}.judge(*played.turn);
}

void Sweep::add(const Played& played) {
  const controller::TurnResult& was = played.turn != nullptr ? played.turn->result : played.result;
  const bool scanned = was.scan || (played.turn != nullptr && !played.turn->passes.empty() &&
                                    played.turn->passes.front().question == Question::kBoard);
  if (!scanned || (broke_down(was) && !was.reading)) {
    ++left_out_;
    return;
  }
  const auto whole = [](const controller::TurnResult& result) {
    return result.reading ? result.reading->board() : std::nullopt;
  };
  const bool is_kept = played.turn != nullptr && played.turn->true_board;
  const std::optional<vision::BoardReading> known =
      is_kept ? vision::BoardReading::of(*played.turn->true_board) : was.reading;
  const TurnReadings readings = played.readings();
  vision::LightRules rules = played.rules;
  for (Row& row : rows_) {
    rules.*threshold_ = row.value;
    const auto [now, caveat] = judge(played, rules);
    const std::optional<game::Board> board = whole(now);
    const bool unknown = board ? board != whole(was) && !caveat.empty() : now.code == codes::kReadingsEnd;
    ++(unknown ? row.unknown : board ? row.read : row.refused);
    if (board != whole(was)) ++row.changed;
    if (!board) continue;
    const bool is_unproven = !is_kept && board != whole(was);
    if (contradicts(*now.reading, known) ||
        (is_unproven && (now.code == codes::kImpossibleBoard || contradicts_a_reading(*board, readings))))
      ++row.suspect;
  }
}

std::vector<JsonObject> Sweep::json() const {
  std::vector<JsonObject> objects;
  objects.reserve(rows_.size());
  for (const Row& row : rows_) {
    JsonObject object = JsonObject().set("key", key_).set("value", row.value).set("read", row.read);
    object.set("refused", row.refused).set("unknown", row.unknown).set("changed", row.changed);
    objects.push_back(object.set("suspect", row.suspect));
  }
  return objects;
}

std::string Sweep::text() const {
  std::string table = fmt::format("{}   read  refused  unknown  changed  suspect\n", key_);
  std::size_t most = 0;
  for (const Row& row : rows_) {
    table += fmt::format("{:>{}g} {:>6} {:>8} {:>8} {:>8} {:>8}\n", row.value, key_.size(), row.read, row.refused,
                         row.unknown, row.changed, row.suspect);
    if (row.suspect == 0) most = std::max(most, row.read);
  }
  std::vector<std::string> best;
  const auto is_best = [&](const Row& row) { return row.suspect == 0 && row.read == most; };
  for (auto row = std::ranges::find_if(rows_, is_best); row != rows_.end();
       row = std::find_if(row, rows_.end(), is_best)) {
    const auto first = std::exchange(row, std::find_if_not(row, rows_.end(), is_best));
    best.push_back(row - first == 1 ? fmt::format("{:g}", first->value)
                                    : fmt::format("{:g} to {:g}", first->value, (row - 1)->value));
  }
  table += most == 0 ? "No value reads a board without reading a suspect one."
                     : fmt::format("The most boards with none suspect, {}, are read at {}.", most, list_in_words(best));
  if (most > 0) table += " Only a kept turn can show that a board is read rightly.";
  if (std::ranges::any_of(rows_, [](const Row& row) { return row.unknown > 0; }))
    table += " An unknown board would need a reading that the log does not have.";
  if (left_out_ > 0) table += fmt::format(" Turns left out, since they have no light scan: {}.", left_out_);
  return table;
}

}  // namespace ttt::replay
