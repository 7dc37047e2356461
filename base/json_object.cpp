#include "base/json_object.hpp"

#include <nlohmann/json.hpp>

#include "base/control_characters.hpp"

namespace ttt {

JsonObject::JsonObject() = default;
JsonObject::JsonObject(const JsonObject& other) : node_(other.node_ ? std::make_unique<Node>(*other.node_) : nullptr) {}
JsonObject::JsonObject(JsonObject&& other) noexcept = default;
JsonObject::~JsonObject() = default;

JsonObject& JsonObject::operator=(JsonObject other) noexcept {
  node_ = std::move(other.node_);
  return *this;
}

std::string JsonObject::text() const {
  return node_ ? with_controls_escaped(node_->dump(-1, ' ', false, Node::error_handler_t::replace)) : "{}";
}

JsonObject::Node& JsonObject::field(std::string_view key) {
  if (!node_) {
    // An ordered object copies all of its fields whenever it grows, so it starts with room for a usual record.
    constexpr std::size_t kUsualFields = 16;
    node_ = std::make_unique<Node>(Node::value_t::object);
    node_->get_ref<Node::object_t&>().reserve(kUsualFields);
  }
  return (*node_)[std::string(key)];
}

void JsonObject::put_empty_list(Node& node, std::size_t room) {
  node = Node::value_t::array;
  node.get_ref<Node::array_t&>().reserve(room);
}

JsonObject::Node& JsonObject::append(Node& list) { return list.get_ref<Node::array_t&>().emplace_back(); }

void JsonObject::put(Node& node, std::string_view text) { node = std::string(text); }
void JsonObject::put(Node& node, double number) { node = number; }
void JsonObject::put(Node& node, std::int64_t number) { node = number; }
void JsonObject::put(Node& node, std::uint64_t number) { node = number; }
void JsonObject::put(Node& node, std::nullptr_t) { node = nullptr; }
void JsonObject::put(Node& node, bool flag) { node = flag; }

void JsonObject::put(Node& node, const JsonObject& object) {
  node = object.node_ ? *object.node_ : Node(Node::value_t::object);
}

}  // namespace ttt
