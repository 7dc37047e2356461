// Scan tables as people and spreadsheets save them.

#include <gtest/gtest.h>

#include "base/random.hpp"
#include "replay/scan_table.hpp"
#include "tests/replay/helpers.hpp"
#include "tests/support/errors.hpp"

namespace ttt::test {
namespace {

using replay::ScanRow;

const std::string kHeader = "robot,visitor,empty,c1,c2,c3,c4,c5,c6,c7,c8,c9";
const std::string kRow = "690.5,1100,960,1101.25,1099,961,959,691,960,962,958,960";
const std::vector<double> kValues{690.5, 1100, 960, 1101.25, 1099, 961, 959, 691, 960, 962, 958, 960};

std::string everywhere(const std::string& text, char from, const std::string& to) {
  std::string result;
  for (const char letter : text) result += letter == from ? to : std::string(1, letter);
  return result;
}

std::string utf16(const std::string& text, bool big_endian) {
  std::string result;
  for (const char letter : text) result += big_endian ? std::string{'\0', letter} : std::string{letter, '\0'};
  return result;
}

std::vector<ScanRow> rows_of(const std::string& text) {
  const Scratch scratch;
  LineReader lines(scratch.write("scans.csv", text));
  replay::ScanTable table(lines);
  std::vector<ScanRow> rows;
  while (std::optional<ScanRow> row = table.next()) rows.push_back(std::move(*row));
  return rows;
}

std::vector<double> values_of(const ScanRow& row) {
  std::vector<double> values{row.scan.references.robot, row.scan.references.visitor, row.scan.references.empty};
  for (const vision::LightValue& cell : row.scan.cells) values.push_back(cell.value);
  return values;
}

TEST(ScanTable, EveryOrdinaryFormReadsLikeTheCleanOne) {
  const std::string clean = kHeader + "\n" + kRow + "\n";
  const std::string german = everywhere(everywhere(clean, ',', ";"), '.', ",");
  const std::vector<std::string> forms{
      clean,
      kHeader + "\n" + kRow,
      "\xEF\xBB\xBF" + everywhere(german, '\n', "\r\n"),
      everywhere(clean, '\n', "\r"),
      "\xFF\xFE" + utf16(everywhere(everywhere(german, ';', "\t"), '\n', "\r\n"), false),
      "\xFE\xFF" + utf16(clean, true),
      utf16(clean, false),
      "sep=;\nMessung am \xFC"
      "bern\xE4"
      "chsten Tag;;\n\n;;;\n" +
          german + ";;;;;;;;;;;\n\n# the end\n",
      "Readings of robot, visitor, empty and the cells\n" + everywhere(clean, ',', " , "),
      everywhere(clean, ',', "   "),
      "```\n|" + everywhere(kHeader, ',', " | ") + "|\n|---|---|\n|" + everywhere(kRow, ',', " | ") + "|\n```\n",
      "ROBOT,Visitor (raw),Empty,Cell 1,C_2,C3,c4,c5,c6,c7,c8,c9\n" + kRow,
      "c9,c8,c7,c6,c5,c4,c3,c2,c1,empty,visitor,robot\n960,958,962,960,691,959,961,1099,1101.25,960,1100,690.5",
      "\"time\nof day\"," + kHeader + ",note\n\"14:00\"," + kRow + ",\"said \"\"hi\"\",\nand left\"\n",
      kHeader + ",note\n" + kRow + ",a shadow, maybe\n",
      kHeader + "\n" + kRow + ",,\n",
      "no," + kHeader + "\n," + "raw,raw,raw,raw,raw,raw,raw,raw,raw,raw,raw,raw" + "\n#1," + kRow +
          "\n2,,,,,,,,,,,,\nTotal," + kRow,
      replaced(replaced(replaced(clean, "690.5", "\"690,5\""), "1100", "\"1,100\""), "1101.25", "\"1,101.25\""),
      replaced(replaced(replaced(german, "1100", "1.100"), "1101,25", "1.101,25"), "1099", "1\u202F099"),
      replaced(replaced(replaced(replaced(clean, "961", "'961"), "959", "=\"959\""), "691", "691 %"), "962", "９６２"),
      "empty,robot,visitor,c1,c2,c3,c4,c5,c6,c7,c8,c9\n" + german};
  for (const std::string& form : forms) {
    const std::vector<ScanRow> rows = rows_of(form);
    ASSERT_EQ(rows.size(), 1U) << form;
    EXPECT_FALSE(rows[0].problem) << rows[0].problem->what();
    EXPECT_EQ(values_of(rows[0]), kValues) << form;
  }
}

TEST(ScanTable, ASerialMonitorsTimesAndMessagesArePassedOver) {
  for (const std::string stamp : {"9:5:01.120 -> ", "09:05:01.120 > ", "[2024-03-01 09:05:01.120] ", "09:05:01 "}) {
    for (const std::string delimiter : {",", "\t", " "}) {
      std::string text;
      for (const std::string& line : {kHeader, kRow, std::string("Scanner ready"), kHeader, kRow, std::string()}) {
        text += stamp + everywhere(line, ',', delimiter) + "\r\n";
      }
      const std::vector<ScanRow> rows = rows_of(text);
      ASSERT_EQ(rows.size(), 2U) << text;
      EXPECT_EQ(values_of(rows[1]), kValues) << text;
    }
  }
  EXPECT_EQ(values_of(rows_of(everywhere("at," + kHeader + "\n14:00," + kRow, ',', " ")).at(0)), kValues);
}

TEST(ScanTable, ASeedIsReadAsASpreadsheetWroteItOrElseNamed) {
  const std::string above = kHeader + ",seed\n" + kRow + ",";
  for (const std::string typed : {"1234", "1234.0", "\"1234,00\"", "\"1,234\"", "1 234", "'1234", "1.234E+03"}) {
    EXPECT_EQ(rows_of(above + typed).at(0).seed, Seed{1234}) << typed;
  }
  const Scratch scratch;
  for (const std::string typed : {"1.5", "-1", "1.000", "1.23E+08", "abc"}) {
    EXPECT_CONTAINS(run_replay({scratch.write("scans.csv", above + typed)}).err, "line 2, column seed");
  }
}

TEST(ScanTable, SmallAndNegativeNumbersKeepTheirValue) {
  EXPECT_EQ(values_of(rows_of(kHeader + "\n1.023,0.5,2,(1.5),2-,\u22123,1e1,+4,.5,0,0.000,1.250").at(0)),
            (std::vector{1.023, 0.5, 2., -1.5, -2., -3., 10., 4., .5, 0., 0., 1.25}));
}

TEST(ScanTable, ABadRowIsNamedByLineAndColumnAndTheOthersArePlayed) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {replaced(kRow, "959", "95O"), "line 4, column c4"},
      {replaced(kRow, "1100", ""), "line 4, column visitor"},
      {replaced(kRow, "961", "nan"), "line 4, column c3"},
      {replaced(kRow, "961", "1e999"), "line 4, column c3"},
      {replaced(kRow, "690.5", "#N/A"), "line 4, column robot"},
      {replaced(kRow, "690.5", "690,5"), "line 4, column 13"},
      {replaced(kRow, "961", "9 61"), "line 4, column c3"},
      {replaced(kRow, "1100", "\"1100"), "line 4, column visitor"},
      {"690,800,760", "line 4, column c1"},
      {"oops", "line 4, column robot"}};
  const Scratch scratch;
  const std::string above = "Title\n" + kHeader + "\n" + kRow + "\n";
  const std::string below = "\n" + replaced(kRow, "961", "\"961\"") + "\n";
  for (const auto& [row, place] : cases) {
    const Finished run = run_replay({scratch.write("scans.csv", std::string(above).append(row).append(below))});
    const std::vector<JsonLine> objects = run.objects();
    ASSERT_EQ(objects.size(), 4U) << row;
    EXPECT_EQ(objects[1].at("code"), "bad_row");
    EXPECT_CONTAINS(run.err, place);
    EXPECT_EQ(objects[2].at("move"), "3");
    EXPECT_EQ(objects[2].at("line"), "5");
    EXPECT_EQ(run.status, 2);
  }
}

TEST(ScanTable, ADecimalCommaThatShiftsARowIntoAnExtraColumnIsNoticed) {
  EXPECT_TRUE(rows_of(kHeader + ",note\n" + replaced(kRow, "690.5", "690,5") + ",\n").at(0).problem);
}

TEST(ScanTable, ABadHeaderIsRefusedByName) {
  EXPECT_CONTAINS(error_from([] { return rows_of(replaced(kHeader, "c7", "x7")); }).what(), "no column c7");
  EXPECT_CONTAINS(error_from([] { return rows_of(kHeader + ",C2"); }).what(), "c2 twice");
  EXPECT_EQ(error_from([] { return rows_of(kRow); }).code(), "not_a_table");
}

TEST(ScanTable, ALongOneReadsWholeInEveryEncoding) {
  std::string text = kHeader + "\r\n";
  for (int row = 0; row < 3000; ++row) text += replaced(kRow, "690.5", std::to_string(row)) + "\r\n";
  for (const std::string& form : {text, "\xFF\xFE" + utf16(text, false)}) {
    const std::vector<ScanRow> rows = rows_of(form);
    ASSERT_EQ(rows.size(), 3000U);
    for (const ScanRow& row : rows) ASSERT_EQ(row.scan.references.robot + 2, static_cast<double>(row.line));
  }
}

TEST(ScanTable, MangledRowsAreReadOrNamedAndNeverCostAnotherRow) {
  const std::string letters = "\"',;|. -#(e0\xEF\xBC";
  Random random(1);
  for (int round = 0; round < 200; ++round) {
    std::string row = kRow;
    for (int edits = 0; edits < 3; ++edits) row[static_cast<std::size_t>(random.below(50))] = random.pick(letters);
    const std::vector<ScanRow> rows = rows_of(std::string(kHeader).append("\n").append(row).append("\n").append(kRow));
    ASSERT_EQ(rows.size(), 2U) << row;
    EXPECT_EQ(values_of(rows[1]), kValues) << row;
  }
}

TEST(ScanTable, TheSharedCasesGiveTheirKnownResults) {
  const std::string path = shared_path("cases/scans.csv");
  SKIP_WITHOUT(path);
  const Finished run = run_replay({path});
  const std::vector<JsonLine> rows = run.objects();
  ASSERT_EQ(rows.size(), 9U);
  EXPECT_EQ(rows[0].at("board"), "X...O...X");
  EXPECT_CONTAINS("2468", rows[0].at("move"));
  EXPECT_EQ(rows[1].at("move"), "3");
  EXPECT_EQ(rows[2].at("move"), "4");
  EXPECT_CONTAINS("1379", rows[3].at("move"));
  EXPECT_EQ(rows[4].at("code"), "references_alike");
  EXPECT_CONTAINS(rows[5].at("message"), "cell 3");
  EXPECT_EQ(rows[6].at("status"), "refused");
  EXPECT_EQ(rows[7].at("outcome"), "visitor");
  EXPECT_EQ(run.status, 3);
}

}  // namespace
}  // namespace ttt::test
