#include "replay/report/scan_export.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <filesystem>

#include "base/csv.hpp"
#include "base/error_codes.hpp"
#include "base/files.hpp"
#include "replay/scan_table.hpp"

namespace ttt::replay {
namespace {

namespace fs = std::filesystem;

std::string text_field(const std::string& text) { return csv_text(text, CsvQuotes::kAlways); }

/// Never with exactly three decimals, which could be read as a thousands' group.
std::string number_field(double value) {
  const std::string text = fmt::format("{}", value);
  return text.size() > 4 && text[text.size() - 4] == '.' && text.find('e') == std::string::npos ? text + "0,"
                                                                                                : text + ",";
}

}  // namespace

ScanExport::ScanExport(std::string path) : path_(std::move(path)) {
  std::error_code ignored;
  if (fs::exists(path_, ignored) && !fs::is_regular_file(path_, ignored)) {
    file_ = Descriptor(::open(path_.c_str(), O_WRONLY | O_CLOEXEC | O_NOCTTY));
  } else {
    if (fs::is_symlink(path_, ignored)) path_ = fs::weakly_canonical(path_, ignored).string();
    draft_ = fmt::format("{}.{}.part", path_, ::getpid());
    file_ = Descriptor(::open(draft_.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NOFOLLOW, 0666));
  }
  require(static_cast<bool>(file_));
  waiting_ = header() + "\n";
}

std::string ScanExport::header() {
  std::string names;
  for (const std::string& column : scan_columns()) names += column + ",";
  return names + "at,file,line,board,status,move";
}

ScanExport::~ScanExport() {
  if (!draft_.empty()) ::unlink(draft_.c_str());
}

void ScanExport::require(bool done) const {
  if (done) return;
  throw bad_input(codes::kFileUnwritable,
                  fmt::format("Cannot write {}: {}.", path_, std::generic_category().message(errno)),
                  "Check that its folder exists, may be written to, and has room.");
}

void ScanExport::flush() { require(file_.write_all(std::exchange(waiting_, {}))); }

void ScanExport::add(const Played& played) {
  const controller::TurnResult& result = played.result;
  if (!result.scan) return;
  const vision::References& references = result.scan->references;
  for (const double value : {references.robot, references.visitor, references.empty}) waiting_ += number_field(value);
  for (const vision::LightValue& cell : result.scan->cells) waiting_ += number_field(cell.value);
  for (const vision::LightValue& cell : result.scan->cells) waiting_ += number_field(cell.slack);
  waiting_ += fmt::format("{},{},{},{},{},{},{}\n", played.seed, text_field(time_in_words(played)),
                          text_field(printable(played.file)), played.line, result.reading ? result.reading->text() : "",
                          name(result.status), result.move ? std::to_string(result.move->number) : "");
  ++rows_;
  if (waiting_.size() > 64 * kKibibyte) flush();
}

void ScanExport::finish() {
  flush();
  if (!draft_.empty()) require(::fsync(file_.get()) == 0 && ::rename(draft_.c_str(), path_.c_str()) == 0);
}

}  // namespace ttt::replay
