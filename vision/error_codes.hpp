#pragma once

#include "base/error_code.hpp"

namespace ttt::codes {

inline constexpr ErrorCode kBadCalibration{"bad_calibration"};
inline constexpr ErrorCode kBadCorners{"bad_corners"};
inline constexpr ErrorCode kBadLabels{"bad_labels"};
inline constexpr ErrorCode kBadReferences{"bad_references"};
inline constexpr ErrorCode kBoardNotFound{"board_not_found"};
inline constexpr ErrorCode kCalibrationAmbiguous{"calibration_ambiguous"};
inline constexpr ErrorCode kCalibrationIncomplete{"calibration_incomplete"};
inline constexpr ErrorCode kCalibrationTooNew{"calibration_too_new"};
inline constexpr ErrorCode kCameraTurned{"camera_turned"};
inline constexpr ErrorCode kImageDamaged{"image_damaged"};
inline constexpr ErrorCode kImageFormat{"image_format"};
inline constexpr ErrorCode kImageTooLarge{"image_too_large"};
inline constexpr ErrorCode kMediaMissing{"media_missing"};
inline constexpr ErrorCode kOffCentre{"off_centre"};
inline constexpr ErrorCode kPlatformUnseen{"platform_unseen"};
inline constexpr ErrorCode kReferencesAlike{"references_alike"};
inline constexpr ErrorCode kUnreadable{"unreadable"};

}  // namespace ttt::codes
