#include "base/encoding.hpp"

#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>

#include <algorithm>
#include <array>
#include <span>
#include <stdexcept>

#include "base/replace.hpp"

namespace ttt {
namespace {

void require_icu(UErrorCode status) {
  if (U_FAILURE(status) != 0) throw std::runtime_error(std::string("ICU failed: ") + u_errorName(status));
}

/// Only ICU's verdicts on Unicode are used. It tells code pages by the statistics of prose, and so takes a short config
/// for Russian and a table of numbers for anything. The one code page that is read is Windows-1252.
const char* encoding_of(std::string_view bytes) {
  // ICU gives up to 25 of 100 to a text in which it has seen no sign of the encoding, or signs against it.
  constexpr int kNoEvidence = 25;
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
  ucsdet_setText(detector.getAlias(), bytes.empty() ? "" : bytes.data(), static_cast<int>(bytes.size()), &status);
  int count = 0;
  const UCharsetMatch** const best_first = ucsdet_detectAll(detector.getAlias(), &count, &status);
  for (const UCharsetMatch* const match : std::span(best_first, static_cast<std::size_t>(count))) {
    const char* const name = ucsdet_getName(match, &status);
    const bool unicode = std::string_view(name) == "UTF-8" || std::string_view(name).starts_with("UTF-16");
    if (unicode && ucsdet_getConfidence(match, &status) > kNoEvidence) return name;
  }
  return "windows-1252";
}

}  // namespace

struct Decoder::Converters {
  icu::LocalUConverterPointer from;
  icu::LocalUConverterPointer to;
};

Decoder::Decoder(std::string_view sample) : converters_(std::make_unique<Converters>()) {
  UErrorCode status = U_ZERO_ERROR;
  converters_->from.adoptInstead(ucnv_open(encoding_of(sample), &status));
  converters_->to.adoptInstead(ucnv_open("UTF-8", &status));
  require_icu(status);
}

Decoder::~Decoder() = default;

bool Decoder::extends_ascii() const { return ucnv_getMinCharSize(converters_->from.getAlias()) == 1; }

std::string Decoder::convert(std::string_view bytes) {
  if (bytes.empty()) return {};
  // A byte becomes three at most, and a few bytes may be left over from the piece before.
  std::string text(3 * (bytes.size() + 4), '\0');
  std::array<UChar, 1024> pivot{};
  UChar* pivot_read = pivot.data();
  UChar* pivot_written = pivot.data();
  const char* read = bytes.data();
  char* written = text.data();
  UErrorCode status = U_ZERO_ERROR;
  ucnv_convertEx(converters_->to.getAlias(), converters_->from.getAlias(), &written, text.data() + text.size(), &read,
                 bytes.data() + bytes.size(), pivot.data(), &pivot_read, &pivot_written, pivot.data() + pivot.size(),
                 /*reset=*/0, /*flush=*/0, &status);
  require_icu(status);
  text.resize(static_cast<std::size_t>(written - text.data()));
  return text;
}

std::string decode_text(std::string_view bytes) {
  std::string text = Decoder(bytes).convert(bytes);
  // The second form is what a BOM looks like in a file that was added to in Windows-1252.
  for (const std::string_view mark : {"\uFEFF", "ï»¿"}) {
    std::string_view rest = text;
    while (rest.starts_with(mark)) rest.remove_prefix(mark.size());
    text.erase(0, text.size() - rest.size());
  }
  replace_all(text, "\r\n", "\n");
  std::ranges::replace(text, '\r', '\n');
  return text;
}

}  // namespace ttt
