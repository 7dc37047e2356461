#include "boards/kinds.hpp"

#include <algorithm>

#include "boards/cube/kind.hpp"
#include "boards/grid/grid_kind.hpp"
#include "boards/mole/kind.hpp"
#include "boards/ovid/kind.hpp"
#include "boards/tiles/kind.hpp"

namespace ttt::boards {

// This is the one list of table kinds. Configs and help texts name them in this order.
TableKinds::TableKinds() {
  add(std::make_unique<TilesKind>());
  add(std::make_unique<OvidKind>());
  add(std::make_unique<MoleKind>());
  add(std::make_unique<CubeKind>());
}

TableKinds::TableKinds(const TableKinds& other) {
  for (const auto& kind : other.kinds_) add(kind->clone());
}

TableKinds& TableKinds::operator=(const TableKinds& other) {
  if (this != &other) TableKinds(other).kinds_.swap(kinds_);
  return *this;
}

TableKinds::~TableKinds() = default;

void TableKinds::add(std::unique_ptr<TableKind> kind) { kinds_.push_back(std::move(kind)); }

std::vector<std::string> TableKinds::names() const {
  std::vector<std::string> all;
  all.reserve(kinds_.size());
  for (const auto& kind : kinds_) all.push_back(kind->name());
  return all;
}

std::vector<std::string> TableKinds::names_on_uno() const {
  std::vector<std::string> all = names();
  std::erase_if(all, [this](const std::string& name) { return dynamic_cast<const GridKind*>(find(name)) == nullptr; });
  return all;
}

const TableKind* TableKinds::find(std::string_view name) const {
  const auto found = std::ranges::find(kinds_, name, &TableKind::name);
  return found == kinds_.end() ? nullptr : found->get();
}

TableKind* TableKinds::find(std::string_view name) {
  const auto found = std::ranges::find(kinds_, name, &TableKind::name);
  return found == kinds_.end() ? nullptr : found->get();
}

std::vector<Setting> TableKinds::bind_settings() {
  std::vector<Setting> all;
  for (const auto& kind : kinds_) std::ranges::move(kind->bind_settings(), std::back_inserter(all));
  return all;
}

void TableKinds::resolve_paths(const std::string& config_file) {
  for (const auto& kind : kinds_) kind->resolve_paths(config_file);
}

}  // namespace ttt::boards
