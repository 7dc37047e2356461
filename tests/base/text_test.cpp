#include "base/text.hpp"

#include <gtest/gtest.h>

#include <filesystem>

#include "base/encoding.hpp"
#include "base/files.hpp"
#include "base/line_splitter.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/paths.hpp"

namespace ttt {
namespace {

using namespace std::string_literals;

TEST(Text, EveryEncodingAndLineEndReadsAlike) {
  for (const std::string& saved :
       {"aé\nb\n"s, "\xEF\xBB\xBF"s + "aé\r\nb\r\n", "a\xE9\rb\r"s, "\xFF\xFE"s + "a\0\xE9\0\r\0\n\0b\0\n\0"s,
        "\xFE\xFF\0a\0\xE9\0\n\0b\0\n"s, "a\0\xE9\0\n\0b\0\n\0"s}) {
    EXPECT_EQ(decode_text(saved), "aé\nb\n") << quote(saved);
  }
  EXPECT_EQ(decode_text("\xFF\xFE\x3D\xD8\x00\xDE"s), "\U0001F600");
  EXPECT_EQ(decode_text("5\x80"), "5€");
}

TEST(Text, AShortTextWithOneSpecialLetterKeepsIt) {
  const std::string prose = "# The robot in the hall of the museum\nstrategy = 'zo";
  EXPECT_EQ(decode_text(prose + "é'"), prose + "é'");
  EXPECT_EQ(decode_text(prose + "\xE9"), prose + "é");
  EXPECT_EQ(decode_text("690;1\xA0"
                        "100;960"),
            "690;1\u00A0100;960");
  EXPECT_EQ(decode_text("\xEF\xBB\xBFzo\xE9 "), "zoé ");
  EXPECT_EQ(decode_text("port = \"\xE9\""), "port = \"é\"");
  EXPECT_EQ(decode_text(""), "");
}

TEST(Text, LinesReadAlikeInPiecesOfAnySize) {
  for (const std::string& saved :
       {"aé\r\n\r\nb"s, "a\xE9\r\rb\r"s, "\xFF\xFE"s + "a\0\xE9\0\r\0\n\0\r\0\n\0b\0"s, "\0a\0\xE9\0\n\0\n\0b"s}) {
    for (std::size_t size = 1; size <= saved.size(); ++size) {
      LineSplitter splitter;
      std::vector<std::string> lines;
      for (std::size_t at = 0; at < saved.size() + size; at += size) {
        at < saved.size() ? splitter.add(saved.substr(at, size)) : splitter.finish();
        while (const std::optional<std::string> line = splitter.next()) lines.push_back(*line);
      }
      EXPECT_EQ(lines, (std::vector<std::string>{"aé", "", "b"})) << quote(saved) << " in pieces of " << size;
    }
  }
}

TEST(Text, NumbersTakeEitherDecimalMarkAndNothingElse) {
  EXPECT_EQ(parse_number(" 1,5\xC2\xA0"), 1.5);
  EXPECT_EQ(parse_number("+2.25"), 2.25);
  for (const char* bad : {"", "nan", "inf", "1,2,3", "1.5x", "+-1", "1e999"}) EXPECT_FALSE(parse_number(bad)) << bad;
}

TEST(Text, QuotingDisarmsControlCharactersAndCutsBetweenLetters) {
  EXPECT_EQ(quote("a\x1b[2J"), "\"a\\x1b[2J\"");
  EXPECT_EQ(quote(std::string(59, 'a') + "é"), "\"" + std::string(59, 'a') + "...\"");
}

TEST(Text, NearestFindsTyposAndMissingUnits) {
  const std::vector<std::string> keys{"pegs", "peg_timeout_ms", "power_percent"};
  EXPECT_EQ(nearest("peg_timout_ms", keys), "peg_timeout_ms");
  EXPECT_EQ(nearest("Power", keys), "power_percent");
}

TEST(Files, AnEndlessOrMissingFileIsRefused) {
  EXPECT_EQ(test::error_from([] { return read_file("/dev/zero", "config", kMebibyte); }).code(), "file_too_large");
  EXPECT_EQ(test::error_from([] { return read_file("/no/such", "config", kMebibyte); }).code(), "file_unreadable");
}

TEST(Files, ReplacingFollowsALinkAndLeavesNoDraft) {
  const test::Scratch scratch;
  std::filesystem::create_symlink(scratch.write("real", "old"), scratch.path("link"));
  replace_file(scratch.path("link"), "new");
  EXPECT_EQ(scratch.read("real"), "new");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch.path()), {}), 2);
}

}  // namespace
}  // namespace ttt
