#include "app/html.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/strings.hpp"

namespace threadsift::app::html {
namespace {

double tallest(std::span<const Bar> bars) { return std::max<double>(1, std::ranges::max(bars, {}, &Bar::count).count); }

}  // namespace

std::string escaped(std::string_view text) {
    std::string safe;
    for (const char c : text) {
        if (std::string_view("&<>\"'").contains(c)) {
            safe += fmt::format("&#{};", int{c});
        } else {
            safe += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
        }
    }
    return safe;
}

std::string link(std::string_view text, std::string_view url) {
    if (!starts_with_any_case(url, "http://") && !starts_with_any_case(url, "https://")) return escaped(text);
    return fmt::format(R"(<a href="{}" rel="noreferrer">{}</a>)", escaped(url), escaped(text));
}

std::string section(std::string_view title, std::string_view markup) {
    return markup.empty() ? "" : fmt::format("<section><h2>{}</h2>\n{}</section>\n", escaped(title), markup);
}

std::string columns(std::span<const Bar> bars) {
    if (bars.empty()) return {};
    const double most = tallest(bars);
    std::string svg =
        fmt::format(R"(<svg class="columns" viewBox="0 0 {} 100" preserveAspectRatio="none" aria-hidden="true">)",
                    10 * bars.size());
    for (std::size_t left = 1; const Bar& bar : bars) {
        for (const auto& [style, count] : {std::pair{"other", bar.count}, {"danger", bar.dangerous}}) {
            if (count == 0) continue;
            const double height = 100 * count / most;
            svg += fmt::format(
                R"(<rect class="{}" x="{}" y="{:.1f}" width="8" height="{:.1f}"><title>{} {}</title></rect>)", style,
                left, 100 - height, height, escaped(bar.name), count);
        }
        left += 10;
    }
    return svg + "</svg>";
}

std::string bar_table(std::span<const Bar> bars) {
    if (bars.empty()) return {};
    const double most = tallest(bars);
    std::string table = R"(<table class="bars">)";
    for (const auto& [name, count, dangerous] : bars) {
        table += fmt::format(
            R"(<tr><th scope="row">{}</th><td><i class="danger" style="width:{:.1f}%"></i><i class="other" style="width:{:.1f}%"></i></td><td>{}</td></tr>)",
            escaped(name), 100 * dangerous / most, 100 * (count - dangerous) / most, fmt::group_digits(count));
    }
    return table + "</table>\n";
}

}  // namespace threadsift::app::html
