#include <filesystem>

#include "app/commands.hpp"
#include "app/console.hpp"
#include "app/robot_options.hpp"
#include "base/text.hpp"

namespace ttt::app {

void add_config(Command& program) {
  const auto options = std::make_shared<RobotOptions>();
  Command command = program.add("config", "Check a config, and print it with every key and its meaning",
                                {"ttt config > robot.toml", "ttt config --config robot.toml"});
  options->add_all(command);
  command.action([options] {
    // The path is made absolute so that the files which the printed config names are found wherever it is saved.
    if (options->config) options->config = std::filesystem::absolute(*options->config);
    const controller::Config config = options->load_any_table();
    static_cast<void>(make_strategy(config));
    say(trim(controller::config_text(config)));
    return kExitDone;
  });
}

}  // namespace ttt::app
