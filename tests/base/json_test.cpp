#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <limits>

#include "base/json_object.hpp"
#include "base/json_value.hpp"
#include "tests/support/errors.hpp"

namespace ttt {
namespace {

using testing::HasSubstr;

TEST(JsonObject, WritesEveryKindOfValueInTheOrderGiven) {
  JsonObject object;
  object.set("z", "q\"\xFF").set("b", std::optional<int>()).set("c", std::vector{1.5, 2.0});
  object.set("d", JsonObject().set("e", true)).set("f", JsonObject()).set("g", std::vector<int>());
  object.set("h", std::numeric_limits<std::uint64_t>::max()).set("i", std::int8_t{-3});
  EXPECT_EQ(object.text(),
            "{\"z\":\"q\\\"\uFFFD\","
            R"("b":null,"c":[1.5,2.0],"d":{"e":true},"f":{},"g":[],"h":18446744073709551615,"i":-3})");
}

TEST(JsonObject, ACopyIsItsOwnAndAFieldSetTwiceIsWrittenOnce) {
  const JsonObject first = JsonObject().set("a", 1).set("b", 2);
  JsonObject second = first;
  EXPECT_EQ(second.set("a", 3).text(), R"({"a":3,"b":2})");
  EXPECT_EQ(first.text(), R"({"a":1,"b":2})");
}

TEST(JsonValue, AnErrorNamesTheFieldAndHasTheCodeOfItsSource) {
  const std::string text = R"({"steps": [{"cell": 10}]})";
  const auto cell_error = [](const JsonValue& top) {
    return test::error_from([&] { return top["steps"].items(1, 1).front().whole("cell", 1, 9); });
  };
  const Error in_log = cell_error(JsonValue::parse(text).value());
  EXPECT_EQ(in_log.code(), "log_damaged");
  EXPECT_THAT(in_log.what(), HasSubstr("\"cell\" holds 10, which is not a whole number from 1 to 9"));
  const Error in_request = cell_error(JsonValue::parse(text, "The body"));
  EXPECT_EQ(in_request.code(), "bad_field");
  EXPECT_THAT(in_request.what(), HasSubstr("\"cell\" must be a whole number from 1 to 9"));
}

TEST(JsonValue, NullAndBlankTextCountAsAbsent) {
  EXPECT_EQ(JsonValue::parse(R"({"b": 1, "c": null, "a": 2})", "It").keys(), (std::vector<std::string>{"a", "b"}));
  EXPECT_FALSE(JsonValue::parse(" \n", "It").has("a"));
}

TEST(JsonValue, BrokenOrVeryDeepTextIsRefused) {
  const std::string deep = "{\"a\":" + std::string(100'000, '[') + std::string(100'000, ']') + "}";
  for (const std::string& text : {deep, std::string("[1]"), std::string("{\"a\": 1e999}"), std::string("{\n\"a\"}")}) {
    EXPECT_FALSE(JsonValue::parse(text).has_value());
    EXPECT_EQ(test::error_from([&] { return JsonValue::parse(text, "It"); }).code(), "bad_json");
  }
  EXPECT_THAT(test::error_from([] { return JsonValue::parse("{\n\"a\"}", "It"); }).what(), HasSubstr("line 2"));
}

}  // namespace
}  // namespace ttt
