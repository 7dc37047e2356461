#include "base/csv.hpp"

#include <gtest/gtest.h>

namespace ttt {
namespace {

TEST(Csv, TextIsQuotedWhereItWouldLeaveItsField) {
  EXPECT_EQ(csv_text("Ann's list"), "Ann's list");
  EXPECT_EQ(csv_text("a;b"), "\"a;b\"");
  EXPECT_EQ(csv_text("said \"hi\",\nand left"), "\"said \"\"hi\"\",\nand left\"");
  EXPECT_EQ(csv_text("", CsvQuotes::kAlways), "\"\"");
}

TEST(Csv, TextNeverBecomesAFormula) {
  for (const std::string formula : {"=1+1", "+1", "-1", "@SUM(A1)", "  =1"})
    EXPECT_EQ(csv_text(formula), "'" + formula);
  EXPECT_EQ(csv_text("\t=1"), "\"'\t=1\"");
}

}  // namespace
}  // namespace ttt
