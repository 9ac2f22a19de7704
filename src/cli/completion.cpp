#include "cli/completion.hpp"

namespace threadsift::cli {

std::set<std::string> complete(const app::Verbs& verbs, std::span<const std::string> words) {
    if (words.empty()) return {};
    const std::string& typed = words.back();
    const std::string previous = words.size() > 1 ? words[words.size() - 2] : "";

    std::string command;  // with a space after each word
    const auto beneath = [&](const std::string& start) {
        return verbs | std::views::transform([](const app::Verb& verb) { return verb.name + ' '; }) |
               std::views::filter([start](const std::string& name) { return name.starts_with(start); }) |
               std::ranges::to<std::vector>();
    };
    for (const std::string& word : words.first(words.size() - 1)) {
        if (!beneath(command + word + ' ').empty()) command += word + ' ';
    }

    std::set<std::string> offers;
    const auto verb = std::ranges::find(verbs, command, [](const app::Verb& one) { return one.name + ' '; });
    const auto parameters = verb == verbs.end() ? std::span<const app::Parameter>() : verb->parameters;
    const auto option = std::ranges::find(parameters, previous, [](const auto& one) { return "--" + one.name; });
    if (option != parameters.end() && option->type != app::Parameter::Type::flag) {
        offers.insert_range(option->choices);
    } else if (typed.starts_with('-')) {
        offers = {"--help", "--workspace", "--cores"};
        if (verb != verbs.end()) offers.insert({"--json", "--format"});
        for (const app::Parameter& parameter : parameters) {
            if (!parameter.positional) offers.insert("--" + parameter.name);
        }
    } else if (previous != "-w" && previous != "--workspace") {
        for (const std::string& name : beneath(command)) {
            if (name != command)
                offers.insert(name.substr(command.size(), name.find(' ', command.size()) - command.size()));
        }
    }
    std::erase_if(offers, [&](const std::string& offer) { return !offer.starts_with(typed); });
    return offers;
}

}  // namespace threadsift::cli
