// The JSON API (docs/web.md). Safe to call from many threads at once.
#pragma once

#include "server/endpoints.hpp"
#include "server/jobs.hpp"
#include "server/listener.hpp"
#include "server/sessions.hpp"

namespace threadsift::server {

Response json_response(const Json& value, int status = 200);

class Api {
public:
    explicit Api(const Path& folder) : sessions_(folder), watching_(folder), jobs_(folder) {}

    // `path` lies beneath api_root.
    Response answer(const Request& request, std::string_view path);

private:
    Response get(const Request& request, std::string_view path);
    Response post(const Request& request, std::string_view path);
    Json page(const Endpoint& endpoint, Json values);
    Response spreadsheet(const Endpoint& endpoint, const Json& values);
    Response start_job(const Request& request, const std::function<Step()>& first_step);
    Json call(const Endpoint& endpoint, const Json& values);
    std::string report(const Json& values);
    Json state();

    Sessions sessions_;
    std::mutex watching_mutex_;
    app::Session watching_;  // never writes, so it sees every change as another's
    Jobs jobs_;
};

}  // namespace threadsift::server
