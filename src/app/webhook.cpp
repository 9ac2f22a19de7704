#include "app/webhook.hpp"

#include <thread>

#include "app/csv.hpp"
#include "app/problem_text.hpp"
#include "core/http.hpp"
#include "core/progress.hpp"
#include "core/strings.hpp"
#include "core/time.hpp"

namespace threadsift::app {
namespace {

using namespace std::chrono_literals;

constexpr std::array pauses{250ms, 1000ms, 3000ms};
constexpr auto longest_pause = 30s;
constexpr long timeout_seconds = 15;
constexpr std::size_t title_bytes = 100;

std::string escaped(std::string_view text) {
    std::string safe;
    for (const char c : text) {
        // Mattermost and Discord, which take the same JSON, read a bare @all as a mention.
        safe += c == '&' ? "&amp;" : c == '<' ? "&lt;" : c == '>' ? "&gt;" : c == '@' ? "@\u200B" : std::string(1, c);
        // A chat makes a link of a bare address.
        if (safe.ends_with(":/") || safe.ends_with("www")) safe += "\u200B";
    }
    return safe;
}

std::string line_of(const Json& thread) {
    const std::string title = escaped(shorten(cell_text(thread.at("title")), title_bytes));
    const std::string url = cell_text(thread.at("url"));
    const bool is_link = !http::host_of(url).empty() && url.find_first_of("| \t\r\n<>") == std::string::npos;
    return is_link ? fmt::format("<{}|{}>", url, title)
                   : fmt::format("{} (thread {})", title, escaped(cell_text(thread.at("ref"))));
}

bool may_pass(long status) { return status == 408 || status == 429 || status >= 500; }

}  // namespace

Json webhook_message(const Json& alert, std::span<const Json> threads) {
    std::string text = escaped(describe_alert(alert));
    for (const Json& thread : threads) text += "\n• " + line_of(thread);
    return {{"text", text}, {"key", alert.at("id")}, {"alert", alert}};
}

void post_to_webhook(const std::string& url, const Json& message) {
    const http::Request request{
        .url = url,
        .headers = {"Content-Type: application/json", "Idempotency-Key: " + message.at("key").get<std::string>()},
        .body = dump(message),
        .timeout_seconds = timeout_seconds};
    for (std::size_t attempt = 0;; ++attempt) {
        std::string failure;
        bool is_final = attempt == pauses.size();
        std::chrono::milliseconds asked_pause{};
        try {
            const http::Response response = http::send(request);
            if (response.status / 100 == 2) return;
            failure = fmt::format("it answered with status {}", response.status);
            asked_pause = std::chrono::seconds(
                std::clamp(std::strtol(response.header("retry-after").c_str(), nullptr, 10), 0L, seconds_per_day));
            is_final |= !may_pass(response.status) || asked_pause > longest_pause;
        } catch (const http::Failure& error) {
            failure = error.what();
        }
        if (is_final) {
            throw Error(
                "the webhook at {} did not take an alert: {}. Nothing is lost: `threadsift alerts deliver` or the next "
                "`sync` sends it",
                http::host_of(url), failure);
        }
        std::this_thread::sleep_for(std::max(pauses.at(attempt), asked_pause));
        throw_if_interrupted();
    }
}

}  // namespace threadsift::app
