#include "server/guard.hpp"

#include "core/strings.hpp"
#include "server/peer.hpp"

namespace threadsift::server {
namespace {

constexpr std::string_view cookie_start = "threadsift_token=";
constexpr std::string_view bearer_start = "Bearer ";

std::string_view without_port(std::string_view host) {
    return host.starts_with('[') ? host.substr(1, host.find(']') - 1) : host.substr(0, host.find(':'));
}

// Takes as long wherever they differ.
bool is_same_secret(std::string_view given, std::string_view secret) {
    unsigned difference = given.size() == secret.size() ? 0 : 1;
    for (std::size_t i = 0; i < given.size(); ++i)
        difference |= static_cast<unsigned char>(given[i] ^ secret[i % secret.size()]);
    return difference == 0;
}

bool holds_token(const Request& request, const std::string& token) {
    if (is_same_secret(request.header("authorization"), std::string(bearer_start) + token)) return true;
    const std::string cookies = request.header("cookie");
    return std::ranges::any_of(std::views::split(cookies, ';'), [&](auto cookie) {
        return is_same_secret(trim(std::string_view(cookie)), std::string(cookie_start) + token);
    });
}

void refuse_other_sites(const Request& request) {
    const std::string host = request.header("host");
    const std::string origin = request.header("origin");
    const std::string site = request.header("sec-fetch-site");
    const bool is_foreign_origin = !origin.empty() && origin != "http://" + host && origin != "https://" + host;
    // A link from elsewhere may open a page, but not a call.
    const bool is_foreign_call = request.path.starts_with("/api/") && (site == "cross-site" || site == "same-site");
    if (is_foreign_origin || is_foreign_call) throw Refusal(403, "requests from other sites' pages are refused");
}

}  // namespace

bool is_loopback(std::string_view host) { return host == "localhost" || host == "127.0.0.1" || host == "::1"; }

std::optional<Response> admit(const Request& request, const std::string& token) {
    refuse_other_sites(request);
    if (token.empty()) {
        if (is_from_stranger(request))
            throw Refusal(403, "this server answers only the user who started it; to share it, set THREADSIFT_TOKEN");
        if (is_loopback(to_lower(without_port(request.header("host"))))) return std::nullopt;
        throw Refusal(403, "this server answers only to localhost; to reach it by another name, set THREADSIFT_TOKEN");
    }
    if (request.method == "GET" && is_same_secret(request.parameter("token"), token)) {
        return Response{
            .status = 303,
            .type = "text/plain",
            .headers = {{"Location", "/"},
                        {"Set-Cookie", fmt::format("{}{}; Path=/; HttpOnly; SameSite=Lax", cookie_start, token)}}};
    }
    if (holds_token(request, token)) return std::nullopt;
    throw Refusal(401, "this server needs its token: open /?token=TOKEN, or send `Authorization: Bearer TOKEN`");
}

void add_security_headers(Response& response) {
    response.headers.insert({{"Content-Security-Policy",
                              "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
                              "connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"},
                             {"X-Content-Type-Options", "nosniff"},
                             {"Referrer-Policy", "same-origin"},
                             {"Cross-Origin-Resource-Policy", "same-origin"},
                             {"Cache-Control", "no-store"}});
}

}  // namespace threadsift::server
