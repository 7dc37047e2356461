#pragma once

#include "exhibition/http/connections.hpp"
#include "exhibition/http/message.hpp"

namespace ttt::exhibition {

/// Reads one request from `socket` within the limits, and sends the site's reply. Only this function's file uses
/// Boost.Beast, whose headers are slow to compile.
void answer_client(int socket, Site& site, Connections& connections);

}  // namespace ttt::exhibition
