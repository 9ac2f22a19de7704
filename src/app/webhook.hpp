// Sending alerts to a chat or any other webhook.
#pragma once

#include <span>
#include <string>

#include "core/json.hpp"

namespace threadsift::app {

// Slack's `text`, in which the forum's words can neither mention nor link, then `key` and the whole `alert`.
// `threads` are rows of thread_row.
Json webhook_message(const Json& alert, std::span<const Json> threads);

// Tries a few times where that may help, then throws. No message holds the address, which is a secret.
void post_to_webhook(const std::string& url, const Json& message);

}  // namespace threadsift::app
