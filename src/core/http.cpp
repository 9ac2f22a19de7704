#include "core/http.hpp"

#include <memory>

#include <curl/curl.h>

#include "core/progress.hpp"
#include "core/resources.hpp"
#include "core/strings.hpp"

namespace threadsift::http {
namespace {

constexpr long connect_seconds = 15;

struct Download {
    std::string& body;
    std::size_t max_bytes;
};

std::size_t receive(char* bytes, std::size_t /*one*/, std::size_t count, void* target) {
    auto& download = *static_cast<Download*>(target);
    if (download.body.size() + count > download.max_bytes) return CURL_WRITEFUNC_ERROR;
    download.body.append(bytes, count);
    return count;
}

int stop_if_interrupted(void* /*unused*/, curl_off_t, curl_off_t, curl_off_t, curl_off_t) {
    return is_interrupted() ? 1 : 0;
}

// libcurl's own list lies in the build environment, which an installed program does not have, so it is built in.
void trust_certificates(CURL* curl) {
    const char* named = std::getenv("SSL_CERT_FILE");
    curl_easy_setopt(curl, CURLOPT_CAINFO, named);
    curl_easy_setopt(curl, CURLOPT_CAPATH, "/etc/ssl/certs");
    if (named != nullptr) return;
    const std::string_view list = find_resource("certificates.pem").value();
    curl_blob blob{const_cast<char*>(list.data()), list.size(), CURL_BLOB_NOCOPY};
    curl_easy_setopt(curl, CURLOPT_CAINFO_BLOB, &blob);
}

}  // namespace

Response send(const Request& request) {
    thread_local const std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> handle(curl_easy_init(), curl_easy_cleanup);
    CURL* curl = handle.get();
    curl_easy_reset(curl);

    std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> headers(nullptr, curl_slist_free_all);
    for (const std::string& header : request.headers) {
        if (header.find_first_of("\r\n") != std::string::npos) throw Error("a request header holds a line break");
        headers.reset(curl_slist_append(headers.release(), header.c_str()));
    }

    Response response;
    Download download{response.body, request.max_bytes};
    curl_easy_setopt(curl, CURLOPT_URL, request.url.c_str());
    curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "threadsift/" THREADSIFT_VERSION);
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers.get());
    curl_easy_setopt(curl, CURLOPT_ACCEPT_ENCODING, "");
    curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, request.follow_redirects ? 1L : 0L);
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, connect_seconds);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT, request.timeout_seconds);
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, receive);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, &download);
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, stop_if_interrupted);
    trust_certificates(curl);
    if (request.body) {
        curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(request.body->size()));
        curl_easy_setopt(curl, CURLOPT_POSTFIELDS, request.body->data());
    }

    const CURLcode result = curl_easy_perform(curl);
    throw_if_interrupted();
    if (result == CURLE_WRITE_ERROR)
        throw TooLarge("the answer is over the limit of {}", counted(request.max_bytes, "byte"));
    if (result != CURLE_OK) throw Failure("{}", curl_easy_strerror(result));

    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &response.status);
    for (curl_header* header = nullptr; (header = curl_easy_nextheader(curl, CURLH_HEADER, -1, header)) != nullptr;) {
        std::string& value = response.headers[to_lower(header->name)];
        value += fmt::format("{}{}", value.empty() ? "" : ", ", header->value);
    }
    return response;
}

std::string host_of(const std::string& url) {
    if (!starts_with_any_case(url, "http://") && !starts_with_any_case(url, "https://")) return {};
    const std::unique_ptr<CURLU, decltype(&curl_url_cleanup)> parts(curl_url(), curl_url_cleanup);
    char* host = nullptr;
    if (curl_url_set(parts.get(), CURLUPART_URL, url.c_str(), CURLU_ALLOW_SPACE) != CURLUE_OK ||
        curl_url_get(parts.get(), CURLUPART_HOST, &host, 0) != CURLUE_OK) {
        return {};
    }
    const std::unique_ptr<char, decltype(&curl_free)> owned(host, curl_free);
    return to_lower(host);
}

}  // namespace threadsift::http
