#include "app/verbs/alerts.hpp"

#include "present/news_text.hpp"
#include "present/view.hpp"

namespace threadsift::present {
namespace {

constexpr int most_listed_alerts = 1000;

std::string describe_webhook(const app::WebhookRow& row) {
    if (!row.host) return "No webhook is set, so `sync` and `alerts deliver` only print new alerts.";
    return fmt::format("`sync` and `alerts deliver` send new alerts to the webhook at {}, in the form for {}.",
                       *row.host, threadsift::name_of(*row.chat));
}

}  // namespace

Views alerts_views() {
    return {make_view(app::list_alerts, {.text = describe_dated_alert, .table_limit = most_listed_alerts}),
            make_view(app::deliver_alerts,
                      {.text = [](const app::DeliveredAlert& row) { return describe_dated_alert(row.alert); },
                       .when_empty = "no new alerts"}),
            make_view(app::set_webhook, {.text = describe_webhook})};
}

}  // namespace threadsift::present
