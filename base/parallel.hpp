#pragma once

#include <cstddef>
#include <functional>

namespace ttt {

/// Calls `work` once for each index below `count`, on all cores and in no set order. The first exception ends the
/// run and is thrown again here.
void for_each_in_parallel(std::size_t count, const std::function<void(std::size_t index)>& work);

}  // namespace ttt
