#pragma once

#include "boards/cube/settings.hpp"
#include "boards/table_kind.hpp"

namespace ttt::boards {

/// The twisting cube is an emulator of the WOWCube, whose eight modules run a game on 24 displays.
class CubeKind final : public TableKind {
 public:
  static constexpr const char* kName = "cube";

  [[nodiscard]] std::string name() const override { return kName; }
  [[nodiscard]] std::unique_ptr<TableKind> clone() const override { return std::make_unique<CubeKind>(*this); }
  [[nodiscard]] std::vector<Setting> bind_settings() override { return settings.bind(); }
  void resolve_paths(const std::string& config_file) override;

  [[nodiscard]] std::unique_ptr<RunningTable> start(TableHost& host, TableListener& listener) const override;
  void examine(TableHost& host, Checkup& checkup, const StopFlag& stop) const override;
  [[nodiscard]] ReplayedGame replay(const hal::record::Entry& entry) const override;
  [[nodiscard]] ReplayedGame summarise(const hal::record::Entry& entry) const override;
  [[nodiscard]] std::optional<JsonObject> film(const hal::record::Entry& entry, const StopFlag& stop) const override;
  [[nodiscard]] std::vector<WorkshopTask> workshop_tasks() const override;
  [[nodiscard]] ResultWords result_words() const override {
    return {.level = "At", .robot = "lost", .visitor = "won", .draw = "won with hints"};
  }

  cube::CubeSettings settings;
};

}  // namespace ttt::boards
