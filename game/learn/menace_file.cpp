// This file reads and writes the JSON that holds MENACE's boxes.

#include <fcntl.h>
#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>

#include "base/descriptor.hpp"
#include "base/error.hpp"
#include "base/error_codes.hpp"
#include "base/files.hpp"
#include "base/json_object.hpp"
#include "game/error_codes.hpp"
#include "game/learn/menace.hpp"

namespace ttt::game {
namespace {

using nlohmann::json;

constexpr const char* kFormat = "ttt-menace";
constexpr int kVersion = 1;

/// What is wrong with a file, before its name is added.
struct Damage {
  std::string what;
};

long long count_from(const json& value, long long most) {
  if (!value.is_number_unsigned() || value.get<std::uint64_t>() > static_cast<std::uint64_t>(most)) {
    throw Damage{fmt::format("a count is not a whole number from 0 to {}", most)};
  }
  return value.get<long long>();
}

int small_count_from(const json& value) { return static_cast<int>(count_from(value, Matchboxes::kMostBeads)); }

Board board_from(const json& entry) {
  try {
    return Board::parse(entry.at("board").get_ref<const std::string&>());
  } catch (const Error&) {
    throw Damage{"a board is not nine cells"};
  }
}

Matchbox box_from(const json& entry) {
  Matchbox box{.board = board_from(entry), .refills = small_count_from(entry.at("refills"))};
  for (const Cell cell : kCells) box.beads[cell.index()] = small_count_from(entry.at("beads").at(cell.index()));
  return box;
}

std::vector<Ply> game_from(const json& entries) {
  std::vector<Ply> game;
  for (const json& entry : entries) {
    const Ply ply{board_from(entry), {small_count_from(entry.at("cell"))}};
    if (ply.cell.number < 1 || ply.cell.number > 9 || ply.board.at(ply.cell) != Piece::kEmpty) {
      throw Damage{"an open game has an impossible move"};
    }
    game.push_back(ply);
  }
  if (game.empty()) throw Damage{"an open game has no moves"};
  return game;
}

MenaceMemory memory_from(const json& top) {
  constexpr long long kMostGames = 1LL << 53;
  MenaceMemory memory;
  memory.tally = {count_from(top.at("wins"), kMostGames), count_from(top.at("draws"), kMostGames),
                  count_from(top.at("losses"), kMostGames)};
  for (const json& game : top.at("open_games")) memory.open_games.push_back(game_from(game));
  for (const json& entry : top.at("boxes")) {
    const Matchbox box = box_from(entry);
    if (!memory.matchboxes.restore(box)) throw Damage{fmt::format("the box {} is impossible", box.board.text())};
  }
  return memory;
}

/// Writes one box a line, and only those that have changed, so that a person can read it.
std::string text_of(const MenaceMemory& memory) {
  std::vector<std::vector<JsonObject>> games;
  for (const std::vector<Ply>& game : memory.open_games) {
    games.emplace_back();
    for (const Ply& ply : game) {
      games.back().push_back(JsonObject().set("board", ply.board.text()).set("cell", ply.cell.number));
    }
  }
  JsonObject top;
  top.set("format", kFormat).set("version", kVersion).set("wins", memory.tally.wins).set("draws", memory.tally.draws);
  std::string text = top.set("losses", memory.tally.losses).set("open_games", games).text();
  text.pop_back();
  text += R"(,"boxes":[)";

  const Matchboxes fresh;
  for (std::size_t at = 0; at < fresh.boxes().size(); ++at) {
    const Matchbox& box = memory.matchboxes.boxes()[at];
    if (box == fresh.boxes()[at]) continue;
    const std::vector<int> beads(box.beads.begin(), box.beads.end());
    text += text.back() == '[' ? "\n" : ",\n";
    text += JsonObject().set("board", box.board.text()).set("beads", beads).set("refills", box.refills).text();
  }
  return text + "\n]}\n";
}

/// The lock is on a file of its own, because the boxes' file is replaced. It ends with the process that holds it.
Descriptor lock(const std::string& path) {
  std::error_code ignored;  // If the folder cannot be made, opening the file reports that.
  std::filesystem::create_directories(std::filesystem::path(path).parent_path(), ignored);
  Descriptor file(::open((path + ".lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
  while (!file || ::flock(file.get(), LOCK_EX) != 0) {
    if (errno == EINTR) continue;
    throw bad_input(codes::kFileUnwritable,
                    fmt::format("Cannot write {}: {}.", path, std::generic_category().message(errno)),
                    "Check that its folder may be written to.");
  }
  return file;
}

}  // namespace

MenaceMemory read_menace(const std::string& path) {
  if (::access(path.c_str(), F_OK) != 0) return {};
  const auto damaged = [&](std::string_view what) {
    return bad_input(codes::kBadMenaceFile, fmt::format("{} does not hold MENACE's boxes: {}.", path, what),
                     "Restore it from a copy, or move it away to start with fresh boxes.");
  };
  try {
    const json top = json::parse(read_text_file(path, "MENACE file", kMebibyte));
    if (top.at("format") != kFormat) throw Damage{"it is another kind of file"};
    if (const int version = small_count_from(top.at("version")); version > kVersion) {
      throw bad_input(codes::kBadMenaceFile,
                      fmt::format("{} has version {}, which is newer than this program.", path, version),
                      "Update ttt, or name another file with menace:FILE.");
    }
    return memory_from(top);
  } catch (const json::parse_error& error) {
    throw damaged(fmt::format("it stops being JSON at byte {}", error.byte));
  } catch (const json::exception&) {
    throw damaged("a field is missing or of the wrong kind");
  } catch (const Damage& damage) {
    throw damaged(damage.what);
  }
}

MenaceMemory update_menace(const std::string& path, const std::function<void(MenaceMemory& memory)>& change) {
  const Descriptor held = lock(path);
  MenaceMemory memory = read_menace(path);
  change(memory);
  replace_file(path, text_of(memory));
  return memory;
}

}  // namespace ttt::game
