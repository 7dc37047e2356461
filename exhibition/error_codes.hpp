#pragma once

#include "base/error_code.hpp"

namespace ttt::codes {

inline constexpr ErrorCode kBadRequest{"bad_request"};
inline constexpr ErrorCode kBadTexts{"bad_texts"};
inline constexpr ErrorCode kBadToken{"bad_token"};
inline constexpr ErrorCode kCannotListen{"cannot_listen"};
inline constexpr ErrorCode kCellTaken{"cell_taken"};
inline constexpr ErrorCode kClassFull{"class_full"};
inline constexpr ErrorCode kConnecting{"connecting"};
inline constexpr ErrorCode kCrowded{"crowded"};
inline constexpr ErrorCode kForeignHost{"foreign_host"};
inline constexpr ErrorCode kForeignOrigin{"foreign_origin"};
inline constexpr ErrorCode kInternal{"internal"};
inline constexpr ErrorCode kNameTaken{"name_taken"};
inline constexpr ErrorCode kNoCamera{"no_camera"};
inline constexpr ErrorCode kNotFound{"not_found"};
inline constexpr ErrorCode kOperatorOnly{"operator_only"};
inline constexpr ErrorCode kStateTooNew{"state_too_new"};
inline constexpr ErrorCode kTokenNeeded{"token_needed"};
inline constexpr ErrorCode kTooLarge{"too_large"};
inline constexpr ErrorCode kTooManyViewers{"too_many_viewers"};
inline constexpr ErrorCode kStaleQuestion{"stale_question"};
inline constexpr ErrorCode kStaleTrial{"stale_trial"};
inline constexpr ErrorCode kWrongMethod{"wrong_method"};

}  // namespace ttt::codes
