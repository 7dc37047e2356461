#include "hal/sound.hpp"

#include <array>

namespace ttt::hal {
namespace {

struct Entry {
  std::string_view name;
  std::size_t length;
  std::array<Note, 3> notes;
};

constexpr std::array<Entry, 7> kSounds{{
    {"win", 3, {{{523, 100}, {659, 100}, {1047, 250}}}},
    {"loss", 3, {{{523, 100}, {392, 100}, {262, 250}}}},
    {"draw", 2, {{{440, 150}, {494, 200}}}},
    {"refusal", 1, {{{262, 400}}}},
    {"no_piece", 3, {{{1319, 80}, {330, 80}, {1319, 200}}}},
    {"your_move", 2, {{{587, 100}, {1175, 200}}}},
    {"put_back", 2, {{{880, 150}, {311, 300}}}},
}};

}  // namespace

std::span<const Note> tune(Sound sound) {
  const Entry& entry = kSounds.at(static_cast<std::size_t>(sound));
  return std::span(entry.notes).first(entry.length);
}

std::string_view name(Sound sound) { return kSounds.at(static_cast<std::size_t>(sound)).name; }

}  // namespace ttt::hal
