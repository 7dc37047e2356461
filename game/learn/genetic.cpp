#include "game/learn/genetic.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "base/files.hpp"
#include "game/rule_list.hpp"
#include "game/symmetry.hpp"

namespace ttt::game {
namespace {

constexpr std::size_t kPopulation = 60;
constexpr std::size_t kSurvivors = 4;
constexpr std::size_t kMostRules = 30;
/// An unbeaten list is final after this many generations without a shorter one.
constexpr int kStableGenerations = 20;

/// A rule, with what it offers in each of standard_positions(). Rules are symmetric, so those are all that matter.
struct Gene {
  explicit Gene(const Rule& rule) : text(rule.name()) {
    for (const Board& board : standard_positions()) offers.push_back(rule.cells(board));
  }
  std::string text;
  std::vector<CellSet> offers;
};

using Genome = std::vector<std::shared_ptr<const Gene>>;

/// Works out the chance of losing against random play by following every game.
class LossCalculator {
 public:
  LossCalculator() : moves_(standard_positions().size()) {
    std::vector<std::size_t> places(kArrangements);
    for (std::size_t at = 0; at < moves_.size(); ++at) places[index_of(standard_positions()[at])] = at;
    const auto replies_to = [&](const Board& board) {
      Replies replies;
      if (outcome(board)) return replies;
      replies.count = board.cells(Piece::kEmpty).size();
      for (const Cell cell : board.cells(Piece::kEmpty)) {
        const Board next = board.with(cell, Piece::kVisitor);
        if (outcome(next) == Outcome::kVisitor) ++replies.winning;
        if (!outcome(next)) replies.positions.push_back(places[index_of(standard(next))]);
      }
      return replies;
    };
    openings_ = replies_to(Board());
    for (std::size_t at = 0; at < moves_.size(); ++at) {
      const Board& board = standard_positions()[at];
      for (const Cell cell : board.cells(Piece::kEmpty)) {
        moves_[at][cell.index()] = replies_to(board.with(cell, Piece::kRobot));
      }
    }
  }

  [[nodiscard]] double loss_chance(const Genome& genome) {
    known_.assign(moves_.size(), -1);
    return (from_position(genome, 0) + after(genome, openings_)) / 2;  // Position 0 is the empty board.
  }

 private:
  /// What the opponent can do next.
  struct Replies {
    int count = 1;
    int winning = 0;
    std::vector<std::size_t> positions;
  };

  double after(const Genome& genome, const Replies& replies) {
    double sum = replies.winning;
    for (const std::size_t position : replies.positions) sum += from_position(genome, position);
    return sum / replies.count;
  }

  double from_position(const Genome& genome, std::size_t position) {
    if (known_[position] >= 0) return known_[position];
    const auto fits = std::ranges::find_if(genome, [&](const auto& gene) { return !gene->offers[position].empty(); });
    const CellSet cells =
        fits != genome.end() ? (*fits)->offers[position] : standard_positions()[position].cells(Piece::kEmpty);
    double sum = 0;
    for (const Cell cell : cells) sum += after(genome, moves_[position][cell.index()]);
    return known_[position] = sum / cells.size();
  }

  std::vector<std::array<Replies, 9>> moves_;
  Replies openings_;
  std::vector<double> known_;
};

struct Individual {
  Genome genome;
  double loss_chance = 1;

  [[nodiscard]] std::pair<double, std::size_t> rank() const { return {loss_chance, genome.size()}; }
};

class Population {
 public:
  explicit Population(const EvolveOptions& options) : random_(options.seed) {
    for (const Tactic& tactic : tactics()) {
      if (!options.patterns_only) named_.push_back(std::make_shared<Gene>(Rule(tactic)));
    }
    while (members_.size() < kPopulation) members_.push_back(evaluated({new_gene(), new_gene()}));
    std::ranges::stable_sort(members_, {}, &Individual::rank);
  }

  [[nodiscard]] const Individual& best() const { return members_.front(); }

  [[nodiscard]] Generation summary(int number) const {
    double sum = 0;
    for (const Individual& member : members_) sum += member.loss_chance;
    return {number, best().loss_chance, sum / kPopulation, static_cast<int>(best().genome.size())};
  }

  void breed() {
    std::vector<Individual> next;
    while (next.size() < kPopulation - kSurvivors) {
      Genome child = parent();
      if (random_.chance(0.3)) cross(child, parent());
      do mutate(child);
      while (random_.chance(0.3));
      if (child.size() > kMostRules) child.resize(kMostRules);
      next.push_back(evaluated(std::move(child)));
    }
    // The survivors of the last generation go last, so that an equally good child takes over and the search keeps
    // moving.
    next.insert(next.end(), members_.begin(), members_.begin() + kSurvivors);
    std::ranges::stable_sort(next, {}, &Individual::rank);
    members_ = std::move(next);
  }

 private:
  Individual evaluated(Genome genome) {
    const double chance = calculator_.loss_chance(genome);
    return {std::move(genome), chance};
  }

  /// Picks three members at random, and returns the best of them.
  const Genome& parent() {
    int best = kPopulation;
    for (int pick = 0; pick < 3; ++pick) best = std::min(best, random_.below(kPopulation));
    return members_[static_cast<std::size_t>(best)].genome;
  }

  /// Picks a random place before, between or after the rules.
  int gap_in(const Genome& genome) { return random_.below(static_cast<int>(genome.size()) + 1); }

  void cross(Genome& child, const Genome& other) {
    child.erase(child.begin() + gap_in(child), child.end());
    child.insert(child.end(), other.begin() + gap_in(other), other.end());
  }

  static std::shared_ptr<const Gene> gene_from(const std::string& cells) {
    return std::make_shared<Gene>(Rule(*Pattern::parse(cells)));
  }

  /// Makes a named rule, or a pattern from a random move in a random position, in which some cells may hold anything.
  std::shared_ptr<const Gene> new_gene() {
    if (!named_.empty() && random_.chance(0.3)) return random_.pick(named_);
    // This number is squared below, because the few early positions matter most.
    const double early = random_.uniform();
    const double place = early * early * static_cast<double>(standard_positions().size());
    const Board& board = standard_positions()[static_cast<std::size_t>(place)];
    std::string cells = board.text();
    const double blur = random_.uniform();
    for (char& cell : cells) cell = random_.chance(blur) ? '?' : cell;
    const CellSet empty = board.cells(Piece::kEmpty);
    cells[empty.nth(random_.below(empty.size())).index()] = '*';
    return gene_from(cells);
  }

  /// Returns the gene's pattern with one cell changed at random. A named rule is replaced by a new gene.
  std::shared_ptr<const Gene> varied(const Gene& gene) {
    if (!Pattern::parse(gene.text)) return new_gene();
    std::string cells = gene.text;
    std::erase(cells, '/');
    const char drawn = random_.pick(std::string_view("XO.??"));
    char& cell = cells[random_.pick(kCells).index()];
    if (cell != '*') cell = drawn;
    return gene_from(cells);
  }

  /// Adds, drops, moves or varies one rule.
  void mutate(Genome& genome) {
    enum Change { kAdd, kDrop, kMove, kVary, kChanges };
    const int change = genome.empty() ? kAdd : random_.below(kChanges);
    std::shared_ptr<const Gene> gene;
    if (change == kAdd) {
      gene = new_gene();
    } else {
      const auto old = genome.begin() + random_.below(static_cast<int>(genome.size()));
      if (change == kVary) {
        *old = varied(**old);
        return;
      }
      gene = *old;
      genome.erase(old);
    }
    if (change != kDrop) genome.insert(genome.begin() + gap_in(genome), gene);
  }

  Random random_;
  LossCalculator calculator_;
  Genome named_;
  /// The members are sorted with the best first.
  std::vector<Individual> members_;
};

std::string text_of(const Individual& best, Seed seed, int generations) {
  const std::string verdict =
      best.loss_chance == 0 ? "It never loses a game that it plays from the start."
                            : fmt::format("It loses {:.2g}% of games against random play.", 100 * best.loss_chance);
  std::string text = fmt::format(
      "# Bred by `ttt train genetic` from seed {} in {} generations.\n# {}\n"
      "# The first rule that fits decides. In a pattern, * is where to play and ? is anything.\n"
      "version = 1\nrules = [\n",
      seed, generations, verdict);
  for (const auto& gene : best.genome) text += fmt::format("  \"{}\",\n", gene->text);
  return text + "]\n";
}

}  // namespace

Evolved evolve(const EvolveOptions& options) {
  Population population(options);
  int improved_at = 0;
  for (int number = 1;; ++number) {
    const Generation generation = population.summary(number);
    const bool wanted = !options.on_generation || options.on_generation(generation);
    const bool settled = generation.best_loss_chance == 0 && number - improved_at >= kStableGenerations;
    if (!wanted || settled || number >= options.generations) {
      return {generation, text_of(population.best(), options.seed, number)};
    }
    const auto before = population.best().rank();
    population.breed();
    if (population.best().rank() < before) improved_at = number;
  }
}

std::string default_genetic_path() { return state_folder() + "/genetic.toml"; }

}  // namespace ttt::game
