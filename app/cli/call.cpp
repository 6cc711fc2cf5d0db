#include "app/cli/call.h"

#include "app/cli/output.h"
#include "core/base/text.h"
#include "core/emulator/machine.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace camscope {
namespace {

using guest::Machine;

/// A second or so: far more than a frame's, since any function may be called.
constexpr std::uint64_t defaultBudget = 200'000'000;

std::optional<std::uint32_t> parseWord(std::string_view text) {
    const bool isNegative = text.starts_with('-');
    text.remove_prefix(isNegative || text.starts_with('+') ? 1 : 0);
    const bool isHex = equalIgnoringCase(text.substr(0, 2), "0x");
    text.remove_prefix(isHex ? 2 : 0);
    std::uint32_t size = 0;
    const auto [stop, status] =
        std::from_chars(text.data(), text.data() + text.size(), size, isHex ? 16 : 10);
    if (status != std::errc{} || stop != text.data() + text.size() || (isNegative && size > 0x80000000))
        return std::nullopt;
    return isNegative ? -size : size;
}

/// A number, or a symbol's address.
std::uint32_t valueOf(const std::string& text, const guest::Symbols& symbols) {
    if (const auto number = parseWord(text))
        return *number;
    if (text.empty() || std::string_view("+-0123456789").find(text.front()) != std::string_view::npos)
        throw Error(inQuotes(text) + " is not a 32-bit integer, in decimal or in hex after 0x");
    return symbols.addressOf(text);
}

std::optional<Console> consoleOf(const CallRequest& request) {
    if (!request.console)
        return std::nullopt;
    const auto found = std::ranges::find(consoleNames(), *request.console);
    if (found == consoleNames().end())
        throw Error(fmt::format("--console {}: expected ps1, ps2 or gamecube", inQuotes(*request.console)));
    return static_cast<Console>(found - consoleNames().begin());
}

FloatMode floatModeOf(const CallRequest& request) {
    const std::string name = request.floatMode.value_or("truncate");
    if (name != "truncate" && name != "console")
        throw Error(fmt::format("--float-mode {}: expected truncate or console", inQuotes(name)));
    return name == "console" ? FloatMode::Console : FloatMode::Truncate;
}

std::uint64_t budgetOf(const CallRequest& request) {
    if (!request.budget)
        return defaultBudget;
    const std::uint64_t budget = parseNumber<std::uint64_t>(*request.budget).value_or(0);
    if (budget == 0)
        throw Error(fmt::format("--budget {}: expected a whole number above 0", inQuotes(*request.budget)));
    return budget;
}

guest::CallArguments argumentsOf(const CallRequest& request, const guest::Symbols& symbols) {
    guest::CallArguments arguments;
    for (const std::string& text : request.integers) {
        arguments.integers.push_back(within(fmt::format("argument {}", arguments.integers.size() + 1),
                                            [&] { return valueOf(text, symbols); }));
    }
    for (const std::string& text : request.floats) {
        const auto number = parseNumber<float>(text);
        if (!number)
            throw Error(fmt::format("--float {}: expected a number that fits a float", inQuotes(text)));
        arguments.floats.push_back(std::bit_cast<std::uint32_t>(*number));
    }
    return arguments;
}

/// Loads the overlays and symbols beside `program`, and gives the constructors that are then due.
std::vector<Address> loadAll(Machine& machine, const guest::Program& program, const CallRequest& request) {
    std::vector<Address> constructors;
    std::vector<std::string> overlayNames;
    const auto load = [&](const guest::Program& part, const std::filesystem::path& path) {
        machine.load(part);
        constructors.insert(constructors.end(), part.constructors.begin(), part.constructors.end());
        if (part.format == guest::ProgramFormat::Overlay)
            overlayNames.insert(overlayNames.end(), {part.overlayName, path.stem().string()});
    };
    load(program, request.program);
    for (const std::string& path : request.overlays)
        load(guest::loadProgram(path, {guest::ProgramFormat::Overlay, program.console}), path);
    for (const std::string& path : request.symbolFiles)
        machine.addSymbols(guest::loadSymbols(path));

    // Which overlay a dump holds is not known, nor whether a splat segment is one at all.
    const guest::Symbol* wanted = machine.symbols().find(request.function);
    const bool isInOverlayFile = wanted != nullptr && guest::overlayStem(wanted->overlay) != wanted->overlay;
    if (overlayNames.empty() && (!isInOverlayFile || program.format == guest::ProgramFormat::RamDump))
        return constructors;
    guest::Symbols present = machine.symbols().withOverlays(overlayNames);
    if (wanted != nullptr && present.find(request.function) == nullptr)
        throw Error(fmt::format("{}: {} is in the overlay {}; give its file with --overlay",
                                printable(request.program), inQuotes(wanted->name),
                                inQuotes(wanted->overlay)));
    machine.symbols() = std::move(present);
    return constructors;
}

void setBases(Machine& machine, const CallRequest& request) {
    const auto set = [&](Address& base, const std::optional<std::string>& text, const char* option) {
        if (text)
            base = within(option, [&] { return valueOf(*text, machine.symbols()); });
    };
    set(machine.bases().stack, request.stack, "--stack");
    set(machine.bases().smallData, request.smallData, "--gp or --r13");
    set(machine.bases().smallData2, request.smallData2, "--r2");
}

void addStub(Machine& machine, const std::string& text) {
    const std::size_t equals = text.rfind('=');
    const std::string function = text.substr(0, equals);
    const Address address = valueOf(function, machine.symbols());
    if (equals == std::string::npos) {
        machine.stub(address, guest::libraryStub(function));
        return;
    }
    const guest::CallResult result{valueOf(text.substr(equals + 1), machine.symbols())};
    machine.stub(address, [result](guest::StubCall&) { return result; });
}

void printOutcome(const guest::CallOutcome& outcome, Console console, OutputForm form) {
    const auto [integer, floatBits] = outcome.result;
    const Value floatResult = Value::ofFloat(std::bit_cast<float>(floatBits));
    const bool hasFloats = infoOf(console).hasFloatRegisters;
    if (form == OutputForm::JsonObject) {
        printJson({{"result", integer},
                   {"instructions", outcome.instructions},
                   {"float", hasFloats ? toJson(floatResult) : Json()},
                   {"console", nameOf(console)}});
        return;
    }
    const auto withSign = static_cast<std::int32_t>(integer);
    std::string text = fmt::format("result        {} (0x{:08X}{})\n", integer, integer,
                                   withSign < 0 ? fmt::format(", or {}", withSign) : "");
    if (hasFloats && floatBits != 0)
        text += fmt::format("float         {} (0x{:08X})\n", toText(floatResult), floatBits);
    printText(text + fmt::format("instructions  {}\n", outcome.instructions));
}

} // namespace

ExitStatus callFunction(const CallRequest& request) {
    const std::uint64_t budget = budgetOf(request);
    const guest::Program program = guest::loadProgram(request.program, {.console = consoleOf(request)});
    Machine machine(program.console, floatModeOf(request));
    machine.discardWrites();
    const std::vector<Address> constructors = loadAll(machine, program, request);
    setBases(machine, request);
    for (const std::string& stub : request.stubs)
        within("--stub " + inQuotes(stub), [&] { addStub(machine, stub); });

    const guest::CallOutcome outcome = within(printable(request.program), [&] {
        const Address function = valueOf(request.function, machine.symbols());
        const guest::CallArguments arguments = argumentsOf(request, machine.symbols());
        // They share one budget, since a file may list any number of them.
        std::uint64_t left = budget;
        for (const Address constructor : constructors)
            left -= within("a constructor", [&] { return machine.call(constructor, {}, left).instructions; });
        return machine.call(function, arguments, budget);
    });
    printOutcome(outcome, program.console, request.form);
    return ExitStatus::Fine;
}

} // namespace camscope
