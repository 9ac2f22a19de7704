#include "cli/completion.hpp"

namespace threadsift::cli {

bool takes_value(std::string_view word) { return word == "-w" || word == "--workspace" || word == "--cores"; }

std::set<std::string> words_beneath(const app::Verbs& verbs, const std::string& command) {
    std::set<std::string> words;
    for (const app::Verb& verb : verbs) {
        if (verb.name.starts_with(command))
            words.insert(verb.name.substr(command.size(), verb.name.find(' ', command.size()) - command.size()));
    }
    return words;
}

std::set<std::string> complete(const app::Verbs& verbs, std::span<const std::string> words) {
    if (words.empty()) return {};
    const std::string& typed = words.back();
    const std::string previous = words.size() > 1 ? words[words.size() - 2] : "";

    std::string command;  // with a space after each word
    bool has_arguments = false;
    for (std::size_t i = 0; i + 1 < words.size() && !has_arguments; ++i) {
        if (takes_value(words[i])) {
            ++i;
        } else if (words_beneath(verbs, command).contains(words[i])) {
            command += words[i] + ' ';
        } else {
            has_arguments = !command.empty();
        }
    }

    std::set<std::string> offers;
    const auto verb = std::ranges::find(verbs, command, [](const app::Verb& one) { return one.name + ' '; });
    const auto parameters = verb == verbs.end() ? std::span<const app::Parameter>() : verb->parameters;
    const auto option = std::ranges::find(parameters, previous, [](const auto& one) { return "--" + one.name; });
    if (option != parameters.end() && option->type != app::Parameter::Type::flag) {
        offers.insert_range(option->choices);
    } else if (previous == "--format") {
        offers = output_formats;
    } else if (typed.starts_with('-')) {
        offers = {"--help", "--workspace", "--cores"};
        if (verb != verbs.end()) offers.insert({"--json", "--format"});
        for (const app::Parameter& parameter : parameters) {
            if (!parameter.positional) offers.insert("--" + parameter.name);
        }
    } else if (!takes_value(previous) && !has_arguments) {
        offers = words_beneath(verbs, command);
    }
    std::erase_if(offers, [&](const std::string& offer) { return !offer.starts_with(typed); });
    return offers;
}

}  // namespace threadsift::cli
