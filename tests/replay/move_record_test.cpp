// A move and its report as a log holds them. The texts here are the stored format.

#include <gtest/gtest.h>

#include "hal/record/fields.hpp"

namespace ttt::hal::record {
namespace {

TEST(MoveRecord, IsReadAndWrittenAsStored) {
  const std::string with =
      R"({"x":{"power_percent":-100,"edges":3,"limit_ms":700,"run_on_ms":45,"slow_percent":38,"slow_ms":90},)"
      R"("y":{"power_percent":50,"edges":255,"limit_ms":600,"run_on_ms":0,"slow_percent":0,"slow_ms":0},)"
      R"("work":"look","hold_off_ms":21,"settle_ms":150,"pliers_percent":-75,"work_ms":50,"samples":24,)"
      R"("deadline_ms":3000})";
  const Move move = read_move(*JsonValue::parse(with));
  EXPECT_EQ(move.axes[kX].slow_ms, 90);
  EXPECT_EQ(move.axes[kY].edges, kUntilEndStop);
  EXPECT_EQ(fields_of(move).text(), with);

  const std::string gave =
      R"({"end":"deadline","x":{"edges":4,"pressed":true,"first_ms":70,"counted_ms":290,"last_ms":450,"bounce_ms":5},)"
      R"("y":{"edges":1,"pressed":false,"first_ms":9,"counted_ms":0,"last_ms":9,"bounce_ms":0},)"
      R"("before":640,"lit":4208,"after":650})";
  const MoveReport report = read_move_report(*JsonValue::parse(gave));
  EXPECT_EQ(report.axes[kX].counted_ms, 290);
  EXPECT_EQ(fields_of(report).text(), gave);
}

TEST(MoveRecord, ALegNamesItsOwnLightOnlyIfItHasOne) {
  EXPECT_FALSE(JsonValue(fields_of(Leg()))["tuning"].has("own_light"));
  EXPECT_TRUE(JsonValue(fields_of(Leg{.tuning = {.own_light = true}}))["tuning"].flag("own_light"));
}

}  // namespace
}  // namespace ttt::hal::record
