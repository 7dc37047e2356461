#pragma once

#include "base/error_code.hpp"

namespace ttt::codes {

inline constexpr ErrorCode kBadConfig{"bad_config"};
inline constexpr ErrorCode kBoardChanged{"board_changed"};
inline constexpr ErrorCode kCameraFrozen{"camera_frozen"};
inline constexpr ErrorCode kDropFailed{"drop_failed"};
inline constexpr ErrorCode kDropUnconfirmed{"drop_unconfirmed"};
inline constexpr ErrorCode kDropUnseen{"drop_unseen"};
inline constexpr ErrorCode kGameOver{"game_over"};
inline constexpr ErrorCode kLampTooSlow{"lamp_too_slow"};
inline constexpr ErrorCode kLayoutMisfit{"layout_misfit"};
inline constexpr ErrorCode kLightUnsteady{"light_unsteady"};
inline constexpr ErrorCode kNoPiece{"no_piece"};
inline constexpr ErrorCode kOutOfTime{"out_of_time"};
inline constexpr ErrorCode kPassingMisreads{"passing_misreads"};
inline constexpr ErrorCode kPatchNotBare{"patch_not_bare"};
inline constexpr ErrorCode kPieceAdded{"piece_added"};
inline constexpr ErrorCode kPieceMoved{"piece_moved"};
inline constexpr ErrorCode kPieceRemoved{"piece_removed"};
inline constexpr ErrorCode kPieceSwapped{"piece_swapped"};
inline constexpr ErrorCode kPliersFailed{"pliers_failed"};
inline constexpr ErrorCode kReferencesSwapped{"references_swapped"};
inline constexpr ErrorCode kRoomTooBright{"room_too_bright"};
inline constexpr ErrorCode kScanUnsteady{"scan_unsteady"};
inline constexpr ErrorCode kSceneMoving{"scene_moving"};
inline constexpr ErrorCode kSidesAlikeInShadow{"sides_alike_in_shadow"};
inline constexpr ErrorCode kTooNoisy{"too_noisy"};
inline constexpr ErrorCode kTwoPieces{"two_pieces"};
inline constexpr ErrorCode kWrongPlatformGain{"wrong_platform_gain"};
inline constexpr ErrorCode kWrongStroke{"wrong_stroke"};

}  // namespace ttt::codes
