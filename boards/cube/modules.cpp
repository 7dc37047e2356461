// The program's own modules speak the kit's packets, and four more, which runner.lua spells the same way.
//
//   to a module:      FRAMES, with what has arrived at its contacts; GO, which lets it go on after MORE
//   to the emulator:  DONE, which answers each packet; MORE, after which it waits, so that no socket overflows
//
// DONE and MORE carry items, each of which is a kind, a length of two bytes, and that many bytes.

#include "boards/cube/modules.hpp"

#include <poll.h>

#include <algorithm>
#include <utility>

#include "boards/cube/error_codes.hpp"
#include "game/printable.hpp"
#include "game/script/time_meter.hpp"

namespace ttt::boards::cube {
namespace {

constexpr char kFramesTag = '\xC8';
constexpr std::string_view kGoPacket = "\xC9";
constexpr char kMoreTag = '\xD2';
constexpr char kDoneTag = '\xD3';

enum class Item : std::uint8_t { kFrame = 1, kGreeting, kPicture, kPrint, kCounter, kScramble, kFinish };

constexpr int kFirstMadePicture = 60000;
constexpr std::size_t kMostPaintingSteps = 60'000'000;
constexpr std::size_t kMostReportBytes = kMebibyte;

Colour read_colour(ByteReader& reader) { return {reader.byte(), reader.byte(), reader.byte(), reader.byte()}; }

/// Lengths come in eighths of a pixel.
double read_length(ByteReader& reader) { return static_cast<std::int16_t>(reader.word()) / 8.0; }

SharedPicture read_picture(std::string_view bytes) {
  ByteReader reader(bytes);
  const int width = std::clamp<int>(reader.byte(), 1, kDisplayPixels);
  const int height = std::clamp<int>(reader.byte(), 1, kDisplayPixels);
  const Colour background = read_colour(reader);
  std::vector<Shape> shapes;
  while (!reader.rest().empty()) {
    Shape shape{read_colour(reader), std::max(read_length(reader), 0.0), {}};
    shape.points.resize(std::max<std::size_t>(reader.byte(), 1));
    for (Point& point : shape.points) point = {read_length(reader), read_length(reader)};
    shapes.push_back(std::move(shape));
  }
  return std::make_shared<Picture>(width, height, background, std::move(shapes));
}

template <typename Visit>
void for_each_item(std::string_view report, Visit visit) {
  for (ByteReader reader(report); !reader.rest().empty();) {
    const auto kind = static_cast<Item>(reader.byte());
    visit(kind, ByteReader(reader.take(reader.word())));
  }
}

}  // namespace

Modules::Modules(Emulator& emulator, const Script& script, int level, Seed seed, ScriptListener& listener)
    : emulator_(emulator), listener_(listener) {
  for (std::size_t at = 0; at < kModules; ++at) {
    modules_.at(at).process = std::make_unique<ModuleProcess>(script, at, level, seed, emulator_.module_socket(at));
    modules_.at(at).busy = true;
  }
  await_answers();
}

Modules::~Modules() {
  for (const Module& module : modules_) {
    if (module.process) module.process->dismiss();
  }
}

void Modules::detach(Twist twist) {
  links_.part(twist);
  tell_all(kDetachPacket);
}

void Modules::attach() {
  links_.join(emulator_.arrangement());
  tell_all(attach_packet(emulator_.arrangement()));
  for (std::size_t at = 0; at < kModules; ++at) tell(at, kFramesTag + std::exchange(modules_.at(at).greetings, {}));
  await_answers();
}

bool Modules::carry() {
  bool carried = false;
  for (std::size_t at = 0; at < kModules; ++at) {
    const std::string frames = links_.take(at);
    if (frames.empty()) continue;
    tell(at, kFramesTag + frames);
    carried = true;
  }
  if (carried) await_answers();
  return carried;
}

void Modules::tell(std::size_t module, std::string_view packet) {
  if (!modules_.at(module).process) return;
  modules_.at(module).busy = true;
  emulator_.send(module, packet);
}

void Modules::tell_all(std::string_view packet) {
  for (std::size_t at = 0; at < kModules; ++at) tell(at, packet);
  await_answers();
}

void Modules::await_answers() {
  struct Watch {
    game::TimeMeter meter;
    bool interrupted = false;
  };
  std::vector<Watch> watches;
  watches.reserve(kModules);
  for (const Module& module : modules_)
    watches.push_back({game::TimeMeter(module.process ? module.process->supervisor() : 0)});

  while (std::ranges::any_of(modules_, &Module::busy)) {
    listen();
    for (std::size_t at = 0; at < kModules; ++at) {
      Module& module = modules_.at(at);
      Watch& watch = watches[at];
      if (!module.busy) continue;
      const auto used = watch.meter.used();
      if (used >= kModuleTimeLimit && !std::exchange(watch.interrupted, true)) module.process->interrupt();
      if (used >= 3 * kModuleTimeLimit) module.failure = module.process->failure();
      if (module.failure) module.busy = false;
    }
  }
  // Reports are read in the modules' order, whichever came first.
  for (std::size_t at = 0; at < kModules; ++at) read_report(at);
}

void Modules::listen() {
  std::array<pollfd, kModules + 1> waits{};
  for (std::size_t at = 0; at < kModules; ++at) {
    waits.at(at) = {modules_.at(at).busy ? modules_.at(at).process->ending() : -1, POLLIN, 0};
  }
  waits.back() = {emulator_.socket().descriptor(), POLLIN, 0};
  ::poll(waits.data(), waits.size(), static_cast<int>(game::TimeMeter::kInterval.count()));
  emulator_.receive(this);
  for (std::size_t at = 0; at < kModules; ++at) {
    Module& module = modules_.at(at);
    if (waits.at(at).revents != 0 && !module.failure) module.failure = module.process->failure();
  }
}

bool Modules::take_packet(std::size_t module, std::string_view bytes) {
  if (!bytes.starts_with(kMoreTag) && !bytes.starts_with(kDoneTag)) return false;
  Module& sender = modules_.at(module);
  if (!sender.busy) return true;
  // A picture cannot wait for the rest of the report, because the next packet may draw it.
  for_each_item(bytes.substr(1), [&](Item kind, ByteReader item) {
    if (kind == Item::kPicture) add_picture(sender, item.rest());
  });
  sender.report += bytes.substr(1);
  if (sender.report.size() > kMostReportBytes) sender.failure = {codes::kModuleCrashed, 0, "it sent too much at once"};
  if (bytes.starts_with(kDoneTag)) sender.busy = false;
  if (sender.busy && !sender.failure) emulator_.send(module, kGoPacket);
  return true;
}

void Modules::add_picture(Module& module, std::string_view bytes) {
  ByteReader reader(bytes);
  const int line = reader.word();
  auto made = made_pictures_.find(reader.rest());
  if (made == made_pictures_.end()) {
    SharedPicture picture = read_picture(reader.rest());
    if (painting_steps_ + picture->painting_steps() > kMostPaintingSteps) {
      if (!module.failure) module.failure = {codes::kModuleCrashed, line, "its pictures have too many large shapes"};
      return;
    }
    painting_steps_ += picture->painting_steps();
    made = made_pictures_.emplace(reader.rest(), std::move(picture)).first;
  }
  module.pictures.push_back(made->second);
}

SharedPicture Modules::picture(std::size_t module, int number) const {
  const std::vector<SharedPicture>& made = modules_.at(module).pictures;
  const auto at = static_cast<std::size_t>(number - kFirstMadePicture);
  return number >= kFirstMadePicture && at < made.size() ? made[at] : nullptr;
}

void Modules::read_report(std::size_t module) {
  Module& sender = modules_.at(module);
  for_each_item(std::exchange(sender.report, {}), [&](Item kind, ByteReader item) {
    if (kind == Item::kFrame || kind == Item::kGreeting) {
      const Face contact{static_cast<std::uint8_t>(module), static_cast<std::uint8_t>(item.byte() % kFaces)};
      if (kind == Item::kFrame) return links_.send(contact, item.rest());
      const Face other = emulator_.arrangement().touching(contact);
      modules_.at(other.module).greetings += arriving_frame(other.face, item.rest());
    } else if (kind == Item::kPrint) {
      listener_.printed(module, game::printable(item.rest()));
    } else if (kind == Item::kCounter) {
      const int value = item.word();
      listener_.counted(game::printable(item.rest()), value);
    } else if (kind == Item::kScramble) {
      listener_.asked_to_scramble(item.byte());
    } else if (kind == Item::kFinish) {
      listener_.finished(item.byte() != 0);
    }
  });
  if (!sender.failure || !sender.process) return;
  sender.process.reset();
  listener_.failed(module, *sender.failure);
}

}  // namespace ttt::boards::cube
