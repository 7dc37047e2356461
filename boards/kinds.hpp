#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/setting.hpp"

namespace ttt::boards {

class TableKind;

/// This holds one object of every kind of table other than the plotter. A copy has settings of its own.
class TableKinds {
 public:
  /// Every kind starts with its default settings.
  TableKinds();
  TableKinds(const TableKinds& other);
  TableKinds& operator=(const TableKinds& other);
  ~TableKinds();

  void add(std::unique_ptr<TableKind> kind);

  [[nodiscard]] std::vector<std::string> names() const;
  /// Returns the names of the kinds that have a firmware for the Uno.
  [[nodiscard]] std::vector<std::string> names_on_uno() const;
  /// Returns null if no kind has that name.
  [[nodiscard]] const TableKind* find(std::string_view name) const;
  [[nodiscard]] TableKind* find(std::string_view name);
  /// Returns the keys of all the kinds, bound to these objects.
  [[nodiscard]] std::vector<Setting> bind_settings();
  void resolve_paths(const std::string& config_file);

  template <typename Kind>
  [[nodiscard]] Kind& get() {
    return dynamic_cast<Kind&>(*find(Kind::kName));
  }
  template <typename Kind>
  [[nodiscard]] const Kind& get() const {
    return dynamic_cast<const Kind&>(*find(Kind::kName));
  }

 private:
  std::vector<std::unique_ptr<TableKind>> kinds_;
};

}  // namespace ttt::boards
