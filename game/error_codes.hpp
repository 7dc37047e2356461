#pragma once

#include "base/error_code.hpp"

namespace ttt::codes {

inline constexpr ErrorCode kAuditTimeout{"audit_timeout"};
inline constexpr ErrorCode kBadAnswerTable{"bad_answer_table"};
inline constexpr ErrorCode kBadBoard{"bad_board"};
inline constexpr ErrorCode kBadMenaceFile{"bad_menace_file"};
inline constexpr ErrorCode kBadRuleList{"bad_rule_list"};
inline constexpr ErrorCode kImpossibleBoard{"impossible_board"};
inline constexpr ErrorCode kNoStrategies{"no_strategies"};
inline constexpr ErrorCode kStrategyBadAnswer{"strategy_bad_answer"};
inline constexpr ErrorCode kStrategyCannotStart{"strategy_cannot_start"};
inline constexpr ErrorCode kStrategyCrashed{"strategy_crashed"};
inline constexpr ErrorCode kStrategyIllegalMove{"strategy_illegal_move"};
inline constexpr ErrorCode kStrategyMemory{"strategy_memory"};
inline constexpr ErrorCode kStrategySyntax{"strategy_syntax"};
inline constexpr ErrorCode kStrategyTimeout{"strategy_timeout"};
inline constexpr ErrorCode kUnknownStrategy{"unknown_strategy"};
inline constexpr ErrorCode kVisitorsTurn{"visitors_turn"};

}  // namespace ttt::codes
