#include "ingest/pages/address.hpp"

#include <algorithm>
#include <memory>

#include <curl/curl.h>
#include <fmt/format.h>
#include <re2/re2.h>

#include "core/strings.hpp"

namespace threadsift::ingest {
namespace {

constexpr std::size_t longest_target = 8192;

std::string part_of(CURLU* url, CURLUPart part, unsigned flags = 0) {
    char* text = nullptr;
    if (curl_url_get(url, part, &text, flags) != CURLUE_OK) return {};
    const std::unique_ptr<char, decltype(&curl_free)> owned(text, curl_free);
    return text;
}

bool set_url(CURLU* url, std::string_view link) {
    link = trim(link);
    const std::string text(link.substr(0, link.find('#')));
    return text.empty() || curl_url_set(url, CURLUPART_URL, text.c_str(), CURLU_ALLOW_SPACE) == CURLUE_OK;
}

std::string escaped(std::string_view target) {
    std::string text;
    for (const unsigned char byte : target)
        text += byte > ' ' && byte < 127 ? std::string(1, static_cast<char>(byte)) : fmt::format("%{:02X}", byte);
    return text;
}

}  // namespace

std::optional<Address> parse_address(std::string_view link, std::string_view base) {
    const std::unique_ptr<CURLU, decltype(&curl_url_cleanup)> url(curl_url(), curl_url_cleanup);
    if (!set_url(url.get(), base) || !set_url(url.get(), link)) return std::nullopt;
    const std::string query = part_of(url.get(), CURLUPART_QUERY);
    Address address{
        .scheme = part_of(url.get(), CURLUPART_SCHEME),
        .host = to_lower(part_of(url.get(), CURLUPART_HOST)),
        .port = part_of(url.get(), CURLUPART_PORT, CURLU_NO_DEFAULT_PORT),
        .target = escaped(part_of(url.get(), CURLUPART_PATH) + (query.empty() ? "" : "?" + query)),
        .has_password = !(part_of(url.get(), CURLUPART_USER) + part_of(url.get(), CURLUPART_PASSWORD)).empty()};
    if ((address.scheme != "http" && address.scheme != "https") || address.host.empty() ||
        address.target.size() > longest_target)
        return std::nullopt;
    return address;
}

std::string without_session(std::string address) {
    static const RE2 in_path(R"((?i);jsessionid=[^?]*)");
    static const RE2 in_query(R"((?i)([?&;])(?:(?:sid|phpsessid|sessionid|session_id|sessid|jsessionid|csrfkey|)"
                              R"(srsltid|fbclid|gclid|utm_\w+|hilit|highlight)=[^&;]*|s=(?:[0-9a-f]{32})?)(?:[&;]|$))");
    RE2::Replace(&address, in_path, "");
    while (RE2::Replace(&address, in_query, R"(\1)")) {
    }
    address.erase(address.find_last_not_of("?&;") + 1);
    return address;
}

}  // namespace threadsift::ingest
