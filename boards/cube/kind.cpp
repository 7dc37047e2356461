#include "boards/cube/kind.hpp"

#include "boards/cube/checks.hpp"
#include "boards/cube/picture_folder.hpp"
#include "boards/cube/replay.hpp"
#include "boards/cube/running_cube.hpp"
#include "boards/cube/workshop.hpp"

namespace ttt::boards {

void CubeKind::resolve_paths(const std::string& config_file) {
  if (cube::names_script_file(settings.game)) settings.game = path_beside(config_file, settings.game);
  if (!settings.pictures.empty()) settings.pictures = path_beside(config_file, settings.pictures);
}

std::unique_ptr<RunningTable> CubeKind::start(TableHost& host, TableListener& listener) const {
  return cube::start_cube(settings, host, listener);
}

void CubeKind::examine(TableHost& host, Checkup& checkup, const StopFlag& stop) const {
  cube::examine_cube(settings, host.seed(), checkup, stop);
}

ReplayedGame CubeKind::replay(const hal::record::Entry& entry) const { return cube::replay_game(entry); }

ReplayedGame CubeKind::summarise(const hal::record::Entry& entry) const { return cube::summarise_game(entry); }

std::optional<JsonObject> CubeKind::film(const hal::record::Entry& entry, const StopFlag& stop) const {
  return cube::film_game(entry, cube::load_pictures(settings.pictures), stop);
}

std::vector<WorkshopTask> CubeKind::workshop_tasks() const { return cube::workshop_tasks(settings.pictures); }

}  // namespace ttt::boards
