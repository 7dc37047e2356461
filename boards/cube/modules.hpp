#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "boards/cube/emulator.hpp"
#include "boards/cube/links.hpp"
#include "boards/cube/module_process.hpp"

namespace ttt::boards::cube {

/// This is what the modules' script tells the program, beside its drawing.
class ScriptListener {
 public:
  virtual ~ScriptListener() = default;
  virtual void printed(std::size_t module, std::string_view line) = 0;
  virtual void counted(const std::string& counter, int value) = 0;
  virtual void asked_to_scramble(int twists) = 0;
  virtual void finished(bool won) = 0;
  virtual void failed(std::size_t module, const ModuleFailure& failure) = 0;
};

/// These are the program's own eight modules. Each call sends them a packet and waits until all have answered or
/// failed, so that a seed and the times of the twists repeat a game exactly.
class Modules : private Emulator::Extension {
 public:
  /// Starts the processes, and waits until they have loaded the script. The emulator and the listener must outlive it.
  Modules(Emulator& emulator, const Script& script, int level, Seed seed, ScriptListener& listener);
  Modules(const Modules&) = delete;
  Modules& operator=(const Modules&) = delete;
  ~Modules() override;

  void tick() { tell_all(kTickPacket); }
  void detach(Twist twist);
  /// Sends the emulator's arrangement, and lets the modules greet their new neighbours.
  void attach();
  /// Carries the frames that are on the links one step, to the next module. Returns false if there were none.
  bool carry();

  [[nodiscard]] const Links& links() const { return links_; }

 private:
  struct Module {
    /// This is null once the module has failed.
    std::unique_ptr<ModuleProcess> process;
    bool busy = false;
    /// These are the items of its reports to the present packet.
    std::string report;
    std::vector<SharedPicture> pictures;
    std::optional<ModuleFailure> failure;
    /// These are the greetings that have reached it since the last ATTACH.
    std::string greetings;
  };

  [[nodiscard]] bool take_packet(std::size_t module, std::string_view bytes) override;
  [[nodiscard]] SharedPicture picture(std::size_t module, int number) const override;

  void tell(std::size_t module, std::string_view packet);
  void tell_all(std::string_view packet);
  void await_answers();
  /// Waits a moment for packets, and notes which processes have ended.
  void listen();
  void add_picture(Module& module, std::string_view bytes);
  void read_report(std::size_t module);

  Emulator& emulator_;
  ScriptListener& listener_;
  std::array<Module, kModules> modules_;
  Links links_;
  /// Modules that make the same picture share it. The key is the bytes that describe it.
  std::map<std::string, SharedPicture, std::less<>> made_pictures_;
  std::size_t painting_steps_ = 0;
};

}  // namespace ttt::boards::cube
