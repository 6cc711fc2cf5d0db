#include "app/cli/self_description.h"

#include "core/formats/demo.h"
#include "core/formats/profile/profile.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace camscope {
namespace {

std::vector<const CLI::App*> commandsOf(const CLI::App& program) {
    return program.get_subcommands([](const CLI::App* command) { return !command->get_group().empty(); });
}

std::vector<const CLI::Option*> optionsOf(const CLI::App& command) {
    return command.get_options([](const CLI::Option* option) { return !option->get_group().empty(); });
}

std::vector<std::string> flagsOf(const CLI::Option& option) {
    std::vector<std::string> flags;
    for (const std::string& name : option.get_snames())
        flags.push_back("-" + name);
    for (const std::string& name : option.get_lnames())
        flags.push_back("--" + name);
    return flags;
}

std::string roff(std::string_view text) {
    std::string escaped = "\\&"; // Or a dot at the start would be a request.
    for (const char letter : text)
        escaped += letter == '\\' ? "\\e" : letter == '-' ? "\\-" : std::string(1, letter);
    return escaped;
}

std::string manSectionOf(const CLI::App& command, std::string usage) {
    std::string list;
    for (const CLI::Option* option : optionsOf(command)) {
        if (option == command.get_help_ptr())
            continue;
        std::string term = fmt::format("{}", fmt::join(flagsOf(*option), ", "));
        if (term.empty())
            term = option->get_name();
        else if (option->get_items_expected_max() > 0)
            term += " " + option->get_type_name();
        if (option->get_required())
            usage += " " + term;
        else if (option->get_positional())
            usage += " [" + term + "]";
        list += fmt::format(".TP\n.B {}\n{}\n", roff(term), roff(option->get_description()));
    }
    return fmt::format("{}\n.PP\n.B {} [OPTIONS]\n{}", roff(command.get_description()), roff(usage), list);
}

/// The lines of a `case` on "COMMAND OPTION" that give the options of `command`, and the values of those that
/// have a list of them.
std::string completionCasesOf(const CLI::App& command, const std::string& name) {
    std::string cases;
    std::vector<std::string> all;
    for (const CLI::Option* option : optionsOf(command)) {
        std::string values = option->get_type_name();
        const bool isList = values.find('|') != std::string::npos;
        std::ranges::replace(values, '|', ' ');
        for (const std::string& flag : flagsOf(*option)) {
            all.push_back(flag);
            if (isList && values.find_first_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ") == std::string::npos)
                cases += fmt::format("    '{} {}') words='{}' ;;\n", name, flag, values);
        }
    }
    return cases + fmt::format("    '{} -') words='{}' ;;\n", name, fmt::join(all, " "));
}

constexpr const char* completionScript = R"(# Bash completion for camscope.
_camscope() {{
    local commands='{commands}' command='' word=$2 after=$3 words=''
    [[ $COMP_CWORD -lt 2 || " $commands " != *" ${{COMP_WORDS[1]}} "* ]] || command=${{COMP_WORDS[1]}}
    [[ $word != -* ]] || after=-
    case "$command $after" in
{cases}    esac
    local line=${{COMP_LINE:0:COMP_POINT}}
    local whole=${{line##* }}
    if [[ $whole == demo:* || $whole == profile:* ]]; then
        mapfile -t COMPREPLY < <(compgen -W '{builtIn}' -- "$whole")
        # Bash splits demo:match at the colon.
        [[ $COMP_WORDBREAKS != *:* ]] || COMPREPLY=("${{COMPREPLY[@]#*:}}")
    elif [[ -z $words && $COMP_CWORD == 1 ]]; then
        compopt -o filenames 2>/dev/null
        mapfile -t COMPREPLY < <(compgen -f -W "$commands" -- "$word")
    else
        mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
    fi
}}
complete -o default -F _camscope camscope
)";

} // namespace

std::string manPageOf(const CLI::App& program) {
    std::string page =
        fmt::format(".TH CAMSCOPE 1 \"\" \"{}\"\n.SH NAME\ncamscope \\- a debugger for game cameras\n",
                    program.version());
    page += ".SH DESCRIPTION\n" + manSectionOf(program, program.get_name()) + ".SH COMMANDS\n";
    for (const CLI::App* command : commandsOf(program))
        page += fmt::format(".SS {}\n{}", command->get_name(),
                            manSectionOf(*command, program.get_name() + " " + command->get_name()));
    return page + fmt::format(".SH NOTES\n.nf\n{}\n.fi\n.SH SEE ALSO\nThe manual, in share/doc/camscope "
                              "under the installation prefix.\n",
                              roff(program.get_footer()));
}

std::string bashCompletionOf(const CLI::App& program) {
    std::vector<std::string> commands;
    std::string cases = completionCasesOf(program, "");
    for (const CLI::App* command : commandsOf(program)) {
        commands.push_back(command->get_name());
        cases += completionCasesOf(*command, command->get_name());
    }
    std::vector<std::string> builtIn;
    for (const DemoInfo& demo : allDemos())
        builtIn.push_back(demo.location);
    for (const std::string& name : builtInProfileNames())
        builtIn.push_back(std::string(profilePrefix) + name);
    return fmt::format(
        fmt::runtime(completionScript), fmt::arg("commands", fmt::to_string(fmt::join(commands, " "))),
        fmt::arg("cases", cases), fmt::arg("builtIn", fmt::to_string(fmt::join(builtIn, " "))));
}

} // namespace camscope
