#include "vision/camera/module/jpeg_warnings.hpp"

#include <dlfcn.h>

#include <cstdio>
#include <utility>

// The first of these needs <cstdio>, and the second needs the first.
// clang-format off
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

namespace ttt::vision {
namespace {

thread_local bool jpeg_damaged = false;

/// Many webcams pad their pictures with stray bytes, which do no harm.
void note_jpeg_message(j_common_ptr decoder, int /*level*/) {
  const int code = decoder->err->msg_code;
  jpeg_damaged |= code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC;
}

}  // namespace

bool take_jpeg_damage() { return std::exchange(jpeg_damaged, false); }

}  // namespace ttt::vision

/// libjpeg prints its warnings on standard error, and OpenCV has no way to change that. This module comes before
/// libjpeg in the loader's search, so OpenCV sets up each decoder through this function, for files and cameras alike.
extern "C" jpeg_error_mgr* jpeg_std_error(jpeg_error_mgr* err) {
  static const auto original = reinterpret_cast<decltype(&jpeg_std_error)>(::dlsym(RTLD_NEXT, "jpeg_std_error"));
  original(err)->emit_message = ttt::vision::note_jpeg_message;
  return err;
}
