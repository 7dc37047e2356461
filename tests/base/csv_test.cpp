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

TEST(Csv, AMisplacedQuoteCostsNoOtherField) {
  using Texts = std::vector<std::string>;
  EXPECT_EQ(split_csv_row(R"(5" screen,"a"b, "1,5" ,="7",)", ',').fields,
            (Texts{"5\" screen", "ab", "1,5", "=\"7\"", ""}));
  EXPECT_EQ(split_csv_row(" a \t \"\" \"b c\" ", ' ').fields, (Texts{"a", "", "b c"}));
  EXPECT_EQ(split_csv_row("\ta\t\t", '\t').fields, (Texts{"", "a", "", ""}));
  EXPECT_TRUE(split_csv_row("a,\"b", ',').open);
}

TEST(Csv, ANoBreakSpaceMayComeBeforeAQuotedField) {
  EXPECT_EQ(split_csv_row("\u00A0\"a,b\",c", ',').fields, (std::vector<std::string>{"a,b", "c"}));
}

TEST(Csv, TextNeverBecomesAFormula) {
  for (const std::string formula : {"=1+1", "+1", "-1", "@SUM(A1)", "  =1"})
    EXPECT_EQ(csv_text(formula), "'" + formula);
  EXPECT_EQ(csv_text("\t=1"), "\"'\t=1\"");
}

}  // namespace
}  // namespace ttt
